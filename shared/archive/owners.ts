import type { Ending } from '../lifecycle/ending';
import { cronKey, withoutCronRun } from '../routing/keys';
import type { SessionRow } from '../sessions/row';
import { mapInSteps, type Steps } from '../time/pause';
import { isRecord, textOf } from '../values';

export type Evidence = 'recorded' | 'database' | 'row' | 'damagedStore' | 'importedStore' | 'trajectory' | 'cronJob';

/** `row` is the session's row today, or else the last that is known of it. */
export type OwningChat = Readonly<{ key: string; evidence: Evidence; row: SessionRow | undefined; hasRow: boolean }>;

export type OwnerSources = Readonly<{
  agentId: string;
  rows: ReadonlyMap<string, SessionRow>;
  /** This agent's, oldest first. */
  endings: readonly Ending[];
  /** What could still be read of damaged stores. */
  salvaged: ReadonlyMap<string, SessionRow>;
  /** The rows as they stood when OpenClaw moved them into its database. */
  imported?: ReadonlyMap<string, SessionRow>;
}>;

export type Clues = Readonly<{ file: string; sessionId: string; tracedKey?: string; cronJob?: string }>;

export type OwnerFinder = (clues: Clues) => OwningChat | undefined;

function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function conversationIds(row: SessionRow): unknown[] {
  const beforeCompaction = listOf(row.compactionCheckpoints).map(
    (checkpoint) => isRecord(checkpoint) && isRecord(checkpoint.preCompaction) && checkpoint.preCompaction.sessionId,
  );
  return [row.sessionId, ...listOf(row.usageFamilySessionIds), ...beforeCompaction];
}

/** Session id to key; null where two keys claim it. */
function* claimsOf(rows: Iterable<readonly [string, SessionRow]>): Steps<Map<unknown, string | null>> {
  const claims = new Map<unknown, string | null>();
  yield* mapInSteps(rows, ([key, row]) => {
    for (const id of conversationIds(row)) claims.set(id, claims.has(id) && claims.get(id) !== key ? null : key);
  });
  return claims;
}

/**
 * Tells whose a conversation was, from records alone. Likeness (the same sender, a close time) is no evidence:
 * a wrong owner would put one person's words in another's chat.
 */
export function* ownerFinder(sources: OwnerSources): Steps<OwnerFinder> {
  const { agentId, rows, endings, salvaged, imported } = sources;
  const byFile = new Map(endings.map((ending) => [ending.file, ending.key]));
  const lastRows = new Map(endings.map((ending) => [ending.key, ending.row]));
  const byRow = yield* claimsOf(rows);
  const byEnding = new Map(endings.map((ending) => [ending.sessionId, ending.key]));
  const byEndedRow = yield* claimsOf(lastRows);
  const bySalvage = yield* claimsOf(salvaged);
  const byImport = yield* claimsOf(imported ?? []);

  return ({ file, sessionId, tracedKey, cronJob }) => {
    const leads: [Evidence, string | null | undefined][] = [
      ['recorded', byFile.get(file)],
      ['row', byRow.get(sessionId)],
      ['recorded', byEnding.get(sessionId) ?? byEndedRow.get(sessionId)],
      ['damagedStore', bySalvage.get(sessionId)],
      ['importedStore', byImport.get(sessionId)],
      ['trajectory', withoutCronRun(textOf(tracedKey) ?? '')],
      ['cronJob', cronJob && cronKey(agentId, cronJob.toLowerCase())],
    ];
    const [evidence, key] = leads.find(([, lead]) => lead) ?? [];
    if (!evidence || !key) return undefined;
    const row = rows.get(key) ?? salvaged.get(key) ?? imported?.get(key) ?? lastRows.get(key);
    return { key, evidence, row, hasRow: rows.has(key) };
  };
}
