import { Failure } from '../failure';
import type { SessionName, SessionRow } from '../sessions/row';
import type { TranscriptMessage } from '../transcript/entry';
import { textOf } from '../values';
import { type Reason, reason } from '../words';
import type { Outlined, Placed } from './stretches';

/** `kept` holds what a restore replaced. `copy` is the conversation on its way back, and does not stay. */
export function forkKey(agentId: string, use: 'kept' | 'copy', id: string): string {
  return `agent:${agentId}:tidewatch-${use}-${id}`;
}

/** The key whose conversation this session keeps, if a restore made it for that. */
export function keptFor(key: string, row: SessionRow | undefined): string | undefined {
  return /^agent:[^:]+:tidewatch-kept-/.test(key) ? textOf(row?.parentSessionKey) : undefined;
}

/** Where OpenClaw can be had to copy an earlier conversation from. */
export type ForkPoint = Readonly<{
  /** The key whose conversation it was. */
  owner: string;
  /** A session whose present transcript holds it. */
  holder: SessionName;
  /** The first user message after it there. A copy can be made to end before one of those. */
  beforeId?: string;
  /** A reset follows it there, which a copy loses only by ending at the last finished reply. */
  isClosed: boolean;
  /** How many messages come after that reply. */
  leftOut: number;
  /** Its messages, or where those are not known, a time that none is later than. */
  extent: Readonly<{ ids: readonly string[] } | { endedAtMs: number }>;
}>;

/** The conversation that a kept fork ends with, which can be copied whole. */
export function keptPoint(owner: string, holder: SessionName, lastId: string): ForkPoint {
  return { owner, holder, isClosed: false, leftOut: 0, extent: { ids: [lastId] } };
}

/** Putting it back in that session takes nothing away but a reset, and so needs no fork to keep. */
export function dropsOnlyReset({ holder, beforeId }: ForkPoint, key: string): boolean {
  return holder.key === key && !beforeId;
}

/** A message as the gateway's history shows it. */
export type Shown = Readonly<{ id: string; atMs: number; isReset: boolean }>;

/** Whether a history that ends with this message is that conversation. */
export function isWithin({ extent }: ForkPoint, last: Shown): boolean {
  return 'ids' in extent ? extent.ids.includes(last.id) : !last.isReset && last.atMs <= extent.endedAtMs;
}

/** How many messages a copy of a closed conversation goes without. It would be another conversation if that were all. */
export function leftOutOf(newestFirst: Iterable<TranscriptMessage>): number {
  let leftOut = 0;
  for (const { role, stopReason } of newestFirst) {
    if (role === 'assistant' && stopReason !== 'toolUse') return leftOut;
    leftOut++;
  }
  throw new Failure('refused', reason('restore.no.reply'));
}

/** The transcript to fork an ended conversation from, or why there is none. OpenClaw forks only a session's present one. */
export function holderOf<Transcript extends Outlined>(
  { transcript, stretch }: Placed<Transcript>,
  relatives: readonly Transcript[],
  facts: Readonly<{ ownerHasRow: boolean; holds(relative: Transcript, eventId: string): boolean }>,
): Readonly<{ holder: Transcript } | { refusal: Reason }> {
  if (!facts.ownerHasRow) return { refusal: reason('restore.no.deleted') };
  if (transcript.isCurrent) return { holder: transcript };
  const holders = relatives.filter((each) => each.isCurrent && facts.holds(each, stretch.lastMessage?.id ?? ''));
  // One that ends with it can be copied whole.
  const holder =
    holders.find(({ stretches }) => stretches.at(-1)?.lastMessage?.id === stretch.lastMessage?.id) ?? holders[0];
  return holder ? { holder } : { refusal: reason('restore.no.superseded') };
}
