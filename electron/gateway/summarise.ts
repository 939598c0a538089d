import { nextPiece, SUMMARY_SYSTEM_PROMPT, summaryRequest, summaryShare } from '../../shared/chat/compaction';
import { type PromptLine, promptLines, reworded, tokensOfLines } from '../../shared/models/prompt';
import { shortenedTo, textTokens } from '../../shared/models/tokens';
import type { Usage } from '../../shared/transcript/entry';
import { summaryItem } from '../../shared/transcript/history';
import { PromptRefused } from '../models/complete';
import { addedUsage } from '../models/usage';
import type { BudgetedModel } from './budgeted-model';

const MOST_REFUSALS = 8;
/** Eight windows' worth takes about twenty. More means that the model counts far more than we estimate. */
const MOST_CALLS = 64;

/** `rest` is what `text` does not cover, because of `failure`. */
export type Summary = Readonly<{ text: string; usage: Usage; rest: readonly PromptLine[]; failure?: unknown }>;

export function summaryLines(text: string | undefined): PromptLine[] {
  return text === undefined ? [] : promptLines([summaryItem(text)]);
}

/**
 * Each call is given the summary so far and the next piece. `freeShare` is the part of the window that the system
 * prompt leaves. It rejects only if no call was answered.
 */
export async function summarise(
  model: BudgetedModel,
  lines: readonly PromptLine[],
  instructions: string,
  freeShare: number,
): Promise<Summary> {
  let summary: Summary | undefined;
  let refusals = 0;
  for (let calls = 1; ; calls++) {
    const maxTokens = summaryShare(model.room * freeShare);
    const soFar = summaryLines(summary && shortenedTo(summary.text, maxTokens));
    const request = reworded({ role: 'user' }, summaryRequest(instructions, maxTokens));
    const fixed = textTokens(SUMMARY_SYSTEM_PROMPT) + tokensOfLines([...soFar, request]);
    const { piece, rest } = nextPiece(summary?.rest ?? lines, model.room, fixed);
    try {
      const { text, usage } = await model.ask({ system: SUMMARY_SYSTEM_PROMPT, lines: [...soFar, ...piece, request] });
      // A model that runs on must not fill the window again.
      summary = { text: shortenedTo(text, maxTokens), usage: summary ? addedUsage(summary.usage, usage) : usage, rest };
      if (rest.length === 0 || calls >= MOST_CALLS) return summary;
    } catch (failure) {
      if (failure instanceof PromptRefused && ++refusals < MOST_REFUSALS) continue;
      if (!summary) throw failure;
      return { ...summary, failure };
    }
  }
}
