import { own } from './values';
import type { Reason, WordCode } from './words';

/** What the window calls each field of the contract that can be typed into. */
const LABELS: Readonly<Record<string, WordCode>> = {
  name: 'gateway.name',
  label: 'sessions.name',
  text: 'field.text',
  id: 'field.id',
  model: 'sessions.column.model',
  models: 'sessions.column.model',
  baseUrl: 'gateway.address',
  url: 'gateway.address',
  apiRoot: 'gateway.bot.apiRoot',
  proxy: 'gateway.bot.proxy',
  apiKey: 'gateway.provider.key',
  token: 'gateway.tokenIn',
  secret: 'field.secret',
  accountId: 'gateway.bot.account',
  allowFrom: 'field.people',
  groupAllowFrom: 'field.people',
  people: 'field.people',
  alias: 'gateway.model.alias',
  contextWindow: 'gateway.model.window',
  inputPrice: 'gateway.model.inputPrice',
  outputPrice: 'gateway.model.outputPrice',
  schedule: 'gateway.cron.schedule',
  timeZone: 'gateway.cron.zone',
  message: 'gateway.cron.message',
  to: 'gateway.chatId',
  peerId: 'gateway.chatId',
  every: 'gateway.heartbeat.every',
  prompt: 'gateway.heartbeat.prompt',
  channel: 'tester.channel',
  threadId: 'tester.thread',
  senderId: 'tester.senderId',
  guildId: 'tester.guildId',
  teamId: 'tester.teamId',
  dailyBudget: 'usage.budget.field',
};

/** A field's path in a call suits a program, but the person at a form has never seen it. */
export function fieldLabel(path: readonly PropertyKey[]): Reason {
  const name = path.findLast((step) => typeof step === 'string');
  return { code: (name && own(LABELS, name)) || 'field.other' };
}
