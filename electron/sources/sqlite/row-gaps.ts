import type { LastUsage } from '../../../shared/context/usage';
import { promptUsage } from '../../../shared/transcript/entry';
import type { Connection } from './connection';
import { LiveTranscript } from './live-transcript';
import { recentEntriesIn } from './outline';
import { ownSpan } from './read-page';

const START = `SELECT max(created_at) FROM transcript_event_identities
  WHERE session_id = ? AND event_type IN ('session', 'reset')`;

/** When the transcript was last reset, or else begun. */
export function startOf(connection: Connection, sessionId: string): number | undefined {
  return connection.all<[number | null]>(START, sessionId)[0]?.[0] ?? undefined;
}

export function lastUsageOf(connection: Connection, sessionId: string): LastUsage | undefined {
  const transcript = new LiveTranscript(connection, { sessionId });
  for (const entry of recentEntriesIn(transcript, ownSpan(transcript, undefined))) {
    const usage = promptUsage(entry);
    if (usage) return usage;
  }
  return undefined;
}
