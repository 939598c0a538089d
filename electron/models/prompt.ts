import { type Block, contentBlocks, resultBlocks } from '../../shared/transcript/content';
import type { TranscriptMessage } from '../../shared/transcript/entry';
import { hasKnownRole } from '../../shared/transcript/reading';
import { textOf } from '../../shared/values';

export type PromptTurn = { role: 'user' | 'assistant'; text: string };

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

/**
 * A transcript's messages as turns that alternate and that begin and end with the user, as the strictest providers
 * demand. Once several people have written, each of their messages names its sender.
 */
export function promptTurns(history: readonly TranscriptMessage[]): PromptTurn[] {
  const senders = new Set(history.flatMap((message) => textOf(message.__openclaw?.senderId) ?? []));
  const turns: PromptTurn[] = [];
  for (const message of history) {
    const turn = turnOf(message, senders.size > 1);
    const last = turns.at(-1);
    if (turn && last?.role === turn.role) last.text += `\n\n${turn.text}`;
    else if (turn) turns.push(turn);
  }
  if (turns[0]?.role !== 'user') turns.unshift({ role: 'user', text: '[The conversation begins]' });
  if (turns.at(-1)?.role !== 'user') turns.push({ role: 'user', text: '[Continue]' });
  return turns;
}
