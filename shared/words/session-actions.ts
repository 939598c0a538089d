import { count, digits, word } from './word';

export const sessionActionWords = {
  'sessions.new': word('New', '新建'),
  'sessions.reset': word('Reset', '重置'),
  'sessions.dock': word('Dock', '停靠'),
  'sessions.more': word('More actions', '更多操作'),
  'sessions.pin': word('Pin', '置顶'),
  'sessions.unpin': word('Unpin', '取消置顶'),
  'sessions.unshelve': word('Unshelve', '取消搁置'),
  'sessions.unshelved': word<{ amount: number }>(
    (v) => `Unshelved ${count(v.amount, 'session')}`,
    (v) => `已取消搁置 ${v.amount} 个会话`,
  ),
  'sessions.copyKey': word('Copy the key', '复制键'),

  'sessions.rename': word('Rename…', '重命名…'),
  'sessions.renameTitle': word<{ name: string }>(
    (v) => `Rename “${v.name}”`,
    (v) => `重命名 “${v.name}”`,
  ),
  'sessions.name': word('Name', '名称'),
  'sessions.renameHint': word("Leave it blank to use the chat's own name.", '留空则使用聊天本身的名称。'),

  'sessions.delete': word('Delete…', '删除…'),
  'sessions.deleteTitle': word<{ amount: number }>(
    (v) => `Delete ${count(v.amount, 'session')}?`,
    (v) => `要删除 ${v.amount} 个会话吗？`,
  ),
  'sessions.andMore': word<{ names: string; more: number }>(
    (v) => `${v.names} and ${digits(v.more)} more`,
    (v) => `${v.names}，另有 ${v.more} 个`,
  ),
  'sessions.deleteArchives': word(
    'What was said goes to the Archive, and can be restored from there.',
    '对话内容会移入归档，可以从那里恢复。',
  ),
  'sessions.deleteRestarts': word(
    'A later message from the same chat starts a new session.',
    '同一聊天之后的消息会开始新会话。',
  ),
  'sessions.deletePinned': word<{ amount: number }>(
    (v) => `This includes ${count(v.amount, 'pinned session')}.`,
    (v) => `其中包括 ${v.amount} 个置顶会话。`,
  ),
  'sessions.deleteConfirm': word('Delete', '删除'),
  'sessions.deleted': word<{ amount: number }>(
    (v) => `Deleted ${count(v.amount, 'session')}`,
    (v) => `已删除 ${v.amount} 个会话`,
  ),

  'reset.title.new': word<{ name: string }>(
    (v) => `New conversation in “${v.name}”`,
    (v) => `在 “${v.name}” 中开始新对话`,
  ),
  'reset.title.reset': word<{ name: string }>(
    (v) => `Reset “${v.name}”?`,
    (v) => `要重置 “${v.name}” 吗？`,
  ),
  'reset.confirm.new': word('Start new conversation', '开始新对话'),
  'reset.confirm.reset': word('Reset', '重置'),
  'reset.window': word<{ tokens: string }>(
    (v) => `${v.tokens} tokens`,
    (v) => `${v.tokens} 个词元`,
  ),
  'reset.defaultModel': word('default', '默认'),
  'reset.noModels': word(
    'The config lists no models. Add one on the Gateway screen.',
    '配置中没有模型，请在网关页面添加。',
  ),
  'reset.forgets': word(
    'The agent forgets this conversation, and the next message starts from an empty context.',
    '智能体会忘记这段对话，下一条消息从空的上下文开始。',
  ),
  'reset.forgetsTokens': word<{ tokens: string }>(
    (v) =>
      `The agent forgets this conversation (${v.tokens} tokens), and the next message starts from an empty context.`,
    (v) => `智能体会忘记这段对话（${v.tokens} 个词元），下一条消息从空的上下文开始。`,
  ),
  'reset.ends': word(
    'This conversation ends, and an empty one takes its place.',
    '这段对话将结束，由一段空的对话取代。',
  ),
  'reset.sinceArchived': word('What was said since is in the Archive.', '此后说过的内容已移入归档。'),
  'reset.undoneGone': word<{ name: string }>(
    (v) => `The conversation of “${v.name}” is back in the Archive`,
    (v) => `“${v.name}” 的对话已放回归档`,
  ),
  'reset.archived': word(
    'What was said goes to the Archive. You can undo this at once, or restore it later.',
    '对话内容会移入归档。可以立即撤销，也可以以后恢复。',
  ),
  'reset.keptByAddress': word(
    'OpenClaw keeps what was said. You can undo this at once, or restore it from the Lifecycle tab until the next reset.',
    'OpenClaw 会保留对话内容。可以立即撤销，也可以在下次重置之前从生命周期页恢复。',
  ),
  'reset.noUndo': word<{ why: string }>(
    (v) => `This cannot be undone from here. ${v.why}`,
    (v) => `此操作无法在这里撤销。${v.why}`,
  ),
  'reset.endsDock': word(
    'The dock ends, and replies go back to the original channel.',
    '停靠随之结束，回复会回到原来的渠道。',
  ),
  'reset.busy': word(
    'A reply is on its way. It will not be part of the new conversation.',
    '有一条回复正在生成，它不会进入新对话。',
  ),
  'reset.done': word<{ name: string }>(
    (v) => `“${v.name}” has a new conversation`,
    (v) => `“${v.name}” 已开始新对话`,
  ),
  'reset.undone': word<{ name: string }>(
    (v) => `“${v.name}” has its earlier conversation back`,
    (v) => `“${v.name}” 已恢复之前的对话`,
  ),

  'docking.title': word<{ name: string }>(
    (v) => `Dock “${v.name}”`,
    (v) => `停靠 “${v.name}”`,
  ),
  'docking.current': word('replies go here now', '回复目前发往这里'),
  'docking.choose': word('Choose whose replies move, and where to.', '请选择要把谁的回复发往哪里。'),
  'docking.moves': word<{ person: string; channel: string }>(
    (v) => `Replies to ${v.person} go to ${v.channel}.`,
    (v) => `给 ${v.person} 的回复会发往 ${v.channel}。`,
  ),
  'docking.returns': word<{ person: string; channel: string }>(
    (v) => `The dock ends, and ${v.person} is answered wherever they write, such as on ${v.channel}.`,
    (v) => `停靠结束，${v.person} 在哪里发消息就在哪里得到回复，例如 ${v.channel}。`,
  ),
  'docking.movesOwn': word<{ person: string; channel: string }>(
    (v) => `Heartbeats to the latest chat, and webhooks that name nobody, go to ${v.person} on ${v.channel}.`,
    (v) => `发往最近聊天的心跳和未指定收件人的 Webhook，会通过 ${v.channel} 发给 ${v.person}。`,
  ),
  'docking.untilNext': word(
    'It holds until that one resets, or you dock it back.',
    '直到那段新对话重置或停靠回原渠道为止。',
  ),
  'docking.doneOwn': word<{ person: string; channel: string }>(
    (v) => `This session’s own turns now go to ${v.person} on ${v.channel}`,
    (v) => `此会话自己的消息现在通过 ${v.channel} 发给 ${v.person}`,
  ),
  'docking.ended': word<{ person: string; channel: string }>(
    (v) => `The dock has ended, and ${v.person} is answered wherever they write`,
    (v) => `停靠已结束，${v.person} 在哪里发消息就在哪里得到回复`,
  ),
  'docking.sameSession': word('The session and its conversation stay the same.', '会话及其对话保持不变。'),
  'docking.until': word(
    'This holds until the session resets, or you dock it back.',
    '直到会话重置或停靠回原渠道为止。',
  ),
  'docking.confirm': word<{ channel: string }>(
    (v) => `Dock to ${v.channel}`,
    (v) => `停靠到 ${v.channel}`,
  ),
  'docking.done': word<{ person: string; channel: string }>(
    (v) => `Replies to ${v.person} now go to ${v.channel}`,
    (v) => `给 ${v.person} 的回复现在发往 ${v.channel}`,
  ),
};
