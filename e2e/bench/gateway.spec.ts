import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '../support';
import { CLI } from '../support/command-line';
import { keyOf, peerOf, sessionIdOf } from './content';
import { everyNthRound, interleaved, report, timesFaster, withinTimes } from './figures';
import { type BenchHome, lastReplyOf, rowsLabel, SIZES, test } from './homes';
import { program, Running, residentMb, untilAsleep } from './processes';

/** Long enough for each program to give back what starting took. */
const IDLE_MS = 60_000;
/** Each program goes on writing after its reply, which must not be charged to the next one. */
const SETTLE_MS = 50;
const STRANGERS = 900_000_000;

type Name = 'tidewatch' | 'floor' | 'openclaw';

const running: Running[] = [];
test.afterEach(() => Promise.all(running.splice(0).map((each) => each.stop())));

function start(command: readonly string[], { openclaw }: BenchHome): Running {
  const started = new Running([process.execPath, ...command], openclaw.env);
  running.push(started);
  return started;
}

function startTidewatch(home: BenchHome, ...nodeFlags: string[]): Running {
  return start([...nodeFlags, CLI, 'gateway', '--port', '0'], home);
}

function startFloor(home: BenchHome): Running {
  return start([program('bare-gateway.cjs'), home.openclaw.configPath, home.storePath], home);
}

let pings = 0;

/** Milliseconds from Telegram having the update to Telegram having the reply. */
async function timeTurn({ telegram, openclaw }: BenchHome, from: number, name: Name): Promise<number> {
  const ping = ++pings;
  const replied = telegram.nextSent();
  const startMs = performance.now();
  telegram.post({ from, text: `ping ${ping}` });
  const { chatId, text } = await replied;
  const ms = performance.now() - startMs;
  expect({ name, chatId, text }).toEqual({ name, chatId: String(from), text: `pong ${ping}` });
  await sleep(SETTLE_MS);
  if (name === 'openclaw') await untilAsleep(openclaw.pid);
  return ms;
}

test('gateway start and memory', async ({ makeHome }) => {
  const plan = { rows: 500, served: true };
  const homes = { tidewatch: await makeHome(plan), floor: await makeHome(plan), openclaw: await makeHome(plan) };
  const { openclaw } = homes.openclaw;
  const rounds = 9;
  const pids: Partial<Record<Name, number>> = {};

  // The last of each stays, for its memory.
  const timeStart = async (name: Name, gateway: Running, round: number): Promise<number> => {
    await gateway.says('Listening on');
    const ms = performance.now() - gateway.startMs;
    await timeTurn(homes[name], peerOf(0), name);
    pids[name] = gateway.child.pid;
    if (round < rounds) await gateway.stop();
    return ms;
  };
  const ms = await interleaved(rounds, {
    tidewatch: (round) => timeStart('tidewatch', startTidewatch(homes.tidewatch), round),
    floor: (round) => timeStart('floor', startFloor(homes.floor), round),
    openclaw: everyNthRound(3, async (round) => {
      const startMs = performance.now();
      await openclaw.start();
      const ms = performance.now() - startMs;
      await timeTurn(homes.openclaw, peerOf(0), 'openclaw');
      if (round < rounds) await openclaw.stop();
      return ms;
    }),
  });
  report({ work: 'Gateway ready, 500 rows', unit: 'ms', ...ms, ...timesFaster(10, ms.tidewatch, ms.openclaw) });

  await sleep(IDLE_MS);
  const mb = {
    tidewatch: residentMb(pids.tidewatch),
    floor: residentMb(pids.floor),
    openclaw: residentMb(openclaw.pid),
  };
  report({
    ...{ work: 'Gateway idle memory, 500 rows', unit: 'MB', ...mb },
    result: `${(mb.tidewatch / mb.openclaw).toFixed(2)} of OpenClaw's`,
    target: 'under a third',
    met: mb.tidewatch < mb.openclaw / 3,
  });
});

test('turns', async ({ makeHome, model }) => {
  const continuingMs: number[] = [];
  for (const rows of SIZES) {
    const plan = { rows, served: true };
    const homes = { tidewatch: await makeHome(plan), floor: await makeHome(plan), openclaw: await makeHome(plan) };
    await homes.openclaw.openclaw.start();
    const floor = startFloor(homes.floor);
    const ours = startTidewatch(homes.tidewatch, '--require', program('stall-probe.cjs'));
    await Promise.all([floor.says('Listening on'), ours.says('Listening on')]);
    const longestStallMs = async (): Promise<number> => {
      ours.child.kill('SIGUSR2');
      return Number(await ours.says('Longest stall'));
    };

    const continuing = async (name: Name): Promise<number> => {
      const ms = await timeTurn(homes[name], peerOf(0), name);
      expect(JSON.stringify(model.requests.at(-1)?.messages), `the history that ${name} sent`).toContain(
        lastReplyOf(0),
      );
      return ms;
    };
    // Stalls count from the second turn, since the first loads the model's code.
    await untilAsleep(homes.openclaw.openclaw.pid);
    await continuing('tidewatch');
    await longestStallMs();

    const ms = await interleaved(70, {
      tidewatch: () => continuing('tidewatch'),
      floor: () => continuing('floor'),
      openclaw: everyNthRound(14, () => continuing('openclaw')),
    });
    report({
      work: `Continuing turn, ${rowsLabel(rows)}`,
      unit: 'ms',
      ...ms,
      ...timesFaster(25, ms.tidewatch, ms.openclaw),
    });
    continuingMs.push(ms.tidewatch);

    const newRounds = 9;
    const firstMs = await interleaved(newRounds, {
      tidewatch: (round) => timeTurn(homes.tidewatch, STRANGERS + round, 'tidewatch'),
      openclaw: everyNthRound(3, (round) => timeTurn(homes.openclaw, STRANGERS + round, 'openclaw')),
    });
    const { result } = timesFaster(1, firstMs.tidewatch, firstMs.openclaw);
    report({ work: `A new session's first turn, ${rowsLabel(rows)}`, unit: 'ms', ...firstMs, result });

    const stallMs = await longestStallMs();
    const work = `Longest stall during those turns, ${rowsLabel(rows)}`;
    report({ work, unit: 'ms', tidewatch: stallMs, target: 'none over 100 ms', met: stallMs <= 100 });

    await Promise.all([ours.stop(), floor.stop(), homes.openclaw.openclaw.stop()]);
    const stored = homes.tidewatch.readRows();
    expect(Object.keys(stored)).toHaveLength(rows + newRounds + 1);
    expect(stored[keyOf(0)]?.sessionId).toBe(sessionIdOf(0));
    expect(Object.keys(homes.openclaw.readRows()).length).toBeGreaterThan(rows);
  }
  const [small = 0, large = 0] = continuingMs;
  const work = 'Continuing turn, 5,000 rows against 500';
  report({ work, unit: 'ms', tidewatch: large, ...withinTimes(2, large, small, 'that at 500') });
});
