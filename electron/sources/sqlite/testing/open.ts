import { onTestFinished } from 'vitest';
import type { Backend, Input } from '../../../../shared/api';
import type { TranscriptItem } from '../../../../shared/transcript/item';
import { itemTitle } from '../../../../shared/transcript/titles';
import { say } from '../../../../shared/words';
import { backendOn, TestClock, tempHome } from '../../../testing/open-home';
import type { HomeLayout, TempHome } from '../../../testing/temp-home';
import { AgentDatabase } from './agent-database';
import { LIVED_IN_CONFIG, liveIn } from './lived-in';

export const RESET_AT = Date.parse('2026-06-10T09:00:00Z');

type Opened = Readonly<{ files: TempHome; database: AgentDatabase; backend: Backend }>;

/** Its writer is stopped when the test ends. */
export async function databaseIn(
  files: TempHome,
  ...rest: [agentId?: string, release?: '2026.8']
): Promise<AgentDatabase> {
  const database = await AgentDatabase.open(files.dir, ...rest);
  onTestFinished(() => database.stop('killed'));
  return database;
}

/** With no sessions yet, and its writer running. */
export async function openEmpty(layout?: HomeLayout, release?: '2026.8'): Promise<Opened> {
  const files = tempHome({ config: LIVED_IN_CONFIG, ...layout });
  const database = await databaseIn(files, 'main', release);
  return { files, database, backend: await backendOn(files, { clock: new TestClock() }) };
}

export async function openLivedIn(release?: '2026.8'): Promise<Opened> {
  const opened = await openEmpty(undefined, release);
  await liveIn(opened.database, RESET_AT);
  return opened;
}

export function lineOf(item: TranscriptItem): string {
  if (item.kind !== 'message') return `— ${say(itemTitle(item))} —`;
  return `${item.kept ? '(kept) ' : ''}${item.parts[0]?.text.slice(0, 30)}`;
}

export async function linesOf(
  backend: Backend,
  conversation: Input<'transcript.page'>['conversation'],
): Promise<string[]> {
  return (await backend.call('transcript.page', { conversation })).items.map(lineOf);
}
