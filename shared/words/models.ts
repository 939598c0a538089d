import { digits, word } from './word';

type Answer = { model: string; status: number; detail: string };
type Key = { provider: string; variable: string };
type Limit = { model: string; window: number | null };

export const modelWords = {
  'models.noProvider': word<{ model: string }>(
    (v) => `${v.model} has no provider: it is neither built in nor under models.providers. Add it under Gateway.`,
    (v) => `${v.model} 没有提供方：它既非内置，也不在 models.providers 中。请在“网关”中添加。`,
  ),
  'models.badAddress': word<{ provider: string }>(
    (v) => `The address of the provider ${v.provider} is not an http or https URL.`,
    (v) => `提供方 ${v.provider} 的地址不是 http 或 https URL。`,
  ),
  'models.unknownApi': word<{ provider: string; api: string }>(
    (v) =>
      `The provider ${v.provider} uses ${v.api}. Tidewatch speaks openai-completions, anthropic-messages and ollama.`,
    (v) => `提供方 ${v.provider} 使用 ${v.api}，而 Tidewatch 只支持 openai-completions、anthropic-messages 和 ollama。`,
  ),
  'models.unusableKey': word<{ provider: string }>(
    (v) => `The API key of ${v.provider} is an unset variable, or a reference that Tidewatch does not follow.`,
    (v) => `${v.provider} 的 API 密钥是未设置的变量，或是 Tidewatch 不会解析的引用。`,
  ),
  'models.noKey': word<Key>(
    (v) => `${v.provider} needs an API key. Edit the provider to enter it, or set ${v.variable}.`,
    (v) => `${v.provider} 需要 API 密钥。请编辑该提供方并填写，或设置 ${v.variable}。`,
  ),
  'models.keyInOpenClaw': word<Key>(
    (v) =>
      `OpenClaw keeps the key of ${v.provider} in its own store, which Tidewatch does not read. Edit the provider to enter it, or set ${v.variable}.`,
    (v) =>
      `${v.provider} 的密钥保存在 OpenClaw 自己的存储中，Tidewatch 不会读取。请编辑该提供方并填写，或设置 ${v.variable}。`,
  ),
  'models.keyVariableUnset': word<Key>(
    (v) => `The API key of ${v.provider} is to come from ${v.variable}, which is not set.`,
    (v) => `${v.provider} 的 API 密钥应取自 ${v.variable}，但该变量未设置。`,
  ),
  'models.keyNotText': word<{ provider: string }>(
    (v) => `The API key of ${v.provider} holds a line break or a character that no key has. Enter it again.`,
    (v) => `${v.provider} 的 API 密钥含有换行或密钥中不会出现的字符。请重新填写。`,
  ),
  'models.unusableHeader': word<{ provider: string; header: string }>(
    (v) => `The header ${v.header} of ${v.provider} is an unset variable, or is not a name with one line of text.`,
    (v) => `${v.provider} 的请求头 ${v.header} 是未设置的变量，或不是“名称加单行文本”的形式。`,
  ),
  'models.notRunning': word<{ host: string }>(
    (v) => `Nothing is listening at ${v.host}. Start the model’s server, or correct its address.`,
    (v) => `${v.host} 上没有服务在监听。请启动模型服务器，或更正其地址。`,
  ),
  'models.messageTooLong': word<Limit>(
    (v) =>
      `The message is too long for ${v.model}${v.window ? `, whose window holds ${digits(v.window)} tokens` : ''}. Send it in shorter parts, or choose a larger model.`,
    (v) =>
      `消息对 ${v.model} 来说太长${v.window ? `（其窗口可容纳 ${digits(v.window)} 个词元）` : ''}。请分成较短的几段发送，或选择更大的模型。`,
  ),
  'models.windowTooSmall': word<Limit>(
    (v) =>
      `The window of ${v.model}${v.window ? ` (${digits(v.window)} tokens)` : ''} is too small for any conversation. Start its server with a larger context, or choose another model.`,
    (v) =>
      `${v.model} 的窗口${v.window ? `（${digits(v.window)} 个词元）` : ''}太小，无法进行对话。请用更大的上下文启动其服务器，或选择其他模型。`,
  ),
  'models.onlyThought': word<{ model: string }>(
    (v) => `${v.model} only thought, and gave no answer. Lower its thinking level, or raise its maxTokens.`,
    (v) => `${v.model} 只进行了思考，没有给出回答。请降低思考级别，或提高 maxTokens。`,
  ),
  'models.timedOut': word<{ model: string; seconds: number }>(
    (v) => `${v.model} did not finish within ${v.seconds} s.`,
    (v) => `${v.model} 未能在 ${v.seconds} 秒内完成回答。`,
  ),
  'models.stopped': word<{ model: string }>(
    (v) => `${v.model} was stopped before it finished.`,
    (v) => `${v.model} 在完成回答前被中止。`,
  ),
  'models.rateLimited': word<Answer>(
    (v) => `${v.model} is over its rate limit or quota (${v.status}): ${v.detail}`,
    (v) => `${v.model} 已超出速率限制或配额（${v.status}）：${v.detail}`,
  ),
  'models.keyRefused': word<Omit<Answer, 'detail'>>(
    (v) => `The provider of ${v.model} refused the API key (${v.status}).`,
    (v) => `${v.model} 的提供方拒绝了 API 密钥（${v.status}）。`,
  ),
  'models.httpError': word<Answer>(
    (v) => `${v.model} answered with error ${v.status}: ${v.detail}`,
    (v) => `${v.model} 返回了错误 ${v.status}：${v.detail}`,
  ),
  'models.broken': word<{ model: string; detail: string }>(
    (v) => `${v.model} did not answer: ${v.detail}`,
    (v) => `${v.model} 没有回答：${v.detail}`,
  ),
  'models.empty': word<{ model: string }>(
    (v) => `${v.model} sent no text.`,
    (v) => `${v.model} 没有返回任何文字。`,
  ),
  'models.workspaceUnreadable': word<{ file: string; detail: string }>(
    (v) => `The workspace file ${v.file} cannot be read: ${v.detail}.`,
    (v) => `无法读取工作区文件 ${v.file}：${v.detail}。`,
  ),
};
