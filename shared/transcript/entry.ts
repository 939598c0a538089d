import type { LastUsage } from '../context/usage';
import { amountOf, isRecord, jsonOf, textOf } from '../values';

export { messageText } from './content';
export { isHumanTurn } from './reading';

export type TokenCounts = Readonly<{ input: number; output: number; cacheRead: number; cacheWrite: number }>;

/** `input` leaves out cached tokens, and cost is in USD. `estimated` is ours: the provider gave no figures. */
export type Usage = TokenCounts &
  Readonly<{ totalTokens: number; cost: TokenCounts & Readonly<{ total: number }>; estimated?: true }>;

export type TranscriptMessage = Readonly<{
  role?: string;
  content?: unknown;
  provider?: string;
  model?: string;
  usage?: Partial<Usage>;
  stopReason?: string;
  errorMessage?: string;
  idempotencyKey?: string;
  /** `senderChannel` and `source` (on a turn that no person wrote) are ours. */
  __openclaw?: Readonly<{
    senderIsOwner?: boolean;
    senderId?: string;
    senderName?: string;
    senderChannel?: string;
    source?: string;
  }>;
  [field: string]: unknown;
}>;

/** One line of a transcript. As with rows, any field may be absent or of another type. */
export type TranscriptEntry = Readonly<{
  type: string;
  id?: string;
  parentId?: string | null;
  timestamp?: string;
  message?: TranscriptMessage;
  [field: string]: unknown;
}>;

/** Nothing, for a damaged line. Byte order marks and the NULs that a crash leaves are not damage to what follows. */
export function parseEntry(line: string): TranscriptEntry | undefined {
  const start = line.indexOf('{');
  if (start < 0 || line.slice(0, start).replaceAll('\0', '').trim()) return undefined;
  const value = jsonOf(line.slice(start));
  return isRecord(value) && typeof value.type === 'string' ? (value as TranscriptEntry) : undefined;
}

export function messageOf(entry: TranscriptEntry): TranscriptMessage | undefined {
  return entry.type === 'message' && isRecord(entry.message) ? entry.message : undefined;
}

export function entryTimeMs(entry: TranscriptEntry): number | undefined {
  return amountOf(Date.parse(entry.timestamp ?? '')) ?? amountOf(entry.message?.timestamp);
}

/** The prompt size of a model call. Failed calls and copies of delivered text have none. */
export function promptUsage(entry: TranscriptEntry): LastUsage | undefined {
  const message = messageOf(entry);
  const usage = message?.role === 'assistant' ? message.usage : undefined;
  const promptTokens =
    (amountOf(usage?.input) ?? 0) + (amountOf(usage?.cacheRead) ?? 0) + (amountOf(usage?.cacheWrite) ?? 0);
  return promptTokens > 0 ? { promptTokens, estimated: usage?.estimated === true } : undefined;
}

/** The entry that the next line hangs from, if this is the last one. A `leaf` line only points at the tip. */
export function tipOf(entry: TranscriptEntry): string | null | undefined {
  if (entry.type === 'session') return null;
  return entry.type === 'leaf' ? (textOf(entry.targetId) ?? null) : textOf(entry.id);
}
