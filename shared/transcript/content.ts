import { isRecord, textOf } from '../values';

type HasContent = Readonly<{ content?: unknown }>;

/** One form for each thing that a message can hold, whichever provider's names it was stored under. */
export type Block =
  | Readonly<{ kind: 'text' | 'thinking'; text: string }>
  | Readonly<{ kind: 'tool-call'; name?: string; input: unknown }>
  | Readonly<{ kind: 'tool-result'; name?: string; text: string }>
  | Readonly<{ kind: 'attachment'; type?: string; mimeType?: string }>;

function storedBlocks({ content }: HasContent): Record<string, unknown>[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.filter(isRecord) : [];
}

function storedTexts(message: HasContent): string[] {
  return storedBlocks(message).flatMap(({ type, text }) => (type === 'text' && typeof text === 'string' ? [text] : []));
}

/** The text as it is stored, header and all. What was said is in `readMessage`. */
export function messageText(message: HasContent): string {
  return storedTexts(message).join('\n');
}

function blocksFrom(stored: Record<string, unknown>): Block[] {
  const name = textOf(stored.toolName) ?? textOf(stored.name);
  switch (stored.type) {
    case 'text':
      return typeof stored.text === 'string' ? [{ kind: 'text', text: stored.text }] : [];
    case 'thinking':
      return typeof stored.thinking === 'string' ? [{ kind: 'thinking', text: stored.thinking }] : [];
    case 'toolCall':
    case 'tool_call':
    case 'toolUse':
    case 'tool_use':
    case 'functionCall':
      return [{ kind: 'tool-call', name, input: stored.arguments ?? stored.input }];
    case 'toolResult':
    case 'tool_result': {
      const texts = typeof stored.text === 'string' ? [stored.text] : storedTexts(stored);
      return (texts.length > 0 ? texts : ['']).map((text) => ({ kind: 'tool-result', name, text }));
    }
    default:
      return [{ kind: 'attachment', type: textOf(stored.type), mimeType: textOf(stored.mimeType) }];
  }
}

export function contentBlocks(message: HasContent): Block[] {
  return storedBlocks(message).flatMap(blocksFrom);
}

/** In a tool's own message all text is its result, and there is one even if it is empty. */
export function resultBlocks(message: HasContent & Readonly<{ toolName?: unknown }>): Block[] {
  const name = textOf(message.toolName);
  const blocks = contentBlocks(message).map(
    (block): Block =>
      block.kind === 'text' || block.kind === 'tool-result'
        ? { kind: 'tool-result', name: name ?? ('name' in block ? block.name : undefined), text: block.text }
        : block,
  );
  return blocks.some(({ kind }) => kind === 'tool-result')
    ? blocks
    : [{ kind: 'tool-result', name, text: '' }, ...blocks];
}
