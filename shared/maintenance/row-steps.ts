import type { Config } from '../config/schema';
import { normaliseAgentId } from '../routing/ids';
import { isAutomated, type ParsedKey } from '../routing/keys';
import { routeMessage } from '../routing/route';
import { isSafeSessionId, sessionIdOfTranscript, transcriptName } from '../sessions/file-names';
import type { SessionRow } from '../sessions/row';
import { DAY_MS } from '../time/units';
import type { FileFate } from './file-steps';
import type { Folder } from './files';
import type { RowCause } from './items';
import { highWaterEntries, type MaintenancePolicy } from './policy';
import { isUntouchable, type Protection } from './protection';

export const PROBE_LIFE_MS = DAY_MS;

/** A row while a plan is being worked out. Each step marks those that it takes. */
export type RowFate = {
  readonly key: string;
  readonly row: SessionRow;
  readonly parsed: ParsedKey;
  readonly protection: Protection | undefined;
  readonly updatedAt: number | undefined;
  /** The files that it refers to, once `FileSteps` has looked. */
  readonly files: FileFate[];
  cause?: Exclude<RowCause, 'repair'>;
  repairedTranscript?: string;
};

export function staying(fates: readonly RowFate[]): RowFate[] {
  return fates.filter((fate) => !fate.cause);
}

export function takeable(fates: readonly RowFate[]): RowFate[] {
  return fates.filter((fate) => !fate.cause && !fate.protection);
}

/** On a tie the row earlier in the file counts as the newer. */
export function newestFirst(fates: RowFate[]): RowFate[] {
  return fates.sort((a, b) => (b.updatedAt ?? 0) - (a.updatedAt ?? 0));
}

function olderThan({ updatedAt }: RowFate, periodMs: number | null, nowMs: number): boolean {
  return periodMs !== null && updatedAt !== undefined && updatedAt < nowMs - periodMs;
}

function misnamedTranscript(row: SessionRow, folder: Folder): string | undefined {
  const named = transcriptName(row);
  const byId = `${row.sessionId}.jsonl`;
  if (!named || !isSafeSessionId(row.sessionId) || named === byId) return undefined;
  const namedId = sessionIdOfTranscript(named);
  const anothers = namedId !== row.sessionId && /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(namedId);
  return (anothers || !folder.hasMessages(named)) && folder.hasMessages(byId) ? byId : undefined;
}

export function markIfMissing(fate: RowFate, folder: Folder): void {
  if (fate.protection !== 'active') fate.repairedTranscript = misnamedTranscript(fate.row, folder);
  if (fate.repairedTranscript || isUntouchable(fate.protection)) return;
  const transcript = transcriptName(fate.row);
  const missing = fate.row.sessionId ? transcript && !folder.hasMessages(transcript) : !fate.key.startsWith('agent:');
  if (missing) fate.cause = 'missing';
}

/** A binding with its own `dmScope`, a second Telegram account or a channel's own setting keeps per-person rows in use under `main`. */
function stillReached({ key, parsed }: RowFate, config: Config): boolean {
  const { agentId, channel, accountId, id } = parsed;
  const isolating = config.bindings?.some(
    (binding) =>
      normaliseAgentId(binding.agentId) === agentId &&
      (binding.session?.dmScope ?? 'main') !== 'main' &&
      (channel === undefined || binding.match.channel.toLowerCase() === channel),
  );
  if (isolating || !channel) return Boolean(isolating);
  const configured = accountId === undefined || config.channels?.[channel]?.accounts?.[accountId] !== undefined;
  return configured && routeMessage(config, { channel, accountId, chatType: 'direct', peerId: id }).sessionKey === key;
}

export function markStrandedDms(fates: readonly RowFate[], config: Config, agentId: string): void {
  if ((config.session?.dmScope ?? 'main') !== 'main') return;
  for (const fate of staying(fates)) {
    const { parsed } = fate;
    const perPerson = parsed.kind === 'direct' && !parsed.thread && parsed.rest.endsWith(`direct:${parsed.id}`);
    if (perPerson && parsed.agentId === agentId && !isUntouchable(fate.protection) && !stillReached(fate, config)) {
      fate.cause = 'dm-scope';
    }
  }
}

function countedRows(fates: readonly RowFate[]): number {
  return fates.filter((fate) => !fate.cause && fate.protection !== 'shelved').length;
}

/** Probes, then age, then the cap. `inBatches` waits for the high-water mark, as a gateway does. */
export function markOverLimits(
  fates: readonly RowFate[],
  policy: MaintenancePolicy,
  nowMs: number,
  inBatches: boolean,
): void {
  const pressure = inBatches ? highWaterEntries(policy.maxEntries) : policy.maxEntries + 1;
  const crowded = countedRows(fates) >= pressure;
  for (const fate of takeable(fates)) {
    if (crowded && fate.parsed.kind === 'probe' && olderThan(fate, PROBE_LIFE_MS, nowMs)) fate.cause = 'probe';
    else if (olderThan(fate, maxAgeMs(fate, policy), nowMs)) fate.cause = 'age';
  }

  const counted = countedRows(fates);
  if (counted < pressure) return;
  for (const fate of newestFirst(takeable(fates)).slice(policy.maxEntries - counted)) fate.cause = 'cap';
}

export function maxAgeMs({ parsed }: RowFate, policy: MaintenancePolicy): number {
  const dashboardMs = parsed.kind === 'dashboard' ? policy.shelveDashboardAfterMs : null;
  return Math.min(policy.pruneAfterMs, dashboardMs ?? policy.pruneAfterMs);
}

export function markCronRuns(fates: readonly RowFate[], policy: MaintenancePolicy, nowMs: number): void {
  for (const fate of takeable(fates)) {
    const isRun = /^cron:[^:]+:run:[^:]+$/.test(fate.parsed.rest);
    if (isRun && olderThan(fate, policy.cronRunRetentionMs, nowMs)) fate.cause = 'cron-run';
  }
}

export function isShelved({ cause, parsed }: RowFate, policy: MaintenancePolicy): boolean {
  return policy.shelves && (cause === 'age' || cause === 'cap') && !isAutomated(parsed.kind);
}
