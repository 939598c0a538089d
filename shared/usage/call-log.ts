import { entryTimeMs, messageOf, type TokenCounts, type TranscriptEntry } from '../transcript/entry';
import { type MessageReading, readMessage } from '../transcript/reading';
import { amountOf, isRecord, textOf } from '../values';

export const USAGE_SOURCES = ['person', 'heartbeat', 'cron', 'hook', 'subagent', 'other'] as const;
export type UsageSource = (typeof USAGE_SOURCES)[number];

const NAME_CHARS = 200;
/** OpenClaw files under this provider what it writes in the agent's name, such as a copy of delivered text. */
const NO_MODEL = 'openclaw';

/** What many calls have in common. `unrecorded`: a model answered, or was stopped, and no figure was written down. */
export type CallKind = Readonly<{
  provider: string;
  model: string;
  source: UsageSource;
  outcome: 'counted' | 'estimated' | 'unrecorded';
  failed: boolean;
}>;

/** `turn` is the place of the message that it answers. A `recordedCost` of 0 is none: that is written where no price is known. */
export type ModelCall = TokenCounts &
  Readonly<{ atMs: number; idHash: number; recordedCost: number; turn: number; kind: CallKind }>;

/** The message from which a transcript that has grown is read on. */
export type Bookmark = Readonly<{ place: number; atMs: number; idHash: number }>;

/** One transcript's model calls, and none of its text. They are packed as numbers, since a home may have a million. */
export type CallLog = Readonly<{
  /** Of the transcript, as it was read. */
  version: string;
  startedAt?: number;
  /** The job whose prompt opens it. */
  cronJob?: string;
  /** The places of its resets. */
  resets: readonly number[];
  bookmark?: Bookmark;
  kinds: readonly CallKind[];
  numbers: Float64Array;
}>;

/** A place is a line's offset, or an event's number. */
export type PlacedEntry = readonly [place: number, entry: TranscriptEntry];

const NUMBERS_PER_CALL = 9;
const TURN_AT = 7;

export function callCount({ numbers }: CallLog): number {
  return numbers.length / NUMBERS_PER_CALL;
}

export function callAt({ numbers, kinds }: CallLog, index: number): ModelCall {
  const at = index * NUMBERS_PER_CALL;
  return {
    atMs: numbers[at] as number,
    idHash: numbers[at + 1] as number,
    input: numbers[at + 2] as number,
    output: numbers[at + 3] as number,
    cacheRead: numbers[at + 4] as number,
    cacheWrite: numbers[at + 5] as number,
    recordedCost: numbers[at + 6] as number,
    turn: numbers[at + TURN_AT] as number,
    kind: kinds[numbers[at + 8] as number] as CallKind,
  };
}

/** FNV-1a. It need only tell apart the ids of one millisecond. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** A line with no id is known by all that it holds. */
function markOf([place, entry]: PlacedEntry): Bookmark {
  return { place, atMs: entryTimeMs(entry) ?? 0, idHash: hashOf(textOf(entry.id) ?? JSON.stringify(entry)) };
}

function isAtBookmark(first: PlacedEntry | undefined, { place, atMs, idHash }: Bookmark): boolean {
  const found = first && markOf(first);
  return found?.place === place && found.atMs === atMs && found.idHash === idHash;
}

function sourceOf({ speaker, sender }: MessageReading): UsageSource {
  // The prompt that starts a session stands in for a person's /new.
  if (speaker === 'person' || sender === 'session-start') return 'person';
  return USAGE_SOURCES.find((source) => source === sender) ?? 'other';
}

/** Whatever a model was asked for: a reply, or a compaction's summary where its usage was written down. */
function answerIn(entry: TranscriptEntry): Readonly<Record<string, unknown>> | undefined {
  if (entry.type === 'compaction') return isRecord(entry.usage) ? entry : undefined;
  const message = messageOf(entry);
  return message?.role === 'assistant' && message.provider !== NO_MODEL ? message : undefined;
}

