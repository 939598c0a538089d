import { amountOf, isRecord, textOf } from '../values';
import {
  contentBlocks,
  entryTimeMs,
  isHumanTurn,
  messageOf,
  messageText,
  type TranscriptEntry,
  type TranscriptMessage,
} from './entry';

/** How much of one part a page carries, unless it is asked for whole. */
export const SHOWN_PART_CHARS = 12_000;

export type ItemPart = Readonly<{
  kind: 'text' | 'thinking' | 'tool-call' | 'tool-result' | 'attachment';
  /** The tool's name, or the attachment's type. */
  name: string | null;
  text: string;
  /** How many characters were left off the end. */
  cutChars: number;
}>;

/** `machine`: a heartbeat, cron job, hook or notice. `delivery`: a copy of what one of those sent to this chat. */
export type Speaker = 'person' | 'machine' | 'assistant' | 'delivery' | 'tool';

type ItemBody =
  | Readonly<{
      kind: 'message';
      speaker: Speaker;
      /** The person's name or id, the machine turn's source, or the model. */
      sender: string | null;
      parts: readonly ItemPart[];
      /** The line's own id, on a reply of the agent's. */
      entryId?: string;
      /** Set on a failed turn; empty if the transcript does not say why. */
      error: string | null;
    }>
  | Readonly<{ kind: 'compaction'; tokensBefore: number | null; parts: readonly ItemPart[] }>
  | Readonly<{ kind: 'oversized'; bytes: number }>
  | Readonly<{ kind: 'damage'; lines: number }>;

/** What a reader sees of one line. `id` is opaque, and stays the same from one page to the next. */
export type TranscriptItem = Readonly<{ id: string; atMs: number | null }> & ItemBody;

function part(kind: ItemPart['kind'], name: unknown, content: unknown, maxChars: number): ItemPart {
  const whole = typeof content === 'string' ? content : '';
  const text = whole.length > maxChars ? whole.slice(0, maxChars).replace(/[\ud800-\udbff]$/, '') : whole;
  return { kind, name: textOf(name) ?? null, text, cutChars: whole.length - text.length };
}

function argumentsText(value: unknown): string {
  if (typeof value === 'string') return value;
  try {
    return JSON.stringify(value, null, 2) ?? '';
  } catch {
    // Nested deeper than the stack allows; the call is still shown, by its name.
    return '';
  }
}

function partsOf(message: TranscriptMessage, maxChars: number): ItemPart[] {
  const blocks = contentBlocks(message);
  const isResult = message.role === 'toolResult';
  const parts = blocks.flatMap((block): ItemPart[] => {
    switch (block.type) {
      case 'text':
        return !isResult && textOf(block.text) ? [part('text', null, block.text, maxChars)] : [];
      case 'thinking':
        return textOf(block.thinking) ? [part('thinking', null, block.thinking, maxChars)] : [];
      case 'toolCall':
        return [part('tool-call', block.name, argumentsText(block.arguments), maxChars)];
      default:
        return [part('attachment', block.mimeType ?? block.type, '', maxChars)];
    }
  });
  return isResult ? [part('tool-result', message.toolName, messageText(message), maxChars), ...parts] : parts;
}

function voiceOf(message: TranscriptMessage): { speaker: Speaker; sender: string | null } {
  const from = isRecord(message.__openclaw) ? message.__openclaw : {};
  if (message.role === 'toolResult') return { speaker: 'tool', sender: null };
  if (message.role === 'assistant') {
    return message.model === 'delivery-mirror'
      ? { speaker: 'delivery', sender: null }
      : { speaker: 'assistant', sender: textOf(message.model) ?? null };
  }
  return isHumanTurn(message)
    ? { speaker: 'person', sender: textOf(from.senderName) ?? textOf(from.senderId) ?? null }
    : { speaker: 'machine', sender: textOf(from.source) ?? null };
}

/** Nothing for bookkeeping lines, such as the header or a change of model. */
export function viewEntry(entry: TranscriptEntry, id: string, maxChars = SHOWN_PART_CHARS): TranscriptItem | undefined {
  const atMs = entryTimeMs(entry) ?? null;
  if (entry.type === 'compaction' || entry.type === 'branch_summary') {
    const parts = [part('text', null, entry.summary, maxChars)];
    return { id, atMs, kind: 'compaction', tokensBefore: amountOf(entry.tokensBefore) ?? null, parts };
  }
  const message = entry.type === 'custom_message' ? { content: entry.content } : messageOf(entry);
  if (!message) return undefined;
  const parts = partsOf(message, maxChars);
  const failed = message.stopReason === 'error' || message.isError === true;
  const error = failed ? part('text', null, message.errorMessage, maxChars).text : null;
  const named = message.role === 'assistant' && textOf(entry.id) && { entryId: entry.id };
  return parts.length > 0 || failed
    ? { id, atMs, kind: 'message', ...voiceOf(message), ...named, parts, error }
    : undefined;
}
