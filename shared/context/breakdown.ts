import type { TranscriptItem } from '../transcript/item';
import { amountOf, isRecord, textOf } from '../values';
import type { ContextUsage } from './usage';

export type PromptPart = Readonly<{ name: string; tokens: number; truncated: boolean; path?: string }>;

/** What fills the context, in tokens. All but `history` are characters ÷ 4 from the last run's report. */
export type ContextBreakdown = Readonly<{
  systemPrompt: number;
  files: readonly PromptPart[];
  tools: readonly PromptPart[];
  /** What is left of the context in use; null where that is unknown. */
  history: number | null;
}>;

export function roughTokens(chars: unknown): number {
  return Math.ceil((amountOf(chars) ?? 0) / 4);
}

/** Characters ÷ 4. Thinking is not sent to the model again. */
export function tokensOf(item: TranscriptItem): number {
  if (item.kind === 'oversized') return roughTokens(item.bytes);
  if (!('parts' in item)) return 0;
  const chars = item.parts.reduce(
    (sum, part) => sum + (part.kind === 'thinking' ? 0 : part.text.length + part.cutChars),
    0,
  );
  return roughTokens(chars + (item.kind === 'message' ? (item.header?.length ?? 0) : 0));
}

export function totalTokensOf(parts: readonly PromptPart[]): number {
  return parts.reduce((sum, part) => sum + part.tokens, 0);
}

function partsOf(list: unknown, sizeField: string): PromptPart[] {
  return (Array.isArray(list) ? list : [])
    .filter((item) => isRecord(item) && !item.missing)
    .map((item) => ({
      name: textOf(item.name) ?? '',
      tokens: roughTokens(item[sizeField]),
      truncated: !!item.truncated,
      path: textOf(item.path),
    }));
}

/** Reads a row's `systemPromptReport`. */
export function contextBreakdown(report: unknown, usage: ContextUsage | null): ContextBreakdown | null {
  if (!isRecord(report) || !isRecord(report.systemPrompt)) return null;
  const files = partsOf(report.injectedWorkspaceFiles, 'injectedChars');
  const tools = partsOf(isRecord(report.tools) && report.tools.entries, 'schemaChars');
  const wholePrompt = roughTokens(report.systemPrompt.chars);
  const usedTokens = usage && !usage.stale ? usage.used : null;
  const history = usedTokens === null ? null : Math.max(0, usedTokens - wholePrompt - totalTokensOf(tools));
  return { systemPrompt: Math.max(0, wholePrompt - totalTokensOf(files)), files, tools, history };
}
