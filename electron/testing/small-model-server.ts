import { SUMMARY_SYSTEM_PROMPT } from '../../shared/chat/compaction';
import { sendJson, serveJson } from './loopback';

type Message = Readonly<{ role: string; content: string }>;
type Body = { messages?: Message[]; max_tokens?: number; truncate?: boolean; options?: { num_ctx?: number } };

/** How it makes its window known: when asked, in a refusal, not at all, or as Ollama does. */
export const TELLINGS = ['listed', 'refusal', 'never', 'ollama'] as const;

export type SmallModel = {
  readonly url: string;
  window: number;
  /** The prompts that were answered, with their size. */
  readonly answered: { isSummary: boolean; text: string; tokens: number; body: Body }[];
  refusals: number;
  /** Tokens in and out, over all answers. */
  billed: number;
  /** Fails with 402 once it has given this many answers. */
  failAfter: number;
  close(): Promise<void>;
};

/** Its tokenizer takes this many bytes to a token. */
export function smallModelTokens(text: string, bytesPerToken: number): number {
  return Math.ceil(Buffer.byteLength(text) / bytesPerToken) + 3;
}

/** A model that enforces its window. Its summary holds every `fact-<n>` that it was given, and its reply is "ok". */
export async function startSmallModel(
  telling: (typeof TELLINGS)[number],
  window: number,
  bytesPerToken = 4,
): Promise<SmallModel> {
  const sizeOf = (messages: readonly Message[]): number =>
    messages.reduce((sum, { content }) => sum + smallModelTokens(content, bytesPerToken), 0);
  let isLoaded = false;

  const { url, close } = await serveJson<Body>(({ url: path }, body, response) => {
    const isNative = telling === 'ollama' && path === '/api/chat';
    const context = body.options?.num_ctx ?? model.window;
    if (path === '/v1/models' && telling === 'listed')
      return sendJson(response, 200, { data: [{ id: 'small', meta: { n_ctx: context, n_ctx_train: 131_072 } }] });
    if (path === '/api/tags' && telling === 'ollama')
      return sendJson(response, 200, { models: [{ name: 'small:latest' }] });
    if (path === '/api/ps' && telling === 'ollama')
      return sendJson(response, 200, { models: isLoaded ? [{ name: 'small:latest', context_length: context }] : [] });
    if (!isNative && path !== '/v1/chat/completions') return sendJson(response, 404, { error: 'Not found' });
    isLoaded = true;
    model.window = context;
    const messages = [...(body.messages ?? [])];
    if (messages.length === 0) return sendJson(response, 200, { done: true, done_reason: 'load' });
    if (model.answered.length >= model.failAfter) return sendJson(response, 402, { error: 'No credit' });

    const forgets = telling === 'ollama' && (!isNative || body.truncate !== false);
    while (forgets && sizeOf(messages) > context && messages.length > 2) messages.splice(1, 1);
    const tokens = sizeOf(messages);
    if (!forgets && tokens + (body.max_tokens ?? 0) > context) {
      model.refusals++;
      const withFigures = `This model's maximum context length is ${context} tokens and your request has ${tokens} input tokens`;
      const error = ['never', 'ollama'].includes(telling) ? 'the input length exceeds the context length' : withFigures;
      return sendJson(response, 400, { error });
    }

    const text = messages.map(({ content }) => content).join('\n');
    const isSummary = messages[0]?.content === SUMMARY_SYSTEM_PROMPT;
    const content = isSummary ? `Noted: ${[...new Set(text.match(/fact-\d+/g))].join(' ')}` : 'ok';
    const output = smallModelTokens(content, bytesPerToken);
    model.answered.push({ isSummary, text, tokens, body });
    model.billed += tokens + output;
    const usage = { prompt_tokens: tokens, completion_tokens: output };
    if (!isNative) return sendJson(response, 200, { choices: [{ message: { content } }], usage });
    const frames = [{ message: { content } }, { done: true, prompt_eval_count: tokens, eval_count: output }];
    response.end(frames.map((frame) => `${JSON.stringify(frame)}\n`).join(''));
  });
  const model: SmallModel = {
    url,
    window,
    answered: [],
    refusals: 0,
    billed: 0,
    failAfter: Number.POSITIVE_INFINITY,
    close,
  };
  return model;
}
