import { noticeBlock } from '../../shared/chat/notices';
import { type ModelChoice, sessionModel } from '../../shared/config/models';
import { roughTokens } from '../../shared/context/breakdown';
import { ownCompactionPoint } from '../../shared/context/compaction-point';
import { modelWindow } from '../../shared/context/usage';
import { attempt, type Result, toFailure } from '../../shared/failure';
import { type SessionRow, sessionHandle } from '../../shared/sessions/row';
import { messageText, type TranscriptMessage, type Usage } from '../../shared/transcript/entry';
import { type HistoryItem, historyChars } from '../../shared/transcript/history';
import { amountOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { type Completion, complete } from '../models/complete';
import { buildSystemPrompt, type SystemPrompt } from '../models/system-prompt';
import { bookkeeping } from '../records/session-facts';
import { randomHex } from '../store/crypto';
import type { Transaction } from '../store/write-queue';
import { compact } from './compact';
import { append, currentRow, type LiveConversation, readHistory } from './conversation';
import type { Gateway } from './gateway';
import { heedStop, type StopRequest } from './stop';

const NO_TOKENS = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const NO_USAGE: Usage = { ...NO_TOKENS, totalTokens: 0, cost: { ...NO_TOKENS, total: 0 } };

type Call = Readonly<{ conversation: LiveConversation; model: ModelChoice; signal: AbortSignal }>;
type Answered = Completion & Readonly<{ report: SystemPrompt['report'] }>;

/** The history for this turn, compacted first if it nears the window. A failed compaction does not cost the turn. */
async function fittingHistory(
  { home, records, activity }: Gateway,
  call: Call,
  system: string,
): Promise<HistoryItem[]> {
  const { conversation, model, signal } = call;
  const { row } = conversation;
  const window = modelWindow(home.soundConfig, model);
  const history = readHistory(records, conversation, window);
  const lastCall =
    row.totalTokensFresh === false ? 0 : (amountOf(row.totalTokens) ?? 0) + (amountOf(row.outputTokens) ?? 0);
  const measured = lastCall > 0 && lastCall < 2 * window ? lastCall + roughTokens(history.at(-1)?.chars) : 0;
  const promptTokens = Math.max(measured, roughTokens(system.length + historyChars(history)));
  if (promptTokens <= ownCompactionPoint(home.soundConfig, window)) return history;
  try {
    if (await compact(records, conversation, { model, instructions: '', signal })) {
      activity.add('system', reason('turn.compacted'), conversation);
    }
  } catch (error) {
    if (!signal.aborted) activity.add('model-failed', toFailure(error).reason, conversation);
  }
  return readHistory(records, conversation, window);
}

async function ask(gateway: Gateway, call: Call, onText: (soFar: string) => void): Promise<Answered> {
  const { home, notices } = gateway;
  const { conversation, model, signal } = call;
  const config = home.soundConfig;
  const { text: system, report } = await buildSystemPrompt({
    config,
    agentId: conversation.agentId,
    homeDir: home.dir,
  });
  const history = (await fittingHistory(gateway, call, system)).map(({ message }) => message);

  const waiting = notices.waitingFor(conversation);
  const last = history.at(-1);
  if (last && waiting.length > 0) {
    history[history.length - 1] = {
      ...last,
      content: `${noticeBlock(waiting, home.clock.zone)}\n\n${messageText(last)}`,
    };
  }

  const { thinkingLevel } = conversation.row;
  const completion = await complete({ config, model, system, history, thinkingLevel, signal, onText });
  notices.remove(conversation, waiting);
  return { ...completion, report };
}

/** `cutOff` is what a stopped reply had said. It is kept to be read, and the model is not given it again. */
function assistantMessage(
  result: Result<Answered>,
  model: ModelChoice,
  timestamp: number,
  cutOff?: string,
): TranscriptMessage {
  const common = { role: 'assistant', provider: model.provider, model: model.id, timestamp };
  if (cutOff !== undefined)
    return {
      ...common,
      content: cutOff ? [{ type: 'text', text: cutOff }] : [],
      usage: NO_USAGE,
      stopReason: 'aborted',
    };
  if (!result.ok)
    return { ...common, content: [], usage: NO_USAGE, stopReason: 'error', errorMessage: result.error.message };
  const { text, api, usage, stopReason } = result.value;
  return { ...common, content: [{ type: 'text', text }], api, usage, stopReason };
}

function usageFields({ usage, report }: Answered, { conversation, model }: Call, generatedAt: number): SessionRow {
  const totalTokens = usage.input + usage.cacheRead + usage.cacheWrite;
  const { sessionId, key: sessionKey } = conversation;
  return {
    totalTokens,
    totalTokensFresh: true,
    estimatedTotalTokens: usage.estimated ? totalTokens : undefined,
    inputTokens: usage.input,
    outputTokens: usage.output,
    cacheRead: usage.cacheRead,
    cacheWrite: usage.cacheWrite,
    estimatedCostUsd: usage.cost.total,
    systemSent: true,
    systemPromptReport: { ...report, generatedAt, sessionId, sessionKey, provider: model.provider, model: model.id },
  };
}

/** The model's answer or its failure, and the transcript line that holds it. */
export type Answer = Result<Completion> & Readonly<{ entryId: string; stop?: StopRequest }>;

/** Asks the model about the conversation as it stands, and records the outcome there. No trouble with that costs the reply. */
export async function answer(gateway: Gateway, call: Call): Promise<Answer> {
  const { home, records, activity } = gateway;
  const { conversation, model } = call;
  const { key, store } = conversation;
  const startedAt = home.clock.nowMs();
  const handle = sessionHandle(conversation);
  let said = '';
  const result = await attempt(() =>
    ask(gateway, call, (soFar) => {
      said = soFar;
      gateway.turns.setText(handle, currentRow(conversation) ? soFar : null);
    }),
  );
  const stop = result.ok ? undefined : heedStop(call.signal);
  if (stop) activity.add('system', reason('turn.stopped'), conversation);
  else if (!result.ok) activity.add('model-failed', result.error.reason, conversation);

  const endedAt = home.clock.nowMs();
  const entry = { type: 'message', id: randomHex(4), message: assistantMessage(result, model, endedAt, stop && said) };
  let appended = false;
  const record = async (tx: Transaction): Promise<void> => {
    // The store may have become unreadable, and so have no row to update.
    await store.refresh();
    await append(tx, records, conversation, entry);
    appended = true;
    const row = currentRow(conversation);
    if (!row) return;
    const wasChanged = row.modelOverride !== conversation.row.modelOverride;
    const next = wasChanged ? sessionModel(home.soundConfig, conversation.agentId, row) : null;
    await store.touch(tx, key, {
      ...bookkeeping(home, store, row),
      ...(result.ok && usageFields(result.value, call, startedAt)),
      status: result.ok || stop ? 'done' : 'failed',
      abortedLastRun: !result.ok && call.signal.aborted,
      startedAt,
      endedAt,
      runtimeMs: endedAt - startedAt,
      modelProvider: model.provider,
      model: model.id,
      contextTokens: modelWindow(home.soundConfig, next ?? model),
    });
  };
  await home
    .write(record, { despiteConfig: true, only: key })
    .catch((error) => (appended ? home.report(error) : gateway.lateReplies.add({ conversation, entry }, error)));
  gateway.turns.end(handle);
  if (result.ok) activity.add('reply', reason('turn.answered', { model: model.ref }), conversation);
  return { ...result, entryId: entry.id, stop };
}
