import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import { startTelegramServer, type TelegramServer } from '../../electron/testing/telegram-server';
import type { SessionRow } from '../../shared/sessions/row';
import { ScratchOpenClaw } from '../compat/openclaw/scratch';
import { test as base, expect } from '../support';
import { keyOf, rowOf, sessionIdOf, writeTranscript } from './content';

export const SIZES = [500, 5000] as const;
export const MB = 1_000_000;

export type HomePlan = Readonly<{
  rows: number;
  /** By default 8 KB each. */
  transcriptBytes?: (index: number) => number;
  lastReply?: (index: number) => string;
  /** Lifts the limits of maintenance, so that a gateway keeps the store at its size. */
  served?: boolean;
}>;

/** A home that either program can serve, with a Telegram of its own. */
export type BenchHome = Readonly<{
  dir: string;
  sessionsDir: string;
  storePath: string;
  openclaw: ScratchOpenClaw;
  telegram: TelegramServer;
  readRows(): Record<string, SessionRow>;
}>;

export const lastReplyOf = (index: number): string => `That is all for chat ${index}.`;

export const rowsLabel = (rows: number): string => `${rows.toLocaleString('en')} rows`;

export function fill(
  sessionsDir: string,
  { rows, transcriptBytes = () => 8000, lastReply = lastReplyOf }: HomePlan,
): string {
  mkdirSync(sessionsDir, { recursive: true, mode: 0o700 });
  const nowMs = Date.now();
  const store: Record<string, SessionRow> = {};
  for (let index = 0; index < rows; index++) {
    const row = rowOf(index, rows, sessionsDir, nowMs);
    store[keyOf(index)] = row;
    writeTranscript(String(row.sessionFile), {
      ...{ sessionId: sessionIdOf(index), startedAtMs: Number(row.sessionStartedAt) },
      ...{ bytes: transcriptBytes(index), lastReply: lastReply(index) },
    });
  }
  const storePath = join(sessionsDir, 'sessions.json');
  writeFileSync(storePath, JSON.stringify(store, null, 2), { mode: 0o600 });
  expect(statSync(storePath).size / rows, 'bytes a row').toBeGreaterThanOrEqual(8000);
  // Or the kernel would write all this out during a measurement.
  execFileSync('sync');
  return storePath;
}

async function createHome(model: ModelServer, plan: HomePlan): Promise<BenchHome> {
  const telegram = await startTelegramServer();
  const session = {
    dmScope: 'per-channel-peer',
    reset: { mode: 'idle', idleMinutes: 7 * 24 * 60 },
    ...(plan.served && { maintenance: { mode: 'enforce', maxEntries: 10_000, pruneAfter: '90d' } }),
  };
  const channels = { telegram: { ...telegram.config, dmPolicy: 'open', allowFrom: ['*'], streaming: { mode: 'off' } } };
  const openclaw = await ScratchOpenClaw.create('json', {
    modelUrl: model.url,
    config: { session, channels },
    env: { OPENCLAW_SKIP_CHANNELS: '0' },
  });
  const sessionsDir = join(openclaw.stateDir, 'agents/main/sessions');
  const storePath = fill(sessionsDir, plan);
  const readRows = (): Record<string, SessionRow> => JSON.parse(readFileSync(storePath, 'utf8'));
  return { dir: openclaw.stateDir, sessionsDir, storePath, openclaw, telegram, readRows };
}

type Fixtures = { model: ModelServer; makeHome(plan: HomePlan): Promise<BenchHome> };

/** Adds `makeHome`, and a `model` that answers "ping 7" with "pong 7" at once. */
export const test = base.extend<Fixtures>({
  checksLayout: false,

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async model({}, use) {
    const model = await startModelServer();
    model.always(({ messages }) => {
      const pings = messages.flatMap(({ text }) => text.match(/(?<=ping )\d+/g) ?? []);
      return { reply: `pong ${Math.max(...pings.map(Number))}` };
    });
    await use(model);
    await model.close();
  },

  // Automatic, and so set up first: the homes are removed only after the app has closed.
  makeHome: [
    async ({ model }, use) => {
      const homes: BenchHome[] = [];
      await use(async (plan) => {
        const home = await createHome(model, plan);
        homes.push(home);
        return home;
      });
      for (const { openclaw, telegram } of homes) await openclaw.dispose().finally(telegram.close);
    },
    { auto: true },
  ],
});