class LogWriter {
  readonly numbers: number[] = [];
  readonly kinds: CallKind[] = [];
  readonly resets: number[] = [];
  startedAt?: number;
  cronJob?: string;
  private turn?: PlacedEntry;
  private source: UsageSource = 'other';
  private readonly kindIndex = new Map<string, number>();

  get bookmark(): Bookmark | undefined {
    return this.turn && markOf(this.turn);
  }

  add(placed: PlacedEntry): void {
    const [place, entry] = placed;
    this.startedAt ??= entryTimeMs(entry);
    if (entry.type === 'reset') this.resets.push(place);
    const answer = answerIn(entry);
    if (answer) this.addCall(markOf(placed), answer);
    const message = messageOf(entry);
    const reading = message?.role === 'user' && readMessage(message);
    if (!reading || reading.speaker === 'tool') return;
    if (!this.turn) this.cronJob = reading.cronJob?.slice(0, NAME_CHARS);
    this.turn = placed;
    this.source = sourceOf(reading);
  }

  private addCall({ place, atMs, idHash }: Bookmark, answer: Readonly<Record<string, unknown>>): void {
    const usage = isRecord(answer.usage) ? answer.usage : {};
    const figures = [usage.input, usage.output, usage.cacheRead, usage.cacheWrite].map((each) => amountOf(each) ?? 0);
    figures.push(amountOf(isRecord(usage.cost) && usage.cost.total) ?? 0);
    const kind = this.indexOf({
      provider: textOf(answer.provider)?.slice(0, NAME_CHARS) ?? '',
      model: textOf(answer.model)?.slice(0, NAME_CHARS) ?? '',
      source: this.source,
      outcome: figures.some(Boolean) ? (usage.estimated === true ? 'estimated' : 'counted') : 'unrecorded',
      failed: answer.stopReason === 'error',
    });
    this.numbers.push(atMs || (this.startedAt ?? 0), idHash, ...figures, this.turn?.[0] ?? place, kind);
  }

  indexOf(kind: CallKind): number {
    const name = `${kind.provider} ${kind.model} ${kind.source} ${kind.outcome} ${kind.failed}`;
    const index = this.kindIndex.get(name) ?? this.kinds.push(kind) - 1;
    this.kindIndex.set(name, index);
    return index;
  }
}

/** What a reader is told of an earlier log, so that it can read on from its bookmark. */
export type KnownLog = Pick<CallLog, 'bookmark' | 'kinds'>;

/** With `from`, it holds only what begins at that place, and `joinLogs` makes it whole. */
export type ReadLog = CallLog & Readonly<{ from?: number }>;

/** `entriesFrom` gives the entries of every branch, oldest first. A transcript that was rewritten is read anew. */
export function logCalls(
  version: string,
  entriesFrom: (place: number) => Iterable<PlacedEntry>,
  known?: KnownLog,
): ReadLog {
  const bookmark = known?.bookmark;
  const [first] = bookmark ? entriesFrom(bookmark.place) : [];
  const from = bookmark && isAtBookmark(first, bookmark) ? bookmark.place : undefined;
  const writer = new LogWriter();
  if (from !== undefined) for (const kind of known?.kinds ?? []) writer.indexOf(kind);
  for (const placed of entriesFrom(from ?? 0)) writer.add(placed);
  const { startedAt, cronJob, resets, kinds } = writer;
  const numbers = new Float64Array(writer.numbers);
  return { version, startedAt, cronJob, resets, kinds, numbers, bookmark: writer.bookmark, from };
}

export function joinLogs(earlier: CallLog | undefined, { from, ...later }: ReadLog): CallLog {
  if (!earlier || from === undefined) return later;
  let end = earlier.numbers.length;
  while (end > 0 && (earlier.numbers[end - NUMBERS_PER_CALL + TURN_AT] as number) >= from) end -= NUMBERS_PER_CALL;
  const numbers = new Float64Array(end + later.numbers.length);
  numbers.set(earlier.numbers.subarray(0, end));
  numbers.set(later.numbers, end);
  const resets = [...earlier.resets.filter((place) => place < from), ...later.resets];
  return { ...later, startedAt: earlier.startedAt, cronJob: earlier.cronJob, resets, numbers };
}
