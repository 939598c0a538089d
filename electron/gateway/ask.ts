import { type Notice, noticeBlock } from '../../shared/chat/notices';
import { type ModelChoice, sessionModel } from '../../shared/config/models';
import { isPastCompactionPoint } from '../../shared/context/compaction-point';
import { Failure, toFailure } from '../../shared/failure';
import { fitLines, roomForLines, withNotices, withoutOversized } from '../../shared/models/fit';
import { type PromptLine, tokensOfLines } from '../../shared/models/prompt';
import { textTokens } from '../../shared/models/tokens';
import { amountOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { type Completion, PromptRefused } from '../models/complete';
import type { SystemPrompt } from '../models/system-prompt';
import { BudgetedModel } from './budgeted-model';
import { compact } from './compact';
import { currentRow, type LiveConversation, readLines } from './conversation';
import type { Gateway } from './gateway';

/** After this many the message goes alone, so that the last refusal is about it and nothing else. */
const MOST_REFUSALS = 6;
/** Below this, it is the window that is too small and not the message that is too long. */
const SHORT_MESSAGE_TOKENS = 32;

/** `isPartial`: the model had no room for some of the history. */
export type Answered = Completion &
  Readonly<{ model: ModelChoice; report: SystemPrompt['report']; scale: number; isPartial: boolean }>;

/** The history, with the waiting notices before the message that is being answered. */
function withWaiting(
  { home }: Gateway,
  history: readonly PromptLine[],
  waiting: readonly Notice[],
  room: number,
): PromptLine[] {
  const last = history.at(-1);
  if (!last) return [];
  const blocks = waiting.map((notice) => noticeBlock([notice], home.clock.zone));
  return [...withoutOversized(history.slice(0, -1), room), withNotices(last, blocks, room)];
}

/** By the model's own count at the last call, or by our estimate, whichever is more. */
function isDueForCompaction(
  { home }: Gateway,
  conversation: LiveConversation,
  { budget: { window, scale } }: BudgetedModel,
  systemTokens: number,
  lines: readonly PromptLine[],
): boolean {
  const row = currentRow(conversation) ?? conversation.row;
  const isCounted = row.totalTokensFresh !== false && row.estimatedTotalTokens !== row.totalTokens;
  const lastCall = isCounted ? (amountOf(row.totalTokens) ?? 0) + (amountOf(row.outputTokens) ?? 0) : 0;
  const measured = lastCall < 2 * window.tokens ? lastCall + tokensOfLines(lines.slice(-1)) * scale : 0;
  const estimated = (systemTokens + tokensOfLines(lines)) * scale;
  return isPastCompactionPoint(home.soundConfig, window.tokens, systemTokens * scale, Math.max(measured, estimated));
}

/** A compaction that fails does not cost the turn. */
async function tryCompacting(gateway: Gateway, conversation: LiveConversation, model: BudgetedModel): Promise<boolean> {
  try {
    if (await compact(gateway, conversation, model))
      gateway.activity.add('system', reason('turn.compacted'), conversation);
    return true;
  } catch (error) {
    if (!model.signal.aborted) gateway.activity.add('model-failed', toFailure(error).reason, conversation);
    return false;
  }
}

function tooLong({ records }: Gateway, model: ModelChoice, asked: readonly PromptLine[]): Failure {
  const code = tokensOfLines(asked) > SHORT_MESSAGE_TOKENS ? 'models.messageTooLong' : 'models.windowTooSmall';
  return new Failure('model-failed', reason(code, { model: model.ref, window: records.windows.of(model) ?? null }));
}

/** One model's answer to the conversation as it stands, which is compacted and cut until the model takes it. */
export async function ask(
  gateway: Gateway,
  conversation: LiveConversation,
  choice: ModelChoice,
  { signal, onText }: Readonly<{ signal: AbortSignal; onText(soFar: string): void }>,
): Promise<Answered> {
  const { home, records, notices, activity } = gateway;
  const model = await BudgetedModel.open(gateway, choice, conversation.row, signal);
  // A stand-in with a small window must not cost the session's own model its memory.
  let mayCompact = choice.ref === sessionModel(home.soundConfig, conversation.agentId, conversation.row)?.ref;
  let isCompacted = false;
  for (let refusals = 0; ; ) {
    const { text: system, report } = await model.systemPrompt(conversation.agentId);
    const systemTokens = textTokens(system);
    const waiting = notices.waitingFor(conversation);
    const history = readLines(records, conversation, model.room);
    const all = withWaiting(gateway, history, waiting, model.room);
    const fitted = fitLines(all, roomForLines(model.room, systemTokens));
    const isAlone = fitted.isOver || refusals >= MOST_REFUSALS;
    if (!isAlone && mayCompact && !isCompacted && isDueForCompaction(gateway, conversation, model, systemTokens, all)) {
      mayCompact = await tryCompacting(gateway, conversation, model);
      isCompacted = true;
      continue;
    }

    const lines = isAlone ? history.slice(-1) : fitted.lines;
    try {
      const completion = await model.ask({ system, lines, isTurn: true, onText });
      const isPartial = lines.length < all.length;
      if (isPartial) activity.add('system', reason('turn.leftOut'), conversation);
      if (!isAlone) notices.remove(conversation, waiting);
      return { ...completion, model: choice, report, scale: model.measuredScale, isPartial };
    } catch (error) {
      if (!(error instanceof PromptRefused)) throw error;
      if (isAlone) throw tooLong(gateway, choice, lines);
      refusals++;
      isCompacted = false;
    }
  }
}
