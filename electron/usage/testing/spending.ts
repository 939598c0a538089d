import type { Backend, Input } from '../../../shared/api';
import type { TranscriptEntry } from '../../../shared/transcript/entry';

type Call = Readonly<{ id?: string; input?: number; cost?: number; model?: string; stopReason?: string }>;

let lastId = 0;

function message(atMs: number, id: string | undefined, fields: object): TranscriptEntry {
  const timestamp = new Date(atMs).toISOString();
  return {
    type: 'message',
    id: id ?? `e${++lastId}`,
    parentId: null,
    timestamp,
    message: { ...fields, timestamp: atMs },
  };
}

export function asked(atMs: number, content: string, fields: object = {}): TranscriptEntry {
  return message(atMs, undefined, { role: 'user', content, ...fields });
}

/** A model call, with its fields in the order in which OpenClaw writes them. By default it took 100 tokens and $1. */
export function called(
  atMs: number,
  { id, input = 100, cost = 1, model = 'small', stopReason = 'stop' }: Call = {},
): TranscriptEntry {
  const none = { output: 0, cacheRead: 0, cacheWrite: 0 };
  const usage = { input, ...none, totalTokens: input, cost: { input: cost, ...none, total: cost } };
  const origin = { api: 'openai-completions', provider: 'mock', model };
  return message(atMs, id, {
    role: 'assistant',
    content: [{ type: 'text', text: 'Noted.' }],
    ...origin,
    usage,
    stopReason,
  });
}

export function linesOf(entries: readonly object[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
}

/** Each group's tokens, by its id. */
export async function tokensBy(backend: Backend, query: Input<'usage.report'>): Promise<Record<string, number>> {
  const { groups } = await backend.call('usage.report', query);
  return Object.fromEntries(groups.map(({ id, totalTokens }) => [id, totalTokens]));
}
