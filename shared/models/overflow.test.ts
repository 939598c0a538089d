import { expect, it } from 'vitest';
import { overflowIn } from './overflow';

it.each([
  [
    'llama.cpp',
    'request (6042 tokens) exceeds the available context size (4096 tokens), try increasing it',
    4096,
    6042,
  ],
  ['Ollama', 'the input length exceeds the context length', undefined, undefined],
  ['Anthropic', 'prompt is too long: 213,462 tokens > 200,000 maximum', 200_000, 213_462],
  ['Anthropic', 'input length and `max_tokens` exceed context limit: 198981 + 21333 > 200000', 200_000, 198_981],
  [
    'OpenAI',
    "This model's maximum context length is 8192 tokens. However, your messages resulted in 9001 tokens.",
    8192,
    9001,
  ],
  ['OpenAI', 'Your input exceeds the context window of this model.', undefined, undefined],
  ['OpenAI', 'Input tokens exceed the configured limit of 272000 tokens.', 272_000, undefined],
  [
    'OpenRouter',
    "This endpoint's maximum context length is 131072 tokens. However, you requested about 132463 tokens (1463 of text input, 131000 in the output).",
    131_072,
    1463,
  ],
  ['vLLM', "This model's maximum context length is 4096 tokens and your request has 2104 input tokens", 4096, 2104],
  ['Moonshot', 'Your request exceeded model token limit: 262144 (requested: 269030)', 262_144, undefined],
  ['MiniMax', 'invalid params, context window exceeds limit (2013)', undefined, undefined],
])("reads %s's refusal: %s", (_, message, window, promptTokens) => {
  expect(overflowIn(400, message)).toEqual({ window, promptTokens });
});

it.each([
  [429, 'Rate limit: input tokens exceed the 30,000 per minute'],
  [400, 'max_tokens must be at least 1'],
  [500, 'context deadline exceeded'],
  [500, 'Context size has been exceeded.'],
])('does not take %i "%s" for one', (status, message) => {
  expect(overflowIn(status, message)).toBeUndefined();
});
