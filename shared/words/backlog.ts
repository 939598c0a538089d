import { count, word } from './word';

/** Messages that wait for their turn, and replies that have not arrived. */
export const backlogWords = {
  'inbox.delayed': word<{ why: string }>(
    (v) => `A message is kept, and waits until it can be recorded. ${v.why}`,
    (v) => `有消息已保存，正在等待记录。${v.why}`,
  ),
  'inbox.keptForLater': word(
    'Tidewatch is stopping. The message is kept, and is taken up at the next start.',
    'Tidewatch 正在停止。消息已保存，将在下次启动时处理。',
  ),
  'inbox.replyUnrecorded': word<{ why: string }>(
    (v) => `A reply is not in its transcript yet, and is added as soon as it can be. ${v.why}`,
    (v) => `有一条回复尚未写入对话记录，一旦可以写入就会补上。${v.why}`,
  ),
  'outbox.retrying': word<{ why: string }>(
    (v) => `The reply is kept, and is tried again for an hour. ${v.why}`,
    (v) => `回复已保存，将在一小时内不断重试。${v.why}`,
  ),
  'outbox.behind': word('It waits behind an earlier reply to this chat.', '它排在发往同一聊天的较早回复之后。'),
  'outbox.untilServing': word('It is sent when serving starts.', '开始提供服务后即会发送。'),
  'outbox.gaveUp': word<{ why: string }>(
    (v) => `It was tried for an hour. ${v.why}`,
    (v) => `已重试一小时。${v.why}`,
  ),
  'outbox.unlinked': word<{ person: string }>(
    (v) => `The reply was not sent: that chat is no longer linked to ${v.person}.`,
    (v) => `回复未发送：该聊天已不再关联到 ${v.person}。`,
  ),
  'outbox.gone': word('That reply is no longer waiting.', '该回复已不在等待之列。'),
  'outbox.needsServing': word('Turn on Serve to send it.', '请先开启服务再发送。'),
  'channel.unconfirmed': word<{ channel: string; detail: string }>(
    (v) => `The reply was not confirmed on ${v.channel}, so it may or may not have arrived: ${v.detail}`,
    (v) => `${v.channel} 没有确认这条回复，因此不确定是否送达：${v.detail}`,
  ),

  'backlog.label': word('Waiting and undelivered', '等待中和未送达'),
  'backlog.waiting': word('Waiting', '等待中'),
  'backlog.webhook': word('Webhook', 'Webhook'),
  'backlog.you': word('You', '你'),
  'backlog.state.retrying': word('Retrying', '正在重试'),
  'backlog.state.unsure': word('May not have arrived', '可能未送达'),
  'backlog.state.failed': word('Not delivered', '未送达'),
  'backlog.resend': word('Resend', '重新发送'),
  'backlog.dismiss': word('Do not send', '不再发送'),
  'backlog.row.waiting': word<{ amount: number }>(
    (v) => `${v.amount} waiting`,
    (v) => `${v.amount} 条等待中`,
  ),
  'backlog.row.undelivered': word<{ amount: number }>(
    (v) => `${v.amount} not delivered`,
    (v) => `${v.amount} 条未送达`,
  ),
  'backlog.row.retrying': word<{ amount: number }>(
    (v) => `Retrying ${count(v.amount, 'reply', 'replies')}`,
    (v) => `正在重试 ${v.amount} 条回复`,
  ),
};
