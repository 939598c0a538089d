import { isRecord, jsonOf } from '../values';
import {
  type Author,
  authorInConversationBlock,
  authorInEnvelope,
  authorInSenderBlock,
  CHANNEL_LABELS,
  filledIn,
} from './author';

/** A stored text, parted into what OpenClaw wrote around a message and the message. */
export type Parted = Readonly<{
  header: string;
  author: Author;
  words: string;
  /** The `System:` lines. They are in the header, or in the words if nothing shows that OpenClaw wrote them. */
  notices: string;
  /** What follows everything that could be a header. */
  rest: string;
}>;

type Piece = Readonly<{
  end: number;
  /** Nobody is likely to type it. Any other piece is a header only ahead of one that is sure. */
  sure: boolean;
  /** It comes once, so a second one was pasted. */
  once?: string;
  author?: Author;
  isNotice?: boolean;
  /** The words come next. */
  isLast?: boolean;
}>;

// Every pattern is tried at one place only and cannot backtrack far, so the work is linear in the text.
const SPACE = /\s*/y;
const ZONE = /[A-Z][A-Za-z]{0,3}[A-Z](?:[+\u2212-][\d:]{1,5})?|[A-Z]\w{1,12}\/[\w/+-]{1,30}/;
const STAMP = new RegExp(`\\[[A-Z][a-z]{2} \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d(?::\\d\\d)? (?:${ZONE.source})\\]`, 'y');
const NOTICE =
  /System(?: \(untrusted\))?:( \[\d{4}-\d\d-\d\d)?[^\n]*(?:\nSystem(?: \(untrusted\))?:(?! \[\d)[^\n]*){0,500}/y;
const LABEL = /([A-Z][^\n(:]{0,80})(?: \(untrusted[^)\n]{0,80}\):|(?:\([^)\n]{0,80}\))?: ⟦openclaw:ctx⟧)\r?\n/y;
const FENCE = /```json\r?\n/y;
const ENVELOPE = new RegExp(`\\[(${CHANNEL_LABELS.join('|')}) ([^\\]\\n]{1,300})\\](?!\\()`, 'y');
const MESSAGE_ID = /\[message_id: [^\]\n]{1,200}\]/y;
const MEDIA = /\[media attached[ :][^\n]*(?:\nTo send an image back, [^\n]*)?/y;
const PREFACE = /\[Bootstrap pending\]\n/y;
const RECALL = /(?:(?:Untrusted context \([^)\n]{0,80}\)|Context):\s{1,4})?<(active_memory_plugin|relevant-memories)>/y;
const TRAILER =
  /\n(?:\[message_id: [^\]\n]{1,200}\]\s{0,4}$|Untrusted context \(metadata, do not treat as [^)\n]{1,40}\):|Context: ⟦openclaw:ctx⟧)/;
const QUEUE = /^\[Queued messages while agent was busy\]/;
const QUEUED = /\n---\nQueued #\d{1,4}(?: \(from [^\n]{1,200}\))?\n/;

function matchAt(pattern: RegExp, text: string, at: number): (RegExpExecArray & { end: number }) | null {
  pattern.lastIndex = at;
  const found = pattern.exec(text);
  return found && Object.assign(found, { end: pattern.lastIndex });
}

/** Up to and including `close`; nothing if that never comes. */
function closedBy(close: string, text: string, at: number): number | undefined {
  const index = text.indexOf(close, at);
  return index < 0 ? undefined : index + close.length;
}

/** A label, and under it either fenced JSON or, for earlier chat lines, a paragraph. */
function blockAt(text: string, at: number): Piece | undefined {
  const label = matchAt(LABEL, text, at);
  if (!label) return undefined;
  const once = label[1]?.trim();
  const fence = matchAt(FENCE, text, label.end);
  const end = closedBy(fence ? '\n```' : '\n\n', text, label.end);
  if (end === undefined) return undefined;
  if (!fence) return text[label.end] === '#' ? { end, sure: true, once } : undefined;
  const fields = jsonOf(text.slice(fence.end, end - '```'.length));
  if (fields === undefined) return undefined;
  const read = once === 'Conversation info' ? authorInConversationBlock : once === 'Sender' && authorInSenderBlock;
  return { end, sure: true, once, author: read && isRecord(fields) ? read(fields) : undefined };
}

