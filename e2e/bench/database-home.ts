import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { AgentDatabase } from '../../electron/sources/sqlite/testing/agent-database';
import { replied, reset, said } from '../../electron/sources/sqlite/testing/events';
import type { TranscriptEntry } from '../../shared/transcript/entry';
import { ScratchOpenClaw } from '../compat/openclaw/scratch';
import { expect } from '../support';
import { keyOf, prose, rowOf } from './content';
import { fill } from './homes';

export const EVENTS_EACH = 100;

const SAID = Array.from({ length: 1000 }, (_, n) => prose(n, 12));
/** One reply in five is long enough for OpenClaw to compress it. */
const REPLIED = Array.from({ length: 1000 }, (_, n) => prose(n, n % 5 ? 20 + (n % 200) : 400 + n));

/** With its header, a transcript has `EVENTS_EACH`. Every other one has a reset in its middle. */
function eventsOf(index: number, endMs: number, lastReply: string): TranscriptEntry[] {
  const events = Array.from({ length: EVENTS_EACH - 2 }, (_, n) => {
    const [atMs, pick] = [endMs - (EVENTS_EACH - n) * 100, (index * 37 + (n >> 1)) % 1000];
    if (n === EVENTS_EACH / 2 && index % 2 === 0) return reset(atMs, 'daily');
    return n % 2 ? replied(atMs, REPLIED[pick] ?? '') : said(atMs, SAID[pick] ?? '');
  });
  return [...events, replied(endMs, lastReply)];
}

export type DatabaseHome = Readonly<{ openclaw: ScratchOpenClaw; file: string }>;

/** OpenClaw makes the database, by upgrading a home of one row, so that its tables and indexes are the real ones. */
export async function makeDatabaseHome(
  modelUrl: string,
  rows: number,
  lastReply: (index: number) => string,
): Promise<DatabaseHome> {
  const session = { dmScope: 'per-channel-peer', maintenance: { mode: 'warn' } };
  const openclaw = await ScratchOpenClaw.create('sqlite', { modelUrl, config: { session } });
  const sessionsDir = join(openclaw.stateDir, 'agents/main/sessions');
  fill(sessionsDir, { rows: 1, transcriptBytes: () => 0 });
  expect(await openclaw.run('doctor', '--fix', '--non-interactive')).toMatchObject({ code: 0 });

  const database = await AgentDatabase.open(openclaw.stateDir);
  await database.run(['PRAGMA foreign_keys = ON'], ['DELETE FROM session_nodes'], ['PRAGMA foreign_keys = OFF']);
  const nowMs = Date.now();
  for (let index = 0; index < rows; index++) {
    const { sessionFile, ...row } = rowOf(index, rows, sessionsDir, nowMs);
    // Pinned, the first two head the table in a home of any size.
    await database.session(
      keyOf(index),
      { ...row, ...(index < 2 && { pinnedAt: nowMs }) },
      eventsOf(index, row.updatedAt ?? 0, lastReply(index)),
    );
  }
  await database.run(['UPDATE session_nodes SET entry_valid = 1']);
  await database.stop();
  execFileSync('sync');
  return { openclaw, file: database.file };
}
