import { watch } from 'node:fs';
import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TurnOutcome } from '../../shared/api/chat';
import { expect } from '../support';
import { CLI } from '../support/command-line';
import { peerOf } from './content';
import { median, report, withinTimes } from './figures';
import { test } from './homes';
import { Running } from './processes';

const ROWS = 5000;
const NEWCOMERS = 200;
const BURSTS = 5;
const USUAL_TURNS = 60;
const PAUSE_MS = 20;
/** Longer than the wait before journalled timestamps reach the store, so that this rewrite counts too. */
const QUIET_MS = 3000;
const TOKEN = 'bench';

test('burst of new chats', async ({ makeHome }) => {
  const home = await makeHome({ rows: ROWS, served: true });
  const gateway = new Running([process.execPath, CLI, 'gateway', '--port', '0'], {
    ...home.openclaw.env,
    TIDEWATCH_TOKEN: TOKEN,
  });
  const url = `${(await gateway.says('Listening on')).trim()}/v1/messages`;
  const agent = new Agent({ keepAlive: true });
  let pings = 0;

  async function timeTurn(peerId: number): Promise<number> {
    const ping = ++pings;
    const body = JSON.stringify({ channel: 'telegram', chatType: 'direct', peerId, text: `ping ${ping}` });
    const startMs = performance.now();
    const outcome = await new Promise<TurnOutcome>((resolve, reject) => {
      const options = { method: 'POST', agent, headers: { authorization: `Bearer ${TOKEN}` } };
      request(url, options, (response) => resolve(json(response) as Promise<TurnOutcome>))
        .on('error', reject)
        .end(body);
    });
    expect(outcome.reply?.text).toBe(`pong ${ping}`);
    return performance.now() - startMs;
  }

  async function continueUntil(isDone: (turns: number) => boolean): Promise<number[]> {
    const samples: number[] = [];
    while (!isDone(samples.length)) {
      samples.push(await timeTurn(peerOf(0)));
      await sleep(PAUSE_MS);
    }
    return samples;
  }

  // Each rewrite begins as a temporary file of its own.
  const rewrites = new Set<string>();
  const watcher = watch(home.sessionsDir, (_, name) => name?.startsWith('sessions.json.') && rewrites.add(name));
  try {
    await continueUntil((turns) => turns === 10);
    const usualMs = median(await continueUntil((turns) => turns === USUAL_TURNS));
    const bursts = [];
    for (let burst = 1; burst <= BURSTS; burst++) {
      await sleep(QUIET_MS);
      rewrites.clear();
      let done = false;
      const newcomers = Promise.all(
        Array.from({ length: NEWCOMERS }, (_, index) => timeTurn(900_000_000 + burst * 1000 + index)),
      );
      const meanwhile = continueUntil(() => done);
      const lastMs = Math.max(...(await newcomers.finally(() => (done = true))));
      const samples = await meanwhile;
      await sleep(QUIET_MS);
      bursts.push({ rewrites: rewrites.size, lastMs, samples });
    }
    expect(Object.keys(home.readRows())).toHaveLength(ROWS + BURSTS * NEWCOMERS);

    const most = Math.max(...bursts.map((burst) => burst.rewrites));
    const typicalMs = median(bursts.flatMap(({ samples }) => samples));
    const slowestMs = median(bursts.map(({ samples }) => Math.max(...samples)));
    const work = `${NEWCOMERS} first messages at once, 5,000 rows`;
    report({
      work: `${work}: store rewrites`,
      unit: 'rewrites',
      tidewatch: most,
      target: 'at most 10',
      met: most <= 10,
    });
    report({
      work: `${work}: until the last is answered`,
      unit: 'ms',
      tidewatch: median(bursts.map(({ lastMs }) => lastMs)),
    });
    report({ work: 'A continuing turn over HTTP, usually', unit: 'ms', tidewatch: usualMs });
    report({
      work: 'A continuing turn meanwhile',
      unit: 'ms',
      tidewatch: typicalMs,
      ...withinTimes(10, typicalMs, usualMs, 'its usual time'),
    });
    report({
      work: 'The slowest such turn of a burst',
      unit: 'ms',
      tidewatch: slowestMs,
      ...withinTimes(10, slowestMs, usualMs, 'its usual time'),
    });
  } finally {
    watcher.close();
    agent.destroy();
    await gateway.stop();
  }
});
