import { entryTimeMs, messageOf, type TranscriptEntry } from '../transcript/entry';
import { isHumanTurn, type MessageReading, readMessage } from '../transcript/reading';
import { amountOf, isRecord, textOf } from '../values';
import {
  CALL_BYTES,
  CallCursor,
  type CallKind,
  CallPacker,
  type PackedCalls,
  USAGE_SOURCES,
  type UsageSource,
} from './packed-calls';

const NAME_CHARS = 200;
/** OpenClaw files under this provider what it writes in the agent's name, such as a copy of delivered text. */
const NO_MODEL = 'openclaw';

/** The message from which a transcript that has grown is read on. */
export type Bookmark = Readonly<{ place: number; atMs: number; idHash: number }>;

/** One transcript's model calls, and none of its text. */
export type CallLog = PackedCalls &
  Readonly<{
    /** Of the transcript, as it was read. */
    version: string;
    startedAt?: number;
    /** The job whose prompt opens it. */
    cronJob?: string;
    /** The places of its resets. */
    resets: readonly number[];
    /** The places of lines that could not be read, any of which may have been a call. */
    damaged: readonly number[];
    bookmark?: Bookmark;
  }>;

/** A place is a line's offset, or an event's number. */
export type PlacedEntry = readonly [place: number, entry: TranscriptEntry];

/** Stands for a line that does not parse. */
export const DAMAGED: TranscriptEntry = { type: 'damaged' };

export function callCount({ packed }: CallLog): number {
  return packed.length / CALL_BYTES;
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

function sourceOf({ sender }: MessageReading): UsageSource {
  // The prompt that starts a session stands in for a person's /new.
  if (sender === 'session-start') return 'person';
  return USAGE_SOURCES.find((source) => source === sender) ?? 'other';
}

/** Whatever a model was asked for: a reply, or a compaction's summary where its usage was written down. */
function answerIn(entry: TranscriptEntry): Readonly<Record<string, unknown>> | undefined {
  if (entry.type === 'compaction') return isRecord(entry.usage) ? entry : undefined;
  const message = messageOf(entry);
  return message?.role === 'assistant' && message.provider !== NO_MODEL ? message : undefined;
}

class LogWriter {
  readonly resets: number[] = [];
  readonly damaged: number[] = [];
  startedAt?: number;
  cronJob?: string;
  private turn?: PlacedEntry;
  private source: UsageSource = 'other';

  constructor(private readonly calls: CallPacker) {}

  get bookmark(): Bookmark | undefined {
    return this.turn && markOf(this.turn);
  }

  add(placed: PlacedEntry): void {
    const [place, entry] = placed;
    this.startedAt ??= entryTimeMs(entry);
    if (entry === DAMAGED) this.damaged.push(place);
    if (entry.type === 'reset') this.resets.push(place);
    const answer = answerIn(entry);
    if (answer) this.addCall(markOf(placed), answer);
    const message = messageOf(entry);
    if (message?.role !== 'user') return;
    const machine = isHumanTurn(message) ? undefined : readMessage(message);
    if (machine?.speaker === 'tool') return;
    if (!this.turn) this.cronJob = machine?.cronJob?.slice(0, NAME_CHARS);
    this.turn = placed;
    this.source = machine ? sourceOf(machine) : 'person';
  }

  private addCall({ place, atMs, idHash }: Bookmark, answer: Readonly<Record<string, unknown>>): void {
    const usage = isRecord(answer.usage) ? answer.usage : {};
    const [input, output] = [amountOf(usage.input) ?? 0, amountOf(usage.output) ?? 0];
    const [cacheRead, cacheWrite] = [amountOf(usage.cacheRead) ?? 0, amountOf(usage.cacheWrite) ?? 0];
    const recordedCost = amountOf(isRecord(usage.cost) && usage.cost.total) ?? 0;
    const hasFigures = input + output + cacheRead + cacheWrite + recordedCost > 0;
    const kind: CallKind = {
      provider: textOf(answer.provider)?.slice(0, NAME_CHARS) ?? '',
      model: textOf(answer.model)?.slice(0, NAME_CHARS) ?? '',
      source: this.source,
      outcome: hasFigures ? (usage.estimated === true ? 'estimated' : 'counted') : 'unrecorded',
      failed: answer.stopReason === 'error',
    };
    const turn = this.turn?.[0] ?? place;
    this.calls.add({
      atMs: atMs || (this.startedAt ?? 0),
      idHash,
      input,
      output,
      cacheRead,
      cacheWrite,
      recordedCost,
      turn,
      kind,
    });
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
  const calls = new CallPacker(from === undefined ? [] : known?.kinds);
  const writer = new LogWriter(calls);
  for (const placed of entriesFrom(from ?? 0)) writer.add(placed);
  const { startedAt, cronJob, resets, damaged } = writer;
  return { version, startedAt, cronJob, resets, damaged, bookmark: writer.bookmark, from, ...calls.finish() };
}

export function joinLogs(earlier: CallLog | undefined, { from, ...later }: ReadLog): CallLog {
  if (!earlier || from === undefined) return later;
  const call = new CallCursor(earlier);
  let kept = callCount(earlier);
  while (kept > 0 && call.moveTo(kept - 1).turn >= from) kept--;
  const packed = new Uint8Array(kept * CALL_BYTES + later.packed.length);
  packed.set(earlier.packed.subarray(0, kept * CALL_BYTES));
  packed.set(later.packed, kept * CALL_BYTES);
  const joined = (field: 'resets' | 'damaged'): number[] =>
    earlier[field].filter((place) => place < from).concat(later[field]);
  const { startedAt, cronJob } = earlier;
  return { ...later, startedAt, cronJob, resets: joined('resets'), damaged: joined('damaged'), packed };
}
