import { count, word } from './word';

/** Restoring through a running OpenClaw. */
export const restoreWords = {
  'restore.no.superseded': word(
    'OpenClaw can copy only from a session’s present transcript, and this conversation is in an earlier one. You can still export it.',
    'OpenClaw 只能从会话当前的记录中复制，而这段对话在更早的记录里。你仍可以导出它。',
  ),
  'restore.no.deleted': word(
    'Its session was deleted, and OpenClaw cannot copy from a deleted one. You can still export it.',
    '它的会话已被删除，OpenClaw 无法从已删除的会话中复制。你仍可以导出它。',
  ),
  'restore.no.oldFile': word(
    'OpenClaw 2026.7 archived this conversation, and it is not in the database that OpenClaw now copies from. You can still export it.',
    '这段对话由 OpenClaw 2026.7 归档，不在 OpenClaw 现在用于复制的数据库中。你仍可以导出它。',
  ),
  'restore.no.older': word(
    'By address, only the conversation from before the last reset can be restored. Open the home on the gateway’s machine for this one, or export it.',
    '通过地址连接时，只能恢复上次重置之前的那段对话。请在网关所在的机器上打开目录来恢复，或将其导出。',
  ),
  'restore.no.unopened': word(
    'OpenClaw does not tell which conversation this is in. The session’s Lifecycle tab offers the one from before the last reset.',
    'OpenClaw 不提供这条消息属于哪段对话。会话的生命周期页可以恢复上次重置之前的对话。',
  ),
  'restore.no.previous': word<{ key: string }>(
    (v) => `"${v.key}" has no conversation from before a reset.`,
    (v) => `“${v.key}” 没有重置之前的对话。`,
  ),
  'restore.no.reply': word(
    'OpenClaw copies a conversation up to its last finished reply, and this one has none. You can still export it.',
    'OpenClaw 只复制到对话中最后一条完整的回复，而这段对话没有回复。你仍可以导出它。',
  ),
  'restore.running': word(
    'A turn is running in this session. Wait for it, or stop it.',
    '此会话有正在进行的回合。请等它结束，或将其停止。',
  ),
  'restore.badCopy': word(
    'OpenClaw’s copy did not hold this conversation, so the session was left as it was. You can still export it.',
    'OpenClaw 的副本中没有这段对话，因此会话保持原样。你仍可以导出它。',
  ),
  'restore.notInHistory': word('Its history did not show the conversation.', '其历史记录中没有出现这段对话。'),
  'restore.openedApart': word<{ label: string; problem: string }>(
    (v) =>
      `The conversation could not be put back in its chat, and is open as a session of its own, “${v.label}”. ${v.problem}`,
    (v) => `无法把对话放回原聊天，已将其作为独立会话 “${v.label}” 打开。${v.problem}`,
  ),
  'restore.notPutBack': word<{ why: string }>(
    (v) => `${v.why} The chat no longer has the conversation that it had. That one is kept, and the Archive lists it.`,
    (v) => `${v.why}该聊天原有的对话已不在其中。那段对话已保留，可在归档中找到。`,
  ),
  'restore.no.shelved': word('This session is shelved. Unshelve it first.', '此会话已搁置，请先取消搁置。'),
  'restore.untested': word<{ version: string; tested: string }>(
    (v) =>
      `This is OpenClaw ${v.version}, and restoring is tested only on ${v.tested}. The result is checked before it is reported.`,
    (v) => `这是 OpenClaw ${v.version}，恢复功能只在 ${v.tested} 上测试过。结果会先经过检查再报告。`,
  ),
  'restore.leftOut': word<{ amount: number }>(
    (v) =>
      `The model will not be given the last ${count(v.amount, 'message')}, which came after its last finished reply.`,
    (v) => `最后 ${v.amount} 条消息在最后一条完整回复之后，不会提供给模型。`,
  ),
  'restore.keepsFork': word(
    'OpenClaw keeps what is replaced as a shelved session, so that this can be undone.',
    'OpenClaw 会把被替换的内容保留为一个搁置的会话，以便撤销。',
  ),
  'archive.exportAsk': word('Export…', '导出…'),
  'restore.previous': word('Restore the one from before the last reset…', '恢复上次重置之前的对话…'),
  'restore.label.kept': word<{ name: string; time: string }>(
    (v) => `${v.name} (replaced ${v.time})`,
    (v) => `${v.name}（被替换于 ${v.time}）`,
  ),
  'restore.label.apart': word<{ name: string; time: string }>(
    (v) => `${v.name} (restored ${v.time})`,
    (v) => `${v.name}（恢复于 ${v.time}）`,
  ),
  'archive.why.keptAs': word<{ label: string }>(
    (v) => `OpenClaw keeps it as the shelved session “${v.label}”.`,
    (v) => `OpenClaw 将其保留为搁置的会话 “${v.label}”。`,
  ),
};
