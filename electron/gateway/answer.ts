import { distinctModels, type ModelChoice, sessionModel } from '../../shared/config/models';
import { windowFields } from '../../shared/context/window';
import { attempt, type Result } from '../../shared/failure';
import { type SessionRow, sessionHandle } from '../../shared/sessions/row';
import type { TranscriptMessage } from '../../shared/transcript/entry';
import { promptTokensOf } from '../../shared/usage/prices';
import { reason } from '../../shared/words';
import type { Completion } from '../models/complete';
import { NO_TOKENS, pricedUsage } from '../models/usage';
import { bookkeeping } from '../records/session-facts';
import { randomHex } from '../store/crypto';
import type { Transaction } from '../store/write-queue';
import { type Answered, ask } from './ask';
import { knownWindow } from './budgeted-model';
import { append, currentRow, type LiveConversation } from './conversation';
import type { Gateway } from './gateway';
import { heedStop, type StopRequest } from './stop';

const NO_USAGE = pricedUsage(NO_TOKENS);

type Call = Readonly<{
  conversation: LiveConversation;
  model: ModelChoice;
  /** Asked in turn when `model` does not answer. The session keeps its model. */
  fallbacks: readonly ModelChoice[];
  signal: AbortSignal;
}>;

/** Where none answers, the failure is the first model's, since that is the one to put right. */
async function firstAnswer(gateway: Gateway, call: Call, onText: (soFar: string) => void): Promise<Result<Answered>> {
  const { conversation, model, fallbacks, signal } = call;
  const tried = (choice: ModelChoice): Promise<Result<Answered>> =>
    attempt(() => ask(gateway, conversation, choice, { signal, onText }));
  const first = await tried(model);
  let last = first;
  for (const fallback of distinctModels([model, ...fallbacks]).slice(1)) {
    if (last.ok || last.error.code !== 'model-failed' || signal.aborted) break;
    const why = reason('turn.fellBack', { why: last.error.reason, model: fallback.ref });
    gateway.activity.add('model-failed', why, conversation);
    onText('');
    last = await tried(fallback);
  }
  if (last.ok) return last;
  if (last !== first && !signal.aborted) gateway.activity.add('model-failed', last.error.reason, conversation);
  return first;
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
  const { text, thinking, api, usage, stopReason } = result.value;
  const content = [...(thinking ? [{ type: 'thinking', thinking }] : []), { type: 'text', text }];
  return { ...common, content, api, usage, stopReason };
}

function contextFields({ usage, isPartial, model, scale }: Answered, call: Call): SessionRow {
  const isFallback = model.ref !== call.model.ref;
  // What a fallback had room for is no measure of the context.
  if (isFallback && isPartial) return {};
  const totalTokens = promptTokensOf(usage);
  return {
    totalTokens,
    totalTokensFresh: true,
    estimatedTotalTokens: usage.estimated ? totalTokens : undefined,
    ...(!isFallback && { tokenScale: scale > 1 ? scale : undefined }),
  };
}

function usageFields(
  { usage, report, model }: Answered,
  conversation: LiveConversation,
  generatedAt: number,
): SessionRow {
  const { sessionId, key: sessionKey } = conversation;
  return {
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
  const { conversation } = call;
  const { key, store } = conversation;
  const startedAt = home.clock.nowMs();
  const handle = sessionHandle(conversation);
  let said = '';
  const result = await firstAnswer(gateway, call, (soFar) => {
    said = soFar;
    gateway.turns.setText(handle, currentRow(conversation) ? soFar : null);
  });
  const model = result.ok ? result.value.model : call.model;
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
      ...(result.ok && contextFields(result.value, call)),
      ...(result.ok && usageFields(result.value, conversation, startedAt)),
      status: result.ok || stop ? 'done' : 'failed',
      abortedLastRun: !result.ok && call.signal.aborted,
      startedAt,
      endedAt,
      runtimeMs: endedAt - startedAt,
      // These say whose window the row holds. The transcript names a fallback that answered.
      modelProvider: call.model.provider,
      model: call.model.id,
      ...windowFields(knownWindow(gateway, next ?? call.model, row)),
    });
  };
  await home
    .write(record, { despiteConfig: true, only: key })
    .catch((error) => (appended ? home.report(error) : gateway.lateReplies.add({ conversation, entry }, error)));
  gateway.turns.end(handle);
  if (result.ok) activity.add('reply', reason('turn.answered', { model: model.ref }), conversation);
  return { ...result, entryId: entry.id, stop };
}
