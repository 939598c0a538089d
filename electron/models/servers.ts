import { isHosted } from '../../shared/config/built-in-providers';
import type { Environment } from '../../shared/config/expand';
import type { ModelChoice } from '../../shared/config/models';
import {
  type Endpoint,
  idOnTheWire,
  listedModel,
  modelEndpoint,
  providerSettings,
} from '../../shared/config/providers';
import type { Config } from '../../shared/config/schema';
import { Failure } from '../../shared/failure';
import { HOUR_MS, MINUTE_MS } from '../../shared/time/units';
import type { Prices } from '../../shared/usage/prices';
import { amountOf, isRecord, own } from '../../shared/values';
import { type CompletionRequest, withinTime } from './complete';
import { askServer, type ServerFacts } from './discover';

const DEFAULT_TIMEOUT_SECONDS = 600;
/** A server of the operator's own may be started again with another window at any time. */
const BELIEVED_MS = { own: MINUTE_MS, hosted: 6 * HOUR_MS };
const ANTHROPIC_CACHE = { read: 0.1, write: 1.25 };

/** All that a call needs besides its prompt. `window` and `longestReply` are what the server has said, if anything. */
export type ReachedModel = Pick<
  CompletionRequest,
  'model' | 'modelId' | 'endpoint' | 'maxTokens' | 'loadTokens' | 'prices' | 'timeoutSeconds'
> &
  Readonly<{ window: number | undefined; longestReply: number | undefined; mayCache: boolean }>;

/** Anthropic's cache costs a fixed share of the input price, which is all that the provider's form asks for. */
function withCachePrices({ api }: Endpoint, prices: Prices = {}): Prices {
  if (api !== 'anthropic-messages' || !prices.input) return prices;
  return {
    cacheRead: prices.input * ANTHROPIC_CACHE.read,
    cacheWrite: prices.input * ANTHROPIC_CACHE.write,
    ...prices,
  };
}

function configured(
  config: Config,
  env: Environment,
  { ref, provider, id }: ModelChoice,
): Omit<ReachedModel, 'window' | 'longestReply'> {
  const endpoint = modelEndpoint(config, env, provider, id);
  if ('problem' in endpoint) throw new Failure('model-failed', endpoint.problem);
  const [shared, listed] = [providerSettings(config, provider), listedModel(config, provider, id)];
  const chosen = own(config.agents?.defaults?.models, ref)?.params;
  const params = { ...shared?.params, ...listed?.params, ...(isRecord(chosen) && chosen) };
  const loadTokens = amountOf(params.num_ctx) || (listed?.contextTokens ?? shared?.contextTokens);
  return {
    model: ref,
    modelId: idOnTheWire(provider, id),
    endpoint,
    maxTokens: listed?.maxTokens ?? shared?.maxTokens,
    loadTokens: endpoint.api === 'ollama' ? loadTokens : undefined,
    prices: withCachePrices(endpoint, listed?.cost),
    timeoutSeconds: shared?.timeoutSeconds ?? config.agents?.defaults?.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
    mayCache: params.cacheRetention !== 'none',
  };
}

type Answer = Readonly<{ question: string; facts: ServerFacts; untilMs: number }>;

/** Finds a model in the config, and asks its server about it now and then. */
export class ModelServers {
  private readonly answers = new Map<string, Answer>();

  constructor(private readonly nowMs: () => number) {}

  async reach(config: Config, env: Environment, choice: ModelChoice, signal: AbortSignal): Promise<ReachedModel> {
    const model = configured(config, env, choice);
    const question = JSON.stringify([model.endpoint, model.loadTokens]);
    let answer = this.answers.get(choice.ref);
    if (answer?.question !== question || answer.untilMs <= this.nowMs()) {
      const facts = await withinTime({ ...model, signal }, (limited) =>
        askServer(model.endpoint, model.modelId, model.loadTokens, limited),
      );
      const isLasting = facts.isAnswer && isHosted(model.endpoint.baseUrl);
      answer = { question, facts, untilMs: this.nowMs() + BELIEVED_MS[isLasting ? 'hosted' : 'own'] };
      this.answers.set(choice.ref, answer);
    }
    const { endpoint, window, maxTokens } = answer.facts;
    return { ...model, endpoint, window, longestReply: maxTokens, maxTokens: model.maxTokens ?? maxTokens };
  }

  /** The next call asks again. */
  doubt({ ref }: ModelChoice): void {
    this.answers.delete(ref);
  }
}

/** Loads the network library, so that the first turn does not wait for it. */
export async function preloadModels(): Promise<void> {
  await import('../net/outside');
}
