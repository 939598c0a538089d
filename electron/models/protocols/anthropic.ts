import type { Effort } from '../../../shared/config/thinking';
import { amountOf } from '../../../shared/values';
import { type Frame, type Progress, type Protocol, type Question, recordOf, recordsOf, stringOf } from './protocol';

/** The protocol demands a limit, and every model that it serves takes this one. */
const DEFAULT_MAX_TOKENS = 8192;
const BUDGET_TOKENS: Record<Effort, number> = { low: 2048, medium: 8192, high: 16_384 };
const LEAST_BUDGET_TOKENS = 1024;
/** From Claude 4.6 on, Anthropic takes an effort. Earlier models, and other makers' servers, take a budget. */
const TAKES_EFFORT = /claude-[a-z]+-(4[-.][6-9]|[5-9])\b/;
const CUT_SHORT = ['max_tokens', 'model_context_window_exceeded'];

/** Thinking counts toward the limit, so that grows by its budget. Where it cannot, the reply keeps a quarter. */
function limits({ modelId, effort, maxTokens, roomTokens }: Question): object {
  const wanted = effort ? BUDGET_TOKENS[effort] : 0;
  const whole = (maxTokens ?? DEFAULT_MAX_TOKENS) + wanted;
  const max_tokens = Math.floor(Math.min(whole, roomTokens));
  if (effort && TAKES_EFFORT.test(modelId))
    return { max_tokens, thinking: { type: 'adaptive' }, output_config: { effort } };
  const budget_tokens = max_tokens === whole ? wanted : Math.min(wanted, Math.floor(max_tokens * 0.75));
  return { max_tokens, ...(budget_tokens >= LEAST_BUDGET_TOKENS && { thinking: { type: 'enabled', budget_tokens } }) };
}

/** A later frame may repeat a figure as 0. */
function tokensIn(usage: Frame): Progress['tokens'] {
  return {
    input: amountOf(usage.input_tokens) || undefined,
    output: amountOf(usage.output_tokens) || undefined,
    cacheRead: amountOf(usage.cache_read_input_tokens) || undefined,
    cacheWrite: amountOf(usage.cache_creation_input_tokens) || undefined,
  };
}

export const anthropic: Protocol = {
  path: '/messages',
  headers: { 'anthropic-version': '2023-06-01' },
  body(question) {
    const { modelId, system, turns, continues } = question;
    // The first mark serves every chat of the agent, and the second this chat's next turn.
    const content = (text: string, marked: boolean): object[] => [
      { type: 'text', text, ...(marked && continues && { cache_control: { type: 'ephemeral' } }) },
    ];
    return {
      model: modelId,
      system: system.trim() ? content(system, true) : undefined,
      messages: turns.map(({ role, text }, index) => ({ role, content: content(text, index === turns.length - 1) })),
      ...limits(question),
      stream: true,
    };
  },
  read(frame) {
    const delta = recordOf(frame.delta);
    const blocks = [...recordsOf(frame.content), recordOf(frame.content_block), delta];
    const joined = (field: string): string => blocks.map((block) => stringOf(block[field]) ?? '').join('');
    const isLast = Array.isArray(frame.content) || frame.type === 'message_delta' || frame.type === 'message_stop';
    const end = CUT_SHORT.includes(String(delta.stop_reason ?? frame.stop_reason)) ? 'length' : 'stop';
    return {
      text: joined('text'),
      thinking: joined('thinking'),
      tokens: tokensIn(recordOf(frame.usage ?? recordOf(frame.message).usage)),
      end: isLast ? end : undefined,
    };
  },
};
