import { own } from '../../shared/values';
import type { Reason, WordCode } from '../../shared/words';

const LABELS: Readonly<Record<string, WordCode>> = {
  name: 'gateway.name',
  baseUrl: 'gateway.address',
  url: 'gateway.address',
  apiRoot: 'gateway.bot.apiRoot',
  proxy: 'gateway.bot.proxy',
  apiKey: 'gateway.provider.key',
  token: 'gateway.tokenIn',
  accountId: 'gateway.bot.account',
  alias: 'gateway.model.alias',
  contextWindow: 'gateway.model.window',
  inputPrice: 'gateway.model.inputPrice',
  outputPrice: 'gateway.model.outputPrice',
  schedule: 'gateway.cron.schedule',
  timeZone: 'gateway.cron.zone',
  message: 'gateway.cron.message',
  to: 'gateway.chatId',
  every: 'gateway.heartbeat.every',
  prompt: 'gateway.heartbeat.prompt',
};

/** A refused input is named by its path in the call, which the person at the form has never seen. */
export function withFieldLabel(why: Reason): Reason {
  const code = why.code === 'call.invalid' && own(LABELS, String(why.values?.field).replace(/^.*\./, ''));
  return code ? { ...why, values: { ...why.values, field: { code } } } : why;
}
