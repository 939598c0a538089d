import { WINDOW_CHANNEL } from '../routing/reply-route';
import { isRecord, textOf } from '../values';
import { type Author, filledIn, recordedAuthor } from './author';
import { type Block, contentBlocks, resultBlocks } from './content';
import type { TranscriptMessage } from './entry';
import { type Parted, partText } from './header';
import { cronJobIn, type MachineSource, sourceInProvenance, sourceInText } from './machine-turns';

/** `machine`: a heartbeat, cron job, hook or notice. `delivery`: a copy of what one of those sent to this chat. */
export type Speaker = 'person' | 'machine' | 'assistant' | 'delivery' | 'tool';

/** Who spoke, and what was said. */
export type MessageReading = Readonly<{
  speaker: Speaker;
  /** The person's name or id, the machine turn's source, or the model. */
  sender: string | null;
  /** In a person's turn: one, or several where messages were queued together. */
  authors: readonly Author[];
  cronJob?: string;
  /** What OpenClaw wrote around the words. */
  header: string;
  blocks: readonly Block[];
}>;

/** Besides the usual three, those that OpenClaw's runtime writes for notes of its own. */
const ROLES: ReadonlySet<unknown> = new Set([
  ...['user', 'assistant', 'toolResult', 'tool', 'system', 'developer'],
  ...['custom', 'hookMessage', 'bashExecution', 'branchSummary', 'compactionSummary'],
]);

export function hasKnownRole(message: TranscriptMessage | undefined): boolean {
  return ROLES.has(message?.role);
}

function plain(speaker: Speaker, sender: string | null, blocks: readonly Block[]): MessageReading {
  return { speaker, sender, authors: [], header: '', blocks };
}

function byPeople(authors: readonly Author[], blocks: readonly Block[]): MessageReading {
  // The operator's id is a program's name.
  const names = authors.flatMap(({ name, id, channel }) => name ?? (channel === WINDOW_CHANNEL ? [] : (id ?? [])));
  return { ...plain('person', [...new Set(names)].join(', ') || null, blocks), authors };
}

/** A person can type what a machine would, so a text tells only where nothing shows that a person sent it. */
function sourceOfText({ rest, notices, author, header }: Parted, sentByPerson: boolean): MachineSource | undefined {
  const source = sourceInText(rest);
  // This one stands in for a person's own /new.
  if (source === 'session-start') return source;
  if (sentByPerson || author.hasMessage) return undefined;
  const noticesAlone = notices !== '' && rest === '' && header === notices;
  return source ?? (noticesAlone ? 'system' : undefined);
}

function sourceOfTheirs(
  { provenance }: TranscriptMessage,
  senderId: string | undefined,
  parts: readonly [Parted, ...Parted[]],
): MachineSource | undefined {
  const sentByPerson = senderId !== undefined || (isRecord(provenance) && provenance.kind === 'external_user');
  return sourceInProvenance(provenance) ?? (parts.length > 1 ? undefined : sourceOfText(parts[0], sentByPerson));
}

/** A `user` line that OpenClaw wrote. Its header is at the start of its first text. */
function readTheirs(message: TranscriptMessage, recorded: Author, stored: readonly Block[]): MessageReading {
  const first = stored.find((block) => block.kind === 'text');
  const parts = partText(first?.kind === 'text' ? first.text : '');
  const [lead] = parts;
  const withTexts = (texts: readonly string[]): Block[] =>
    stored.flatMap((block): Block[] => (block === first ? texts.map((text) => ({ kind: 'text', text })) : [block]));
  const header = parts.flatMap((part) => part.header || []).join('\n\n');

  const source = sourceOfTheirs(message, recorded.id, parts);
  if (source) {
    // Notices are what a machine's turn is about, so they count as said.
    const texts = parts.flatMap(({ notices, rest }) => [notices, rest].filter(Boolean));
    const machine = { ...plain('machine', source, withTexts(texts)), cronJob: cronJobIn(lead.rest) };
    return { ...machine, header: header === lead.notices ? '' : header };
  }

  const named = parts.map(({ author }) => author).filter(({ id, name }) => id ?? name);
  // Where the sender is on record, a header that does not name them is something that they pasted.
  if (recorded.id && !named.some(({ id }) => id === recorded.id)) return byPeople([recorded], stored);
  const authors = named.length > 0 ? named : [lead.author];
  const filled = authors.map((author) =>
    recorded.id && author.id !== recorded.id ? author : filledIn(recorded, author),
  );
  return { ...byPeople(filled, withTexts(parts.flatMap(({ words }) => words || []))), header };
}

/** The one reading of a stored message, which every feature shares. */
export function readMessage(message: TranscriptMessage): MessageReading {
  const { role, model } = message;
  if (role === 'toolResult' || role === 'tool') return plain('tool', null, resultBlocks(message));
  const blocks = contentBlocks(message);
  if (role === 'assistant') {
    return model === 'delivery-mirror'
      ? plain('delivery', null, blocks)
      : plain('assistant', textOf(model) ?? null, blocks);
  }
  const fields = isRecord(message.__openclaw) ? message.__openclaw : {};
  const source = textOf(fields.source);
  if (role !== 'user' || source) {
    const [first] = blocks;
    const cronJob = source === 'cron' && first?.kind === 'text' ? cronJobIn(first.text) : undefined;
    return { ...plain('machine', source ?? null, blocks), cronJob };
  }
  // Some providers have the user hand back a tool's result.
  if (blocks.length > 0 && blocks.every(({ kind }) => kind === 'tool-result')) return plain('tool', null, blocks);
  const recorded = recordedAuthor(fields);
  // Our own gateway writes no header, so whatever looks like one was typed.
  return fields.senderChannel ? byPeople([recorded], blocks) : readTheirs(message, recorded, blocks);
}

export function wordsOf({ blocks }: MessageReading): string {
  return blocks.flatMap((block) => (block.kind === 'text' ? [block.text] : [])).join('\n');
}

/** Heartbeats, cron jobs and hooks are `user` lines too. */
export function isHumanTurn(message: TranscriptMessage | undefined): boolean {
  if (message?.role !== 'user') return false;
  // The usual case, told without working out who it was.
  const { content, __openclaw: fields } = message;
  const isPlain = typeof content === 'string' && !fields?.source;
  if (isPlain && !sourceOfTheirs(message, undefined, partText(content))) return true;
  return readMessage(message).speaker === 'person';
}
