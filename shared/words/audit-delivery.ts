import { count, word } from './word';

export const auditDeliveryWords = {
  'audit.leftover': word('The main session is still as it was when shared', '主会话仍保留着共用时的状态'),
  'audit.leftover.detail': word<{ key: string }>(
    (v) => `People’s messages no longer come to ${v.key}, but heartbeats and webhooks still use it.`,
    (v) => `人们的消息已不再进入 ${v.key}，但心跳和 Webhook 仍在使用它。`,
  ),
  'audit.leftover.fix': word(
    'Reset the main session and clear its route. What was said goes to the Archive.',
    '请重置主会话并清除其回复去向。说过的内容会移入归档。',
  ),
  'audit.repair.reset': word<{ key: string }>(
    (v) => `Start a new conversation in ${v.key}. The present one goes to the Archive.`,
    (v) => `在 ${v.key} 中开始新对话，当前对话移入归档。`,
  ),
  'audit.repair.unroute': word(
    'Clear its route. A heartbeat to the latest chat, and a webhook that names nobody, then go nowhere until you choose a chat on the Gateway screen.',
    '清除其回复去向。此后，发往最近聊天的心跳和未指定收件人的 Webhook 将无处可去，直到你在网关页面选择一个聊天。',
  ),
  'audit.nowhere.heartbeat': word('The heartbeat’s answer goes nowhere', '心跳的回复无处可去'),
  'audit.nowhere.hooks': word('A webhook that names nobody goes nowhere', '未指定收件人的 Webhook 无处可去'),
  'audit.nowhere.detail': word(
    'The model is still called, and paid for. Its answer is recorded, and nobody is sent it.',
    '模型仍会被调用并计费。回复会被记录，但不会发给任何人。',
  ),
  'audit.nowhere.heartbeat.fix': word('Choose a chat for it, or turn it off.', '请为它选择一个聊天，或将其关闭。'),
  'audit.nowhere.hooks.fix': word(
    'Choose a chat for them, or have each call name "channel" and "to".',
    '请为它们选择一个聊天，或让每次调用都指定 “channel” 和 “to”。',
  ),
  'audit.undelivered': word<{ sessions: number }>(
    (v) => `${count(v.sessions, 'session has', 'sessions have')} replies that did not arrive`,
    (v) => `${v.sessions} 个会话有未送达的回复`,
  ),
  'audit.undelivered.detail': word(
    'They are kept, and are not tried again by themselves: the channel refused them, stayed down for an hour, or did not confirm them.',
    '这些回复已保存，但不会再自动重试：渠道拒绝了它们、中断超过一小时，或没有确认送达。',
  ),
  'audit.undelivered.line': word<{ name: string; amount: number }>(
    (v) => `${v.name}: ${count(v.amount, 'reply', 'replies')}`,
    (v) => `${v.name}：${v.amount} 条回复`,
  ),
  'audit.undelivered.fix': word('Resend each one, or choose not to.', '请逐条重新发送，或选择不再发送。'),
  'audit.channelDown.detail': word('No message from there reaches the agent.', '来自该渠道的消息无法到达智能体。'),
  'audit.channelDown.fix': word('Put it right on the Gateway screen.', '请在网关页面修正。'),
};
