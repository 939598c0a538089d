import { type Block, contentBlocks, resultBlocks } from '../transcript/content';
import type { TranscriptMessage } from '../transcript/entry';
import type { HistoryItem } from '../transcript/history';
import { hasKnownRole } from '../transcript/reading';
import { textOf } from '../values';
import { textTokens } from './tokens';

/** What a chat template adds around a message. */
const TOKENS_PER_LINE = 4;

export type PromptTurn = { role: 'user' | 'assistant'; text: string };

/** A message as a model is given it, with its estimated size. A summary has no `entryId`. */
export type PromptLine = Readonly<PromptTurn & { entryId?: string; tokens: number }>;

export function reworded({ role, entryId }: Pick<PromptLine, 'role' | 'entryId'>, text: string): PromptLine {
  return { role, entryId, text, tokens: textTokens(text) + TOKENS_PER_LINE };
}

export function tokensOfLines(lines: readonly PromptLine[]): number {
  return lines.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** Providers refuse tool blocks when no tools are declared, so earlier calls are told as text. */
function blockText(block: Block): string | undefined {
  switch (block.kind) {
    case 'text':
      return block.text;
    case 'tool-call':
      return `[Called the tool ${block.name ?? ''} with ${JSON.stringify(block.input ?? {})}]`;
    case 'tool-result':
      return `[The tool ${block.name ?? ''} returned]\n${block.text}`;
    case 'attachment':
      return block.type === 'image' ? '[An image, not shown]' : undefined;
    case 'thinking':
      return undefined;
  }
}

/** The text goes as it is stored: a header was written for the model. */
function turnOf(message: TranscriptMessage, nameSenders: boolean): PromptTurn | undefined {
  if (!hasKnownRole(message)) return undefined;
  if (message.role === 'toolResult' || message.role === 'tool') {
    const heading = `[The tool ${textOf(message.toolName) ?? ''} ${message.isError ? 'failed' : 'returned'}]`;
    const results = resultBlocks(message).flatMap((block) => (block.kind === 'tool-result' ? [block.text] : []));
    return { role: 'user', text: [heading, ...results].join('\n') };
  }
  const text = contentBlocks(message)
    .flatMap((block) => blockText(block) ?? [])
    .join('\n');
  if (!text.trim()) return undefined;
  if (message.role === 'assistant') {
    return ['error', 'aborted'].includes(message.stopReason ?? '') ? undefined : { role: 'assistant', text };
  }
  const sender = nameSenders && (textOf(message.__openclaw?.senderName) ?? textOf(message.__openclaw?.senderId));
  return { role: 'user', text: sender ? `[From ${JSON.stringify(sender)}]\n${text}` : text };
}

/** Once several people have written, each of their messages names its sender. */
export function promptLines(history: readonly Omit<HistoryItem, 'chars'>[]): PromptLine[] {
  const senders = new Set(history.flatMap(({ message }) => textOf(message.__openclaw?.senderId) ?? []));
  return history.flatMap(({ message, entryId }) => {
    const turn = turnOf(message, senders.size > 1);
    return turn ? reworded({ role: turn.role, entryId }, turn.text) : [];
  });
}

/** Turns that alternate, and that begin and end with the user, as the strictest providers demand. */
export function promptTurns(lines: readonly PromptLine[]): PromptTurn[] {
  const turns: PromptTurn[] = [];
  for (const { role, text } of lines.filter((line) => line.text.trim())) {
    const last = turns.at(-1);
    if (last?.role === role) last.text += `\n\n${text}`;
    else turns.push({ role, text });
  }
  if (turns[0]?.role !== 'user') turns.unshift({ role: 'user', text: '[The conversation begins]' });
  if (turns.at(-1)?.role !== 'user') turns.push({ role: 'user', text: '[Continue]' });
  return turns;
}
