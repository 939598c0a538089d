import { contentBlocks, messageText, type TranscriptMessage } from '../../shared/transcript/entry';
import { textOf } from '../../shared/values';

export type PromptTurn = { role: 'user' | 'assistant'; text: string };

/** Providers refuse tool blocks when no tools are declared, so earlier calls are told as text. */
function blockText(block: Record<string, unknown>): string | undefined {
  switch (block.type) {
    case 'text':
      return typeof block.text === 'string' ? block.text : undefined;
    case 'toolCall':
      return `[Called the tool ${textOf(block.name) ?? ''} with ${JSON.stringify(block.arguments ?? {})}]`;
    case 'image':
      return '[An image, not shown]';
    default:
      return undefined;
  }
}

function turnOf(message: TranscriptMessage, nameSenders: boolean): PromptTurn | undefined {
  if (message.role === 'toolResult') {
    const heading = `[The tool ${textOf(message.toolName) ?? ''} ${message.isError ? 'failed' : 'returned'}]`;
    return { role: 'user', text: `${heading}\n${messageText(message)}` };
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
