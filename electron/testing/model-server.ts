import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { messageText } from '../../shared/transcript/entry';
import { sendJson, serveJson } from './loopback';

type Body = { model: string; system?: unknown; messages: { role: string; content: unknown }[] } & Record<
  string,
  unknown
>;

export type ModelRequest = Readonly<{
  path: string;
  headers: IncomingHttpHeaders;
  body: Body;
  model: string;
  system: string;
  /** Without the system prompt. */
  messages: readonly { role: string; text: string }[];
}>;

type MockUsage = Readonly<{ input: number; output: number; cacheRead?: number; cacheWrite?: number; cost?: number }>;

export type ModelScript = Readonly<{
  /** By default "Re: " and the last message. */
  reply?: string;
  /** By default characters ÷ 4; null leaves it out. */
  usage?: MockUsage | null;
  /** Answers with this HTTP status, and `reply` as the error's message. */
  fail?: number;
  /** With `fail`, in seconds. */
  retryAfter?: number;
  /** Answers with this very body. */
  raw?: string;
  /** Never answers. */
  hang?: boolean;
  /** Ends the stream after the first word. */
  cutOff?: boolean;
  /** Sends the first word, and the rest when this resolves. */
  until?: Promise<void>;
  /** Ends the reply with this call, in OpenAI's form. */
  toolCall?: Readonly<{ name: string; input: object }>;
}>;

export type ModelServer = Readonly<{
  /** The `baseUrl` of a provider of either kind. */
  url: string;
  requests: ModelRequest[];
  /** The usage of each answer that was sent whole. */
  billed: MockUsage[];
  /** The `models` and `agents` of a config whose default is `mock/large`. The aliases are `large` and `mini`. */
  config: Readonly<{ models: object; agents: { defaults: object } }>;
  /** What it answers at `/v1/models`. It knows no such route while this is empty. */
  listed: object[];
  /** Scripts the coming requests, one each. */
  next(...scripts: ModelScript[]): void;
  /** Scripts every request that `next` has not. */
  always(script: (request: ModelRequest) => ModelScript): void;
  /** Holds the next unscripted request after its first word, until the returned function is called. */
  hold(script?: ModelScript): () => void;
  close(): Promise<void>;
}>;

type Frames = Readonly<{ opening: object[]; word(text: string): object; closing: (object | string)[] }>;

function openAiFrames(usage: MockUsage | null, { toolCall }: ModelScript): Frames {
  const figures = usage && {
    prompt_tokens: usage.input + (usage.cacheRead ?? 0),
    completion_tokens: usage.output,
    prompt_tokens_details: { cached_tokens: usage.cacheRead ?? 0 },
    cost: usage.cost,
  };
  const call = toolCall && {
    ...{ index: 0, id: `call_${randomUUID()}`, type: 'function' },
    function: { name: toolCall.name, arguments: JSON.stringify(toolCall.input) },
  };
  return {
    opening: [],
    word: (content) => ({ choices: [{ index: 0, delta: { role: 'assistant', content } }] }),
    closing: [
      {
        choices: [{ index: 0, delta: call ? { tool_calls: [call] } : {}, finish_reason: call ? 'tool_calls' : 'stop' }],
      },
      ...(figures ? [{ choices: [], usage: figures }] : []),
      '[DONE]',
    ],
  };
}

function anthropicFrames(usage: MockUsage | null): Frames {
  const input = {
    input_tokens: usage?.input ?? 0,
    cache_read_input_tokens: usage?.cacheRead ?? 0,
    cache_creation_input_tokens: usage?.cacheWrite,
  };
  return {
    opening: [
      { type: 'message_start', message: { id: 'msg_1', role: 'assistant', usage: input } },
      { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    ],
    word: (text) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }),
    closing: [
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: usage?.output ?? 0 } },
      { type: 'message_stop' },
    ],
  };
}

async function answer(
  request: ModelRequest,
  script: ModelScript,
  response: ServerResponse,
  billed: MockUsage[],
): Promise<void> {
  if (script.hang) return;
  if (script.raw !== undefined) return void response.end(script.raw);
  if (script.fail) {
    const error = { type: 'api_error', message: script.reply ?? 'The model is unwell' };
    return sendJson(
      response,
      script.fail,
      { type: 'error', error },
      script.retryAfter ? { 'retry-after': script.retryAfter } : {},
    );
  }
  const reply = script.reply ?? `Re: ${request.messages.at(-1)?.text}`;
  const promptChars = request.messages.reduce((sum, { text }) => sum + text.length, request.system.length);
  const { usage = { input: Math.ceil(promptChars / 4), output: Math.ceil(reply.length / 4) } } = script;
  const frames = request.path.endsWith('/messages') ? anthropicFrames(usage) : openAiFrames(usage, script);
  const events = (list: (object | string)[]): string =>
    list.map((frame) => `data: ${typeof frame === 'string' ? frame : JSON.stringify(frame)}\n\n`).join('');

  const firstWordEnd = reply.indexOf(' ') + 1;
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(events([...frames.opening, frames.word(reply.slice(0, firstWordEnd))]));
  await script.until;
  if (usage && !script.cutOff) billed.push(usage);
  response.end(script.cutOff ? '' : events([frames.word(reply.slice(firstWordEnd)), ...frames.closing]));
}

/** Speaks OpenAI's chat completions and Anthropic's messages, streamed. */
export async function startModelServer(): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const billed: MockUsage[] = [];
  const listed: object[] = [];
  const scripts: ModelScript[] = [];
  let usual = (_request: ModelRequest): ModelScript => ({});

  const { url, close } = await serveJson<Body>(({ url: path = '', headers }, body, response) => {
    if (path.startsWith('/v1/models') && listed.length > 0) return sendJson(response, 200, { data: listed });
    if (!['/v1/chat/completions', '/v1/messages'].includes(path)) {
      return sendJson(response, 404, { error: { message: 'Unknown route' } });
    }
    const all = body.messages.map((message) => ({ role: message.role, text: messageText(message) }));
    const system = all.find(({ role }) => role === 'system')?.text ?? messageText({ content: body.system });
    const messages = all.filter(({ role }) => role !== 'system');
    const request = { path, headers, body, model: body.model, system, messages };
    requests.push(request);
    return answer(request, scripts.shift() ?? usual(request), response, billed);
  });

  const models = [
    {
      id: 'large',
      name: 'Mock Large',
      contextWindow: 128_000,
      cost: { input: 2, output: 10, cacheRead: 1, cacheWrite: 0 },
    },
    { id: 'mini', name: 'Mock Mini', contextWindow: 32_000 },
  ];
  const aliases = { 'mock/large': { alias: 'large' }, 'mock/mini': { alias: 'mini' } };
  return {
    url: `${url}/v1`,
    requests,
    billed,
    listed,
    config: {
      models: { providers: { mock: { baseUrl: `${url}/v1`, apiKey: 'mock-key', api: 'openai-completions', models } } },
      agents: { defaults: { model: { primary: 'mock/large' }, models: aliases } },
    },
    next: (...more) => void scripts.push(...more),
    always(script) {
      usual = script;
    },
    hold(script) {
      let release = (): void => {};
      const until = new Promise<void>((resolve) => {
        release = resolve;
      });
      scripts.push({ ...script, until });
      return release;
    },
    close,
  };
}
