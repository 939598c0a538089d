import { amountOf } from '../../../shared/values';
import { optionalLimit, type Protocol, plainMessages, recordOf, stringOf } from './protocol';

/** Left to itself, Ollama drops the oldest turns and says nothing. */
export const NEVER_FORGET = { truncate: false, shift: false } as const;

export const ollama: Protocol = {
  path: '/api/chat',
  streamsLines: true,
  body(question) {
    const { modelId, effort, loadTokens } = question;
    return {
      model: modelId,
      messages: plainMessages(question),
      // Only gpt-oss takes a level.
      think: effort && (modelId.includes('gpt-oss') ? effort : true),
      options: { num_ctx: loadTokens, num_predict: optionalLimit(question) },
      ...NEVER_FORGET,
      stream: true,
    };
  },
  read(frame) {
    const { content, thinking } = recordOf(frame.message);
    return {
      text: stringOf(content),
      thinking: stringOf(thinking),
      tokens: { input: amountOf(frame.prompt_eval_count), output: amountOf(frame.eval_count) },
      end: frame.done ? (frame.done_reason === 'length' ? 'length' : 'stop') : undefined,
    };
  },
};
