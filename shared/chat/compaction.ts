import type { Config } from '../config/schema';
import { type PromptLine, reworded, tokensOfLines } from '../models/prompt';
import { openingWithin } from '../models/tokens';

const DEFAULT_KEEP_TOKENS = 20_000;
/** Each window's worth is a model call or two, and somebody is waiting for an answer. */
export const WINDOWS_SUMMARISED = 8;
/** The rest of the window is for the summary that is being written. */
const PIECE_SHARE = 3 / 4;
const LONGEST_SUMMARY_WORDS = 2000;

export type CompactionSplit = Readonly<{ summarise: readonly PromptLine[]; keep: readonly PromptLine[] }>;

/** Of the room that the system prompt leaves. The turns that are kept may take as much again. */
export function summaryShare(room: number): number {
  return room / 4;
}

/**
 * The recent turns stay word for word, cut at a user's message. At least half is summarised, so that compacting
 * always helps, and a message that still awaits its answer never is.
 */
export function splitForCompaction(config: Config, lines: readonly PromptLine[], room: number): CompactionSplit {
  const wanted = config.agents?.defaults?.compaction?.keepRecentTokens ?? DEFAULT_KEEP_TOKENS;
  let left = Math.min(wanted, summaryShare(room), tokensOfLines(lines) / 2);
  let cut = lines.length;
  for (const [index, line] of [...lines.entries()].reverse()) {
    left -= line.tokens;
    const unanswered = index === lines.length - 1 && line.role === 'user';
    if (left < 0 && !unanswered) break;
    if (line.role === 'user' && line.entryId) cut = index;
  }
  return { summarise: lines.slice(0, cut), keep: lines.slice(cut) };
}

export type Piece = Readonly<{ piece: readonly PromptLine[]; rest: readonly PromptLine[] }>;

/** The oldest lines that one call can summarise beside `usedTokens`. A line that is longer than that is parted. */
export function nextPiece(lines: readonly PromptLine[], room: number, usedTokens: number): Piece {
  const pieceTokens = Math.max(room * PIECE_SHARE - usedTokens, room / 8, 2);
  let tokens = 0;
  const end = lines.findIndex((line) => {
    tokens += line.tokens;
    return tokens > pieceTokens;
  });
  const [first] = lines;
  if (end < 0 || !first) return { piece: lines, rest: [] };
  if (end > 0) return { piece: lines.slice(0, end), rest: lines.slice(end) };
  const opening = openingWithin(first.text, pieceTokens);
  const remainder = opening === first.text ? [] : [reworded(first, first.text.slice(opening.length))];
  return { piece: [reworded(first, opening)], rest: [...remainder, ...lines.slice(1)] };
}

export const SUMMARY_SYSTEM_PROMPT = 'You summarise a conversation so that it can go on from your summary alone.';

export function summaryRequest(instructions: string, maxTokens: number): string {
  const words = Math.min(Math.ceil(maxTokens / 2), LONGEST_SUMMARY_WORDS);
  const request =
    `Summarise the conversation so far, in at most ${words} words. Keep names, facts, decisions, preferences and ` +
    'open questions, in the language that it was held in. Write only the summary.';
  return instructions ? `${request}\n${openingWithin(instructions, maxTokens / 2)}` : request;
}
