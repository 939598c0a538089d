import { messageText } from '../../../shared/transcript/entry';
import { amountOf } from '../../../shared/values';
import {
  type Frame,
  optionalLimit,
  type Progress,
  type Protocol,
  plainMessages,
  recordOf,
  recordsOf,
  stringOf,
} from './protocol';

/** DeepSeek and Moonshot each have a name of their own for cached tokens. */
function tokensIn(usage: Frame): Progress['tokens'] {
  const prompt = amountOf(usage.prompt_tokens);
  if (prompt === undefined) return undefined;
  const details = recordOf(usage.prompt_tokens_details);
  const cacheRead = amountOf(details.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens) ?? 0;
  const cacheWrite = amountOf(details.cache_write_tokens) ?? 0;
  const input = Math.max(0, prompt - cacheRead - cacheWrite);
  return { input, cacheRead, cacheWrite, output: amountOf(usage.completion_tokens) };
}

export const openAi: Protocol = {
  path: '/chat/completions',
  body(question) {
    // OpenAI's own newer models refuse `max_tokens`, which is the only name that many other servers know.
    const isOpenAi = new URL(question.endpoint.baseUrl).hostname === 'api.openai.com';
    return {
      model: question.modelId,
      messages: plainMessages(question),
      [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: optionalLimit(question),
      reasoning_effort: question.effort,
      stream: true,
      stream_options: { include_usage: true },
    };
  },
  read(frame) {
    const [choice = {}] = recordsOf(frame.choices);
    const said = recordOf(choice.delta ?? choice.message);
    const usage = recordOf(frame.usage ?? choice.usage);
    const isLast = choice.finish_reason || (choice.message && !choice.delta);
    return {
      text: messageText(said) || stringOf(said.refusal),
      thinking: stringOf(said.reasoning_content ?? said.reasoning),
      tokens: tokensIn(usage),
      chargedUsd: amountOf(usage.cost),
      end: isLast ? (choice.finish_reason === 'length' ? 'length' : 'stop') : undefined,
    };
  },
};
