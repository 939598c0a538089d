import type { Config } from '../config/schema';
import { roughTokens } from '../context/breakdown';
import { type HistoryItem, historyChars } from '../transcript/history';

const DEFAULT_KEEP_TOKENS = 20_000;

export type CompactionSplit = Readonly<{ summarise: readonly HistoryItem[]; keep: readonly HistoryItem[] }>;

/**
 * The recent turns stay word for word, cut at a user's message. At least half is summarised, so that compacting
 * always helps, and a message that still awaits its answer never is.
 */
export function splitForCompaction(config: Config, history: readonly HistoryItem[], window: number): CompactionSplit {
  const wanted = config.agents?.defaults?.compaction?.keepRecentTokens ?? DEFAULT_KEEP_TOKENS;
  let room = Math.min(wanted, window / 4, roughTokens(historyChars(history)) / 2);
  let cut = history.length;
  for (const [index, item] of [...history.entries()].reverse()) {
    room -= roughTokens(item.chars);
    const unanswered = index === history.length - 1 && item.message.role === 'user';
    if (room < 0 && !unanswered) break;
    if (item.message.role === 'user' && item.entryId) cut = index;
  }
  return { summarise: history.slice(0, cut), keep: history.slice(cut) };
}

export const SUMMARY_SYSTEM_PROMPT = 'You summarise a conversation so that it can go on from your summary alone.';

export function summaryRequest(instructions: string): string {
  const request =
    'Summarise the conversation so far. Keep names, facts, decisions, preferences and open questions, ' +
    'in the language that it was held in. Write only the summary.';
  return instructions ? `${request}\n${instructions}` : request;
}