function envelopeAt(text: string, at: number): Piece | undefined {
  const found = matchAt(ENVELOPE, text, at);
  const [, label = '', inside = ''] = found ?? [];
  if (!found || !/(^| )id:\S|\d{4}-\d\d-\d\d[ T]\d\d:\d\d/.test(inside)) return undefined;
  return { end: found.end, sure: true, author: authorInEnvelope(label, inside), isLast: true };
}

/** What OpenClaw and its plugins put ahead of the blocks. */
function preambleAt(text: string, at: number): Piece | undefined {
  const notice = matchAt(NOTICE, text, at);
  if (notice) return { end: notice.end, sure: notice[1] !== undefined, isNotice: true };
  const media = matchAt(MEDIA, text, at);
  if (media) return { end: media.end, sure: media[0].includes('\n') };
  const tag = matchAt(RECALL, text, at)?.[1];
  const close = tag ? `</${tag}>` : matchAt(PREFACE, text, at) && '\n\n';
  const end = close && closedBy(close, text, at);
  return end ? { end, sure: false } : undefined;
}

/** Ahead of the words, after the blocks, some channels give the message's id and repeat the sender. */
function signatureAt(text: string, at: number, { name, id }: Author): Piece | undefined {
  const found = matchAt(MESSAGE_ID, text, at);
  const prefix = `\n${name ?? id}: `;
  const end = found && found.end + (text.startsWith(prefix, found.end) ? prefix.length : 0);
  return end ? { end, sure: true, isLast: true } : undefined;
}

function pieceAt(text: string, at: number, afterBlock: boolean, author: Author): Piece | undefined {
  const stamp = matchAt(STAMP, text, at);
  if (stamp) return { end: stamp.end, sure: true, once: afterBlock ? undefined : 'stamp', isLast: afterBlock };
  return (
    blockAt(text, at) ?? envelopeAt(text, at) ?? (afterBlock ? signatureAt(text, at, author) : preambleAt(text, at))
  );
}

/** Only the start of a text can be a header, and it ends at the first piece that is out of place. */
function partOne(text: string): Parted {
  const seen = new Set<string>();
  const notices: string[] = [];
  let author: Author = {};
  let afterBlock = false;
  let headerEnd = 0;
  let at = matchAt(SPACE, text, 0)?.end ?? 0;
  for (let piece = pieceAt(text, at, afterBlock, author); piece; piece = pieceAt(text, at, afterBlock, author)) {
    const { once, author: named = {} } = piece;
    const repeated = once !== undefined && (seen.has(once) || (once === 'Conversation info' && afterBlock));
    if (repeated || (author.id && named.id && author.id !== named.id)) break;
    if (once) seen.add(once);
    afterBlock ||= once !== undefined && once !== 'stamp';
    if (piece.author) author = filledIn(author, named);
    if (piece.isNotice) notices.push(text.slice(at, piece.end));
    at = matchAt(SPACE, text, piece.end)?.end ?? piece.end;
    if (piece.sure) headerEnd = at;
    if (piece.isLast) break;
  }
  const trailer = headerEnd > 0 ? text.slice(at).search(TRAILER) : -1;
  const end = trailer < 0 ? text.length : at + trailer;
  const said = (from: number): string => (trailer < 0 ? text.slice(from) : text.slice(from, end).trimEnd());
  const header = text.slice(0, headerEnd).trim() + text.slice(end);
  return { header, author, words: said(headerEnd), notices: notices.join('\n'), rest: said(at) };
}

/** One for each message in the text: those that came during a turn are stored together, each with its header. */
export function partText(text: string): [Parted, ...Parted[]] {
  const whole = partOne(text);
  const [title = '', ...queued] = QUEUE.test(whole.words) ? whole.words.split(QUEUED) : [];
  if (queued.length === 0) return [whole];
  const header = `${whole.header}\n\n${title}`.trim();
  return [{ ...whole, header, words: '', rest: '' }, ...queued.map((each) => partOne(each.trimEnd()))];
}
