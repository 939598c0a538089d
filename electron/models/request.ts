import { createParser } from 'eventsource-parser';
import { causeOf } from '../../shared/causes';
import type { Endpoint, ModelApi } from '../../shared/config/providers';
import { type Overflow, overflowIn } from '../../shared/models/overflow';
import { errorDetail } from '../../shared/redact';
import { SECOND_MS } from '../../shared/time/units';
import { amountOf, jsonOf, textOf } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { errorCode } from '../store/files';
import { anthropic } from './protocols/anthropic';
import { ollama } from './protocols/ollama';
import { openAi } from './protocols/openai';
import { type Frame, type Protocol, recordOf } from './protocols/protocol';

export const PROTOCOLS: Readonly<Record<ModelApi, Protocol>> = {
  'openai-completions': openAi,
  'anthropic-messages': anthropic,
  ollama,
};

/** What stands for a status in an error that comes within a stream. */
const STATUS_OF_TYPE: Readonly<Record<string, number>> = { overloaded_error: 529, rate_limit_error: 429 };

/** An error that the server itself has sent. */
export class ServerRefusal extends Error {
  /** Set where the prompt was too long. */
  readonly overflow: Overflow | undefined;

  constructor(
    body: Frame,
    otherwise: string,
    readonly status?: number,
    readonly retryAfterMs?: number,
  ) {
    super(messageIn(body) ?? otherwise);
    const said = overflowIn(status, this.message);
    // Older builds of llama.cpp give the figures only as fields.
    const { n_ctx, n_prompt_tokens } = recordOf(body.error);
    this.overflow = said && {
      window: said.window ?? (amountOf(n_ctx) || undefined),
      promptTokens: said.promptTokens ?? amountOf(n_prompt_tokens),
    };
  }
}

/** OpenRouter keeps the words of the provider behind it under `metadata`. */
function messageIn(body: Frame): string | undefined {
  const error = recordOf(body.error);
  const message = textOf(error.message) ?? textOf(body.error) ?? textOf(body.message) ?? textOf(body.detail);
  return [message, textOf(recordOf(error.metadata).raw)].filter(Boolean).join(': ') || undefined;
}

function retryAfterIn({ headers }: Response): number | undefined {
  const value = headers.get('retry-after') ?? '';
  return amountOf(Number(value) * SECOND_MS || Date.parse(value) - Date.now());
}

/** A GET, or with a body a POST. It rejects with `ServerRefusal` unless the status is a success. */
export async function request(endpoint: Endpoint, path: string, signal: AbortSignal, body?: object): Promise<Response> {
  const { fetchThrough } = await import('../net/outside');
  const response = await fetchThrough(endpoint.proxy)(endpoint.baseUrl + path, {
    headers: { 'content-type': 'application/json', ...PROTOCOLS[endpoint.api].headers, ...endpoint.headers },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
    signal,
  });
  if (response.ok) return response;
  const text = await response.text();
  const plain = (!text.trimStart().startsWith('<') && text) || response.statusText;
  throw new ServerRefusal(recordOf(jsonOf(text)), plain, response.status, retryAfterIn(response));
}

function checked(json: string): Frame {
  const frame = recordOf(JSON.parse(json));
  if (!frame.error) return frame;
  const { code, type } = recordOf(frame.error);
  throw new ServerRefusal(frame, json, amountOf(code) ?? STATUS_OF_TYPE[String(type)]);
}

/** The frames of a reply, as they come. `[DONE]` is given as null. */
export async function* framesOf({ body }: Response, { streamsLines }: Protocol): AsyncGenerator<Frame | null> {
  const texts: string[] = [];
  const events = createParser({ onEvent: ({ data }) => texts.push(data.trim()) });
  const ready = (): (Frame | null)[] =>
    texts.splice(0).flatMap((text) => (text === '[DONE]' ? [null] : text.trim() ? [checked(text)] : []));

  // Content types are often wrong, but an event stream never begins with a brace.
  let isEvents: boolean | undefined;
  let held = '';
  for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    held += chunk;
    isEvents ??= held.trim() ? !held.trimStart().startsWith('{') : undefined;
    if (isEvents) {
      events.feed(held);
      held = '';
    } else if (streamsLines) {
      texts.push(...held.split('\n'));
      held = texts.pop() ?? '';
    }
    yield* ready();
  }
  events.feed('\n\n');
  texts.push(held);
  yield* ready();
}

function whyBroken(error: unknown, secrets: Endpoint['secrets']): Reason {
  if (error instanceof SyntaxError) return reason('cause.otherFormat');
  return causeOf(error instanceof ServerRefusal ? error.message : error, secrets);
}

/** `model` is whatever was called: a model, or a provider that was asked for its list. */
export function explain(error: unknown, model: string, { secrets, baseUrl }: Endpoint): Reason {
  const status = error instanceof ServerRefusal ? error.status : undefined;
  const detail = errorDetail(error, secrets);
  if (errorCode(error) === 'ECONNREFUSED') return reason('models.notRunning', { host: new URL(baseUrl).host });
  if (status === undefined || status < 400)
    return reason('models.broken', { model, detail: whyBroken(error, secrets) });
  // These answers tend to quote a part of the key, which no search for the whole would find.
  if (status === 401) return reason('models.keyRefused', { model, status });
  return reason(status === 429 ? 'models.rateLimited' : 'models.httpError', { model, status, detail });
}
