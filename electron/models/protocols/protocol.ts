import type { Endpoint } from '../../../shared/config/providers';
import type { Effort } from '../../../shared/config/thinking';
import type { PromptTurn } from '../../../shared/models/prompt';
import type { TokenCounts } from '../../../shared/transcript/entry';
import { isRecord } from '../../../shared/values';

/** One event of a stream, or the whole answer of a server that ignored `stream`. */
export type Frame = Record<string, unknown>;

export type Question = Readonly<{
  endpoint: Endpoint;
  modelId: string;
  system: string;
  turns: readonly PromptTurn[];
  /** The model's own limit on a reply, where one is known. */
  maxTokens: number | undefined;
  /** What the window leaves for the reply, or the most that the server takes. */
  roomTokens: number;
  effort: Effort | undefined;
  /** The next call will begin with this prompt, so it is worth caching. */
  continues: boolean;
  /** The context that Ollama is to load the model with. */
  loadTokens: number | undefined;
}>;

/** What one frame adds to the reply. A stream in which none has `end` may have been cut off. */
export type Progress = Readonly<{
  text?: string;
  thinking?: string;
  tokens?: Partial<TokenCounts>;
  chargedUsd?: number;
  end?: 'stop' | 'length';
}>;

/** Compatible servers leave out fields and add kinds of event, so `read` takes what is there and refuses nothing. */
export type Protocol = Readonly<{
  path: string;
  headers?: Readonly<Record<string, string>>;
  /** It streams one JSON object to a line, and not server-sent events. */
  streamsLines?: true;
  body(question: Question): object;
  read(frame: Frame): Progress;
}>;

export function recordOf(value: unknown): Frame {
  return isRecord(value) ? value : {};
}

export function recordsOf(value: unknown): Frame[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function plainMessages({ system, turns }: Question): object[] {
  const messages = turns.map(({ role, text }) => ({ role, content: text }));
  return system.trim() ? [{ role: 'system', content: system }, ...messages] : messages;
}

/** With no limit of its own, a reply is left to the server's. */
export function optionalLimit({ maxTokens, roomTokens }: Question): number | undefined {
  return maxTokens && Math.floor(Math.min(maxTokens, roomTokens));
}
