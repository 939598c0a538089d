import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Backend } from '../../shared/api';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time/units';
import { LocalBackend } from '../backend/local';
import type { Gateway } from '../gateway/gateway';
import { systemClock } from '../home/clock';
import { createHome } from '../home/create-home';
import { Home } from '../home/home';
import { replaceFile } from '../store/files';
import { demoConfig } from './files';
import { addLeftovers } from './leftovers';
import { type DemoModel, startDemoModel } from './model';
import { addEarlierMonth, addForgottenMain } from './month';
import { CRON_JOB, CRON_RUNS, HEARTBEAT_TEXT, HOOK_CALLS, KEPT_KEY, PINNED_KEY, SCENES, WEEKLY_JOB } from './story';
import { DEMO_WORKSPACE } from './workspace';

const SYSTEM_TURN_TOKENS = 1500;

export type Demo = Readonly<{ dir: string; backend: Backend; dispose(): Promise<void> }>;

type Step = Readonly<{ agoMs: number; reply?: string; promptTokens?: number; run(): Promise<unknown> }>;

function stepsOf(backend: Backend, gateway: Gateway, mainTokens: number): Step[] {
  const systemTurn = (key: string, source: 'hook' | 'heartbeat', text: string) => () =>
    gateway.runSystemTurn({ session: { agentId: 'main', key: `agent:main:${key}` }, source, text });
  return [
    ...SCENES.flatMap(({ agoMs, chat, exchanges }) =>
      exchanges.map(([text, reply, promptTokens], index) => {
        return {
          agoMs: agoMs - index * 3 * MINUTE_MS,
          reply,
          promptTokens,
          run: () => gateway.receive({ ...chat, text }),
        };
      }),
    ),
    ...HOOK_CALLS.map(({ agoMs, name, text, reply }) => ({
      agoMs,
      reply,
      run: systemTurn(`hook:${name}`, 'hook', text),
    })),
    ...CRON_RUNS.map((run) => ({ ...run, run: () => backend.call('cron.run', { id: CRON_JOB.id }) })),
    {
      agoMs: HOUR_MS,
      reply: 'HEARTBEAT_OK',
      promptTokens: mainTokens,
      run: systemTurn('main', 'heartbeat', HEARTBEAT_TEXT),
    },
    { agoMs: MINUTE_MS, run: () => backend.call('sessions.pin', { sessions: [{ key: PINNED_KEY }], pinned: true }) },
    { agoMs: MINUTE_MS, run: () => backend.call('sessions.keep', { key: KEPT_KEY, forMs: 3 * DAY_MS }) },
  ].sort((a, b) => b.agoMs - a.agoMs);
}

/** Plays the story through the real gateway, on a clock that is wound back for each step. */
async function play(backend: LocalBackend, model: DemoModel, windBack: (agoMs: number) => void): Promise<void> {
  for (const job of [CRON_JOB, WEEKLY_JOB]) await backend.call('cron.save', job);
  await backend.call('setup.saveBridge', { name: 'whatsapp', isNew: true, enabled: true, url: `${model.url}/bridge` });
  await backend.call('setup.saveHooks', { enabled: true, token: randomUUID() });
  const steps = stepsOf(backend, await backend.own.gateway(), await addForgottenMain(backend.own.records));
  for (const { agoMs, reply, promptTokens = SYSTEM_TURN_TOKENS, run } of steps) {
    windBack(agoMs);
    if (reply) model.script.push({ text: reply, promptTokens });
    await run();
  }
  windBack(0);
  await backend.own.records.journals.flush();
  await addEarlierMonth(backend.own.records);
  await addLeftovers(backend.own.records);
}

/** A throwaway home that shows off every feature. It reaches nothing outside this machine. */
export async function createDemo(): Promise<Demo> {
  const dir = await mkdtemp(join(tmpdir(), 'tidewatch-demo-'));
  const model = await startDemoModel();
  await createHome(dir, { withConfig: false });
  await replaceFile(join(dir, 'openclaw.json'), demoConfig(model.url));
  for (const [name, text] of Object.entries(DEMO_WORKSPACE)) await replaceFile(join(dir, 'workspace', name), text);

  let behindMs = 0;
  const clock = { ...systemClock, nowMs: () => Date.now() - behindMs };
  // None of the operator's variables, so that none of their bots or keys can be picked up.
  const backend = new LocalBackend(new Home({ stateDir: dir, clock, env: {} }));
  const dispose = async (): Promise<void> => {
    await backend.close();
    model.close();
    await rm(dir, { recursive: true, force: true });
  };
  try {
    await play(backend, model, (agoMs) => {
      behindMs = agoMs;
    });
  } catch (error) {
    await dispose();
    throw error;
  }
  return { dir, backend, dispose };
}
