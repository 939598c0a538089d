import { WordedError } from '../../shared/causes';
import { Failure } from '../../shared/failure';
import type { Overflow } from '../../shared/models/overflow';
import { partThinking } from '../../shared/models/thinking-tags';
import { DAY_MS, SECOND_MS } from '../../shared/time/units';
import type { TokenCounts, Usage } from '../../shared/transcript/entry';
import { type Prices, promptTokensOf } from '../../shared/usage/prices';
import { type Reason, reason } from '../../shared/words';
import { backoffMs, isBusyOrDown, pause } from '../net/retry';
import type { Progress, Question } from './protocols/protocol';
import { explain, framesOf, PROTOCOLS, request, ServerRefusal } from './request';
import { estimateTokens, NO_TOKENS, pricedUsage } from './usage';

const ATTEMPTS = 3;
/** Somebody is waiting, and a fallback may answer sooner. */
const LONGEST_WAIT_MS = 20 * SECOND_MS;
/** A timer set further ahead than about 24 days fires at once. */
const MAX_TIMEOUT_MS = 24 * DAY_MS;

export type CompletionRequest = Question &
  Readonly<{
    /** `provider/id` */
    model: string;
    prices: Prices;
    timeoutSeconds: number;
    signal: AbortSignal;
    onText?(soFar: string): void;
  }>;

export type Completion = Readonly<{
  text: string;
  thinking: string;
  api: string;
  usage: Usage;
  stopReason: 'stop' | 'length';
}>;

/** The prompt does not fit the model's window. */
export class PromptRefused extends Failure {
  constructor(
    why: Reason,
    readonly overflow: Overflow,
  ) {
    super('model-failed', why);
  }
}

type Reply = { text: string; thinking: string; tokens: TokenCounts; chargedUsd?: number; end?: Progress['end'] };

async function streamReply(question: CompletionRequest, signal: AbortSignal): Promise<Reply> {
  const protocol = PROTOCOLS[question.endpoint.api];
  const response = await request(question.endpoint, protocol.path, signal, protocol.body(question));
  const reply: Reply = { text: '', thinking: '', tokens: NO_TOKENS };
  for await (const frame of framesOf(response, protocol)) {
    const {
      text = '',
      thinking = '',
      tokens = {},
      chargedUsd,
      end,
    }: Progress = frame ? protocol.read(frame) : { end: 'stop' };
    const counted = Object.entries(tokens).filter(([, count]) => count !== undefined);
    reply.tokens = { ...reply.tokens, ...Object.fromEntries(counted) };
    reply.text += text;
    reply.thinking += thinking;
    reply.chargedUsd = chargedUsd ?? reply.chargedUsd;
    reply.end ??= end;
    if (text) question.onText?.(partThinking(reply.text).text);
  }
  if (!reply.end) throw new WordedError(reason('cause.endedEarly'));
  return reply;
}

/** Nothing, where another attempt is of no use. */
function waitBeforeRetry(error: unknown, attempt: number): number | undefined {
  if (!(error instanceof ServerRefusal) || attempt === ATTEMPTS) return undefined;
  const { status, overflow, retryAfterMs = 0 } = error;
  const mayPass = isBusyOrDown(status) && !overflow;
  return mayPass && retryAfterMs <= LONGEST_WAIT_MS ? Math.max(retryAfterMs, backoffMs(attempt)) : undefined;
}

async function replyWithRetries(question: CompletionRequest, signal: AbortSignal): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await streamReply(question, signal);
    } catch (error) {
      const waitMs = waitBeforeRetry(error, attempt);
      if (waitMs === undefined) throw error;
      question.onText?.('');
      await pause(waitMs, signal);
    }
  }
}

async function usageOf({ system, turns, prices }: CompletionRequest, reply: Reply): Promise<Usage> {
  const { tokens, chargedUsd } = reply;
  if (promptTokensOf(tokens) > 0) return pricedUsage(tokens, prices, chargedUsd);
  const input = await estimateTokens([system, ...turns.map(({ text }) => text)].join('\n'));
  const output = await estimateTokens(reply.thinking + reply.text);
  return { ...pricedUsage({ ...NO_TOKENS, input, output }, prices), estimated: true };
}

/** Runs work on a model's server within its time limit. Whatever goes wrong is a `Failure('model-failed')`. */
export async function withinTime<Value>(
  {
    model,
    endpoint,
    timeoutSeconds: seconds,
    signal,
  }: Pick<CompletionRequest, 'model' | 'endpoint' | 'timeoutSeconds' | 'signal'>,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const call = new AbortController();
  const abort = (): void => call.abort();
  const timer = setTimeout(abort, Math.min(seconds * SECOND_MS, MAX_TIMEOUT_MS));
  signal.addEventListener('abort', abort);
  try {
    signal.throwIfAborted();
    return await work(call.signal);
  } catch (error) {
    if (signal.aborted) throw new Failure('model-failed', reason('models.stopped', { model }));
    if (call.signal.aborted) throw new Failure('model-failed', reason('models.timedOut', { model, seconds }));
    abort();
    const why = explain(error, model, endpoint);
    const overflow = error instanceof ServerRefusal && error.overflow;
    throw overflow ? new PromptRefused(why, overflow) : new Failure('model-failed', why);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}

/** One answer, asked for up to three times after a 429 or a 5xx. */
export async function complete(question: CompletionRequest): Promise<Completion> {
  const { model, endpoint } = question;
  const reply = await withinTime(question, (signal) => replyWithRetries(question, signal));
  const { text, thinking: tagged } = partThinking(reply.text);
  const thinking = (reply.thinking + tagged).trim();
  if (!text.trim())
    throw new Failure('model-failed', reason(thinking ? 'models.onlyThought' : 'models.empty', { model }));
  return { text, thinking, api: endpoint.api, usage: await usageOf(question, reply), stopReason: reply.end ?? 'stop' };
}
