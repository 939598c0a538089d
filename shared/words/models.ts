import { word } from './word';

type Answer = { model: string; status: number; detail: string };

export const modelWords = {
  'models.noProvider': word<{ model: string }>(
    (v) => `${v.model} has no provider with a baseUrl in models.providers.`,
    (v) => `${v.model} 在 models.providers 中没有带 baseUrl 的提供方。`,
  ),
  'models.badAddress': word<{ provider: string }>(
    (v) => `The address of the provider ${v.provider} is not an http or https URL.`,
    (v) => `提供方 ${v.provider} 的地址不是 http 或 https URL。`,
  ),
  'models.unknownApi': word<{ provider: string; api: string }>(
    (v) => `The provider ${v.provider} uses ${v.api}. Tidewatch speaks openai-completions and anthropic-messages.`,
    (v) => `提供方 ${v.provider} 使用 ${v.api}，而 Tidewatch 只支持 openai-completions 和 anthropic-messages。`,
  ),
  'models.unusableKey': word<{ provider: string }>(
    (v) => `The API key of ${v.provider} is an unset variable, or a reference that Tidewatch does not follow.`,
    (v) => `${v.provider} 的 API 密钥是未设置的变量，或是 Tidewatch 不会解析的引用。`,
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
