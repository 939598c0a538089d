import { word } from './word';

export const modelChoiceWords = {
  'choice.open': word('Change the model or the thinking level', '更改模型或思考级别'),
  'choice.menu': word('Change the model…', '更改模型…'),
  'choice.title': word<{ name: string }>(
    (v) => `Model for “${v.name}”`,
    (v) => `“${v.name}” 的模型`,
  ),
  'choice.keeps': word(
    'The conversation stays as it is. The change counts from the next turn.',
    '对话保持不变，更改从下一回合起生效。',
  ),
  'choice.expired': word(
    'This conversation has expired. The next message starts a new one, with what you choose here.',
    '这段对话已过期。下一条消息将开始新对话，并使用你在这里的选择。',
  ),
  'choice.thinking': word('Thinking', '思考'),
  'choice.defaultLevel': word('Default', '默认'),
  'choice.level.off': word('Off', '关闭'),
  'choice.level.minimal': word('Minimal', '最低'),
  'choice.level.low': word('Low', '低'),
  'choice.level.medium': word('Medium', '中'),
  'choice.level.high': word('High', '高'),
  'choice.noThinking': word('This model is not set up as one that thinks.', '此模型未设置为可思考的模型。'),
  'choice.badLevel': word<{ model: string; level: string; levels: string }>(
    (v) => `${v.model} has no thinking level "${v.level}". It has: ${v.levels}.`,
    (v) => `${v.model} 没有思考级别 “${v.level}”。可用级别：${v.levels}。`,
  ),
  'choice.tooSmall': word<{ used: string; window: string }>(
    (v) =>
      `The context (${v.used} tokens) does not fit this model’s window of ${v.window}. The next turn has to summarise older turns first, and may fail. Compact before you change, or choose a larger model.`,
    (v) =>
      `上下文（${v.used} 个词元）超出了此模型 ${v.window} 的窗口。下一回合必须先总结较早的对话，并且可能失败。请先压缩再更改，或选择更大的模型。`,
  ),
  'choice.tight': word<{ used: string; window: string }>(
    (v) => `The context (${v.used} tokens) nearly fills this model’s window of ${v.window}.`,
    (v) => `上下文（${v.used} 个词元）几乎占满此模型 ${v.window} 的窗口。`,
  ),
  'choice.fitUnknown': word<{ window: string }>(
    (v) => `The size of the context is not known, so it may not fit this smaller window of ${v.window}.`,
    (v) => `上下文大小未知，可能放不进这个较小的窗口（${v.window}）。`,
  ),
  'choice.unchanged': word('Choose another model or level.', '请选择其他模型或级别。'),
  'choice.confirm': word('Change', '更改'),
  'choice.done': word<{ name: string; model: string }>(
    (v) => `“${v.name}” continues on ${v.model}`,
    (v) => `“${v.name}” 将使用 ${v.model} 继续`,
  ),
};
