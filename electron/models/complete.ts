import type { ModelChoice } from '../../shared/config/models';
import { providerEndpoint } from '../../shared/config/providers';
import type { Config } from '../../shared/config/schema';
import { effortOf } from '../../shared/config/thinking';
import { Failure } from '../../shared/failure';
import { errorDetail } from '../../shared/redact';
import { DAY_MS, SECOND_MS } from '../../shared/time/units';
import type { TokenCounts, TranscriptMessage, Usage } from '../../shared/transcript/entry';
import { amountOf, isRecord, own } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { promptTurns } from './prompt';
import { type LanguageModel, languageModel } from './providers';
import { thinkingOptions } from './thinking';
import { estimateTokens, pricedUsage } from './usage';

export { preloadModels } from './providers';

const DEFAULT_TIMEOUT_SECONDS = 600;
/** A timer set further ahead than about 24 days fires at once. */
const MAX_TIMEOUT_MS = 24 * DAY_MS;

export type CompletionRequest = Readonly<{
  config: Config;
  model: ModelChoice;
  system: string;
  history: readonly TranscriptMessage[];
  /** As a row holds it. */
  thinkingLevel?: unknown;
  signal?: AbortSignal;
  onText?(soFar: string): void;
}>;

export type Completion = Readonly<{ text: string; api: string; usage: Usage; stopReason: 'stop' | 'length' }>;

type Answer = Readonly<{ text: string; cutShort: boolean; tokens: TokenCounts; chargedUsd: number | undefined }>;
type CallOptions = Parameters<LanguageModel['doStream']>[0];

// The SDK's model interface is called directly: `streamText` would validate the whole history again on every turn.
async function streamAnswer(
  model: LanguageModel,
  options: CallOptions,
  onText: CompletionRequest['onText'],
): Promise<Answer> {
  const reader = (await model.doStream(options)).stream.getReader();
  let text = '';
  let answer: Answer | undefined;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const part = next.value;
    if (part.type === 'error') throw part.error;
    if (part.type === 'text-delta') {
      text += part.delta;
      onText?.(text);
    }
    if (part.type === 'finish' && part.finishReason.raw !== undefined) {
      const { inputTokens: input, outputTokens: output, raw } = part.usage;
      const tokens = {
        input: amountOf(input.noCache) ?? 0,
        output: amountOf(output.total) ?? 0,
        cacheRead: amountOf(input.cacheRead) ?? 0,
        cacheWrite: amountOf(input.cacheWrite) ?? 0,
      };
      answer = { text, tokens, cutShort: part.finishReason.unified === 'length', chargedUsd: amountOf(raw?.cost) };
    }
  }
  if (!answer) throw new Error('the stream ended before the reply did');
  return answer;
}

function explain(error: unknown, model: string, apiKey: string | undefined): Reason {
  const status = isRecord(error) ? amountOf(error.statusCode) : undefined;
  const detail = errorDetail(error, [apiKey]);
  if (status === undefined || status < 400) return reason('models.broken', { model, detail });
  // These answers tend to quote a part of the key, which no search for the whole would find.
  if (status === 401) return reason('models.keyRefused', { model, status });
  return reason(status === 429 ? 'models.rateLimited' : 'models.httpError', { model, status, detail });
}

/** One model call, never retried. Whatever goes wrong is a `Failure('model-failed')`. */
export async function complete(request: CompletionRequest): Promise<Completion> {
  const { config, model, system, signal } = request;
  const failed = (why: Reason): Failure => new Failure('model-failed', why);
  const provider = own(config.models?.providers, model.provider);
  if (!provider) throw failed(reason('models.noProvider', { model: model.ref }));
  const endpoint = providerEndpoint(model.provider, provider);
  if ('problem' in endpoint) throw failed(endpoint.problem);

  const listed = provider.models?.find(({ id }) => id === model.id);
  const turns = promptTurns(request.history);
  const prompt: CallOptions['prompt'] = turns.map(({ role, text }) => ({ role, content: [{ type: 'text', text }] }));
  if (system.trim()) prompt.unshift({ role: 'system', content: system });

  const seconds = config.agents?.defaults?.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  const call = new AbortController();
  const abort = (): void => call.abort();
  const timer = setTimeout(abort, Math.min(seconds * SECOND_MS, MAX_TIMEOUT_MS));
  signal?.addEventListener('abort', abort);
  let answer: Answer;
  try {
    signal?.throwIfAborted();
    const providerOptions = thinkingOptions(endpoint.api, model.id, effortOf(config, model, request.thinkingLevel));
    const options = { prompt, maxOutputTokens: listed?.maxTokens, abortSignal: call.signal, providerOptions };
    answer = await streamAnswer(await languageModel(endpoint, model.id), options, request.onText);
  } catch (error) {
    if (signal?.aborted) throw failed(reason('models.stopped', { model: model.ref }));
    if (call.signal.aborted) throw failed(reason('models.timedOut', { model: model.ref, seconds }));
    abort();
    throw failed(explain(error, model.ref, endpoint.apiKey));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }

  const { text, tokens, cutShort, chargedUsd } = answer;
  if (!text.trim()) throw failed(reason('models.empty', { model: model.ref }));
  const completion = { text, api: endpoint.api, stopReason: cutShort ? 'length' : 'stop' } as const;
  if (tokens.input + tokens.cacheRead + tokens.cacheWrite > 0) {
    return { ...completion, usage: pricedUsage(tokens, listed?.cost, chargedUsd) };
  }
  const input = await estimateTokens([system, ...turns.map((turn) => turn.text)].join('\n'));
  const estimate = { input, output: await estimateTokens(text), cacheRead: 0, cacheWrite: 0 };
  return { ...completion, usage: { ...pricedUsage(estimate, listed?.cost), estimated: true } };
}
