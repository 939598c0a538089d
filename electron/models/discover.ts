import type { ServerModel } from '../../shared/api/setup';
import { isHosted } from '../../shared/config/built-in-providers';
import { apiRoot, type Endpoint } from '../../shared/config/providers';
import { SECOND_MS } from '../../shared/time/units';
import { amountOf, textOf } from '../../shared/values';
import { isBusyOrDown } from '../net/retry';
import { errorCode } from '../store/files';
import { withinTime } from './complete';
import { NEVER_FORGET } from './protocols/ollama';
import { type Frame, recordOf, recordsOf } from './protocols/protocol';
import { request, ServerRefusal } from './request';

/** A turn waits no longer than this for an answer that it can do without. */
const ASKING_MS = { own: 3 * SECOND_MS, hosted: 10 * SECOND_MS };
const LISTING_SECONDS = 20;
/** OpenAI lists every model, also those that cannot chat. */
const NOT_FOR_CHAT = /embed|whisper|\btts\b|dall-e|moderation|transcribe|realtime|^(gpt-image|sora)/;

/** `endpoint` is the one to call, which for Ollama is always its own protocol. `isAnswer`: the server knew the question. */
export type ServerFacts = Readonly<{ endpoint: Endpoint; window?: number; maxTokens?: number; isAnswer: boolean }>;

async function json(endpoint: Endpoint, path: string, signal: AbortSignal): Promise<Frame> {
  return recordOf(await (await request(endpoint, path, signal)).json());
}

/** OpenRouter gives USD for one token as text, and -1 where it varies. */
function pricePerMillion(perToken: unknown): number | null {
  const price = typeof perToken === 'string' ? amountOf(Number(perToken)) : undefined;
  return price === undefined ? null : Number((price * 1e6).toPrecision(6));
}

/** The window is under the name that llama.cpp, Anthropic, vLLM, OpenRouter and Moonshot, or Groq gives it. */
function serverModel(entry: Frame): ServerModel & Pick<ServerFacts, 'maxTokens'> {
  const { meta, max_input_tokens, max_model_len, context_length, context_window, pricing } = entry;
  const id = textOf(entry.id ?? entry.name) ?? '';
  const windows = [recordOf(meta).n_ctx, max_input_tokens, max_model_len, context_length, context_window];
  return {
    id,
    name: textOf(entry.display_name ?? entry.name) ?? id,
    contextWindow: windows.map(amountOf).find(Boolean) ?? null,
    inputPrice: pricePerMillion(recordOf(pricing).prompt),
    outputPrice: pricePerMillion(recordOf(pricing).completion),
    maxTokens: (amountOf(max_input_tokens) && amountOf(entry.max_tokens)) || undefined,
  };
}

async function entriesOf(endpoint: Endpoint, signal: AbortSignal): Promise<Frame[]> {
  const path = { 'openai-completions': '/models', 'anthropic-messages': '/models?limit=1000', ollama: '/api/tags' };
  const { data, models } = await json(endpoint, path[endpoint.api], signal);
  return recordsOf(data ?? models);
}

export async function listModels(endpoint: Endpoint): Promise<ServerModel[]> {
  const limits = {
    model: new URL(endpoint.baseUrl).host,
    timeoutSeconds: LISTING_SECONDS,
    signal: AbortSignal.any([]),
  };
  const entries = await withinTime({ ...limits, endpoint }, (signal) => entriesOf(endpoint, signal));
  const models = entries.map(serverModel).map(({ maxTokens: _, ...model }) => model);
  const forChat = models.filter(({ id }) => id && !NOT_FOR_CHAT.test(id));
  return [...new Map(forChat.map((model) => [model.id, model])).values()];
}

/** Nothing, where the server does not know the question. One that cannot be reached rejects. */
async function optional<Value>(
  { baseUrl }: Endpoint,
  signal: AbortSignal,
  ask: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | undefined> {
  const limit = AbortSignal.timeout(ASKING_MS[isHosted(baseUrl) ? 'hosted' : 'own']);
  return ask(AbortSignal.any([signal, limit])).catch((error) => {
    if (signal.aborted || errorCode(error) === 'ECONNREFUSED') throw error;
    return undefined;
  });
}

async function runningModels(ollama: Endpoint, signal: AbortSignal): Promise<Frame[] | undefined> {
  const { models } = (await optional(ollama, signal, (limited) => json(ollama, '/api/ps', limited))) ?? {};
  return Array.isArray(models) ? recordsOf(models) : undefined;
}

/** Ollama chooses a context when it loads a model, mostly far below what the model could take. No message loads it. */
async function loadedWindow(
  ollama: Endpoint,
  model: string,
  loadTokens: number | undefined,
  signal: AbortSignal,
): Promise<number | undefined> {
  const loading = { model, messages: [], options: { num_ctx: loadTokens }, ...NEVER_FORGET, stream: false };
  await (await request(ollama, '/api/chat', signal, loading)).text();
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const running = (await runningModels(ollama, signal))?.find(({ name }) => names.includes(String(name).toLowerCase()));
  return amountOf(running?.context_length) || undefined;
}

async function listedFacts(endpoint: Endpoint, model: string, signal: AbortSignal): Promise<ServerFacts> {
  const entries = (await optional(endpoint, signal, (limited) => entriesOf(endpoint, limited))) ?? [];
  // llama.cpp serves its one model under any name, and its older builds give the window only among their properties.
  const llama = entries.length === 1 && entries[0]?.owned_by === 'llamacpp' ? entries[0] : undefined;
  const { contextWindow, maxTokens } = serverModel(entries.find(({ id }) => id === model) ?? llama ?? {});
  const root = { ...endpoint, baseUrl: endpoint.baseUrl.replace(/\/v1$/, '') };
  const properties =
    llama && !contextWindow ? await optional(root, signal, (limited) => json(root, '/props', limited)) : {};
  const window = contextWindow ?? (amountOf(recordOf(properties?.default_generation_settings).n_ctx) || undefined);
  return { endpoint, window, maxTokens, isAnswer: entries.length > 0 };
}

/** Asks a model's server how large its window is. */
export async function askServer(
  endpoint: Endpoint,
  model: string,
  loadTokens: number | undefined,
  signal: AbortSignal,
): Promise<ServerFacts> {
  // Ollama also speaks the other two protocols, and there it cannot be kept from dropping turns.
  const ollama: Endpoint = { ...endpoint, api: 'ollama', baseUrl: apiRoot('ollama', endpoint.baseUrl) };
  const isOllama = endpoint.api === 'ollama' || (!isHosted(endpoint.baseUrl) && (await runningModels(ollama, signal)));
  if (!isOllama) return listedFacts(endpoint, model, signal);
  try {
    return { endpoint: ollama, window: await loadedWindow(ollama, model, loadTokens, signal), isAnswer: true };
  } catch (error) {
    if (!(error instanceof ServerRefusal)) throw error;
    // The call itself will meet this fault again, and retry or report it. A 4xx may come from an imitation of Ollama.
    return { endpoint: isBusyOrDown(error.status) ? ollama : endpoint, isAnswer: false };
  }
}
