import { type PromptLine, reworded, tokensOfLines } from './prompt';
import { evenShare, shortenedTo } from './tokens';

/** A reply needs some room, however little compaction has left. */
const PROMPT_SHARE = 0.95;
const OPENING_SHARE = 1 / 8;
const NOTICE_SHARE = 1 / 8;

export type FittedLines = Readonly<{
  lines: readonly PromptLine[];
  /** How many of the oldest found no room. */
  leftOut: number;
  /** The message that is being answered is too long by itself, and goes alone. */
  isOver: boolean;
}>;

/** A message that could never fit would fail every later turn, so its opening stands in. */
export function withoutOversized(lines: readonly PromptLine[], room: number): PromptLine[] {
  return lines.map((line) =>
    line.tokens > room ? reworded(line, shortenedTo(line.text, room * OPENING_SHARE)) : line,
  );
}

/** The waiting notices go before the message. They share their room, so that a long one does not crowd out the others. */
export function withNotices(message: PromptLine, notices: readonly string[], room: number): PromptLine {
  if (notices.length === 0) return message;
  const share = evenShare(notices, room * NOTICE_SHARE);
  return reworded(message, `${notices.map((notice) => shortenedTo(notice, share)).join('\n')}\n\n${message.text}`);
}

/** The room for a prompt's lines, beside a system prompt of this size. */
export function roomForLines(room: number, systemTokens: number): number {
  return room * PROMPT_SHARE - systemTokens;
}

/**
 * The newest lines that fit, and the summary where it does too. The last line is never cut: the model takes it whole,
 * or its sender is told.
 */
export function fitLines(lines: readonly PromptLine[], room: number): FittedLines {
  const last = lines.slice(-1);
  let left = room - tokensOfLines(last);
  const isOver = left < 0;
  const summary = lines.slice(0, -1).filter((line, index) => index === 0 && !line.entryId && line.tokens <= left);
  left -= tokensOfLines(summary);
  let from = lines.length - last.length;
  for (const line of lines.slice(summary.length, -1).toReversed()) {
    left -= line.tokens;
    if (left < 0) break;
    from--;
  }
  return { lines: [...summary, ...lines.slice(from)], leftOut: from - summary.length, isOver };
}
