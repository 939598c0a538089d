import type { ArchivedConversation, ArchiveListing } from '../../shared/api/archive';
import { wallTime } from '../../shared/time/zone';
import { reason, say, type Text } from '../../shared/words';
import { count } from '../../shared/words/word';
import { systemClock } from '../home/clock';
import { printable } from './output';
import { table } from './table';

const OPENING_COLUMN_CHARS = 60;

type ReportedConversation = Omit<ArchivedConversation, 'owner' | 'ended'> &
  Readonly<{
    sessionKey: string | null;
    name: string | null;
    /** In words. Unlike `cause`, it may be what today's rules suggest. */
    ended: string;
  }>;

export type ArchiveReport = Readonly<{ conversations: readonly ReportedConversation[]; totalCount: number }>;

function reported({ owner, ended, ...conversation }: ArchivedConversation): ReportedConversation {
  return { ...conversation, sessionKey: owner?.key ?? null, name: owner && say(owner.name), ended: say(ended.summary) };
}

export function archiveReport({ conversations }: ArchiveListing, limit: number | undefined): ArchiveReport {
  return { conversations: conversations.slice(0, limit).map(reported), totalCount: conversations.length };
}

function openingCell({ opening, openedBy }: ReportedConversation): string {
  const letters = [...(openedBy ? `${openedBy}: ${opening}` : opening)];
  return letters.slice(0, OPENING_COLUMN_CHARS).join('') + (letters.length > OPENING_COLUMN_CHARS ? '…' : '');
}

export function archiveLines({ conversations, totalCount }: ArchiveReport): string[] {
  if (totalCount === 0) return ['No earlier conversations.'];
  const refusals = [
    ...new Set(conversations.flatMap(({ cannotRestore }) => (cannotRestore ? say(cannotRestore) : []))),
  ];
  const markOf = (refusal: Text): string => `[${refusals.indexOf(say(refusal)) + 1}]`;
  const rows = conversations.map((each) => [
    `${each.conversationId}${each.cannotRestore ? ` ${markOf(each.cannotRestore)}` : ''}`,
    each.sessionKey ?? reason('archive.ownerUnknown'),
    wallTime(each.endedAt, systemClock.zone),
    each.ended,
    openingCell(each),
  ]);
  const total = count(totalCount, 'conversation');
  return [
    ...table(['ID', 'KEY', 'ENDED', 'WHY', 'OPENING'], rows),
    '',
    ...refusals.map((refusal) => printable(`${markOf(refusal)} Cannot be restored. ${refusal}`)),
    conversations.length < totalCount ? `The latest ${conversations.length} of ${total}.` : `${total}.`,
  ];
}
