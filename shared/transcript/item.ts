import { amountOf, firstChars, textOf } from '../values';
import type { Block } from './content';
import { hasUnknownRole } from './damage';
import { entryTimeMs, messageOf, type TranscriptEntry } from './entry';
import { readMessage, type Speaker } from './reading';
import { type Reset, readReset } from './reset';

/** How much of one part a page carries, unless it is asked for whole. */
export const SHOWN_PART_CHARS = 12_000;
const OPENING_CHARS = 160;

export type ItemPart = Readonly<{
  kind: 'text' | 'thinking' | 'tool-call' | 'tool-result' | 'attachment';
  /** The tool's name, or the attachment's type. */
  name: string | null;
  text: string;
  /** How many characters were left off the end. */
  cutChars: number;
}>;

type ItemBody =
  | Readonly<{
      kind: 'message';
      speaker: Speaker;
      /** The person's name or id, the machine turn's source, or the model. */
      sender: string | null;
      parts: readonly ItemPart[];
      /** What OpenClaw wrote around the words. */
      header?: string;
      /** The line is damaged: who spoke cannot be told. */
      unknownRole?: true;
      /** It was said before the last reset, and the model is still given it. */
      kept?: true;
      /** The line's own id. */
      entryId?: string;
      /** The reply was stopped here. */
      stopped?: true;
      /** Set on a failed turn; empty if the transcript does not say why. */
      error: string | null;
    }>
  | Readonly<{
      kind: 'compaction';
      tokensBefore: number | null;
      tokensAfter?: number;
      /** The `entryId` of the first message that it left word for word. */
      firstKeptId?: string;
      parts: readonly ItemPart[];
    }>
  | (Readonly<{ kind: 'reset' }> & Reset)
  | Readonly<{ kind: 'oversized'; bytes: number }>
  /** `missing`: a line was taken out here. */
  | Readonly<{ kind: 'damage'; lines: number; missing?: true }>;

/** What a reader sees of one line. `id` is opaque, and stays the same from one page to the next. */
export type TranscriptItem = Readonly<{ id: string; atMs: number | null }> & ItemBody;

function part(kind: ItemPart['kind'], name: unknown, content: unknown, maxChars: number): ItemPart {
  const whole = typeof content === 'string' ? content : '';
  const text = firstChars(whole, maxChars);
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

function partsOf(block: Block, maxChars: number): ItemPart[] {
  switch (block.kind) {
    case 'text':
    case 'thinking':
      return textOf(block.text) ? [part(block.kind, null, block.text, maxChars)] : [];
    case 'tool-call':
      return [part(block.kind, block.name, argumentsText(block.input), maxChars)];
    case 'tool-result':
      return [part(block.kind, block.name, block.text, maxChars)];
    case 'attachment':
      return [part(block.kind, block.mimeType ?? block.type, '', maxChars)];
  }
}

/** Its first words, on one line. */
export function openingOf(item: TranscriptItem): string {
  const parts = 'parts' in item ? item.parts : [];
  const { text = '' } = parts.find(({ kind }) => kind === 'text') ?? parts[0] ?? {};
  return part(
    'text',
    null,
    text
      .slice(0, 4 * OPENING_CHARS)
      .replace(/\s+/g, ' ')
      .trim(),
    OPENING_CHARS,
  ).text;
}

/** How many damaged or missing lines the item stands for. */
export function damagedLinesIn(item: TranscriptItem): number {
  if (item.kind === 'damage') return item.lines;
  return item.kind === 'message' && item.unknownRole ? 1 : 0;
}

/** Nothing for bookkeeping lines, such as the header or a change of model. */
export function viewEntry(entry: TranscriptEntry, id: string, maxChars = SHOWN_PART_CHARS): TranscriptItem | undefined {
  const atMs = entryTimeMs(entry) ?? null;
  if (entry.type === 'reset') return { id, atMs, kind: 'reset', ...readReset(entry) };
  if (entry.type === 'compaction' || entry.type === 'branch_summary') {
    const parts = textOf(entry.summary) ? [part('text', null, entry.summary, maxChars)] : [];
    const [tokensBefore = null, tokensAfter] = [entry.tokensBefore, entry.tokensAfter].map(amountOf);
    const firstKeptId = entry.firstKeptEntryId !== entry.id && textOf(entry.firstKeptEntryId);
    const known = { ...(tokensAfter !== undefined && { tokensAfter }), ...(firstKeptId && { firstKeptId }) };
    return { id, atMs, kind: 'compaction', tokensBefore, ...known, parts };
  }
  const message = entry.type === 'custom_message' ? { content: entry.content } : messageOf(entry);
  const unknownRole = hasUnknownRole(entry);
  const nothing = unknownRole ? ({ id, atMs, kind: 'damage', lines: 1 } as const) : undefined;
  if (!message) return nothing;
  const { speaker, sender, header, blocks } = readMessage(message);
  const parts = blocks.flatMap((block) => partsOf(block, maxChars));
  const failed = message.stopReason === 'error' || message.isError === true;
  const stopped = message.stopReason === 'aborted';
  if (parts.length === 0 && !failed && !stopped && !header) return nothing;
  return {
    ...{ id, atMs, kind: 'message', speaker, sender },
    ...(textOf(entry.id) && { entryId: entry.id }),
    ...(header && { header: part('text', null, header, maxChars).text }),
    ...(unknownRole && { unknownRole }),
    ...(stopped && { stopped }),
    parts,
    error: failed ? part('text', null, message.errorMessage, maxChars).text : null,
  };
}
