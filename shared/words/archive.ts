import { word } from './word';

export const archiveWords = {
  'archive.ended.manual': word('Reset by hand', '手动重置'),
  'archive.ended.daily': word('Daily reset', '每日重置'),
  'archive.ended.idle': word('Idle reset', '闲置重置'),
  'archive.ended.interrupted': word('Last run cut short', '上次运行被中断'),
  'archive.ended.rerun': word('The job ran again', '任务再次运行'),
  'archive.ended.deleted': word('Deleted', '已删除'),
  'archive.ended.cleanup': word('Removed by cleanup', '被清理移除'),
  'archive.ended.replaced': word('Replaced by a restore', '被恢复的对话替换'),
  'archive.ended.reset': word('Reset', '已重置'),
  'archive.ended.backup': word('Backup', '备份'),
  'archive.ended.unreferenced': word('Unreferenced', '无引用'),
  'archive.ended.superseded': word('Replaced', '已被替换'),
  'archive.ended.storeLost': word('Store unreadable', '会话库无法读取'),
  'archive.likely.daily': word('Likely daily', '可能是每日重置'),
  'archive.likely.idle': word('Likely idle', '可能是闲置重置'),
  'archive.likely.rerun': word('Likely ran again', '可能是任务再次运行'),
  'archive.likely.none': word('No rule explains this', '没有规则能解释'),
  'archive.why.inferred': word<{ rule: string }>(
    (v) => `The cause was not recorded. Today's rule fits its times: ${v.rule}.`,
    (v) => `原因未被记录。当前规则与其时间吻合：${v.rule}。`,
  ),
  'archive.why.unexplained': word(
    "The cause was not recorded, and today's rules would have kept it. Someone may have typed /new or /reset.",
    '原因未被记录，按当前规则它本应保留。可能有人输入了 /new 或 /reset。',
  ),
  'archive.why.notRecorded': word('The cause was not recorded.', '原因未被记录。'),
  'archive.why.backup': word(
    'An earlier copy, such as a trim or a repair leaves.',
    '较早的副本，例如裁剪或修复时留下的。',
  ),
  'archive.why.deleted': word(
    'Its session was deleted by hand or by a cleanup; nothing recorded which.',
    '其会话被手动删除或被清理，没有记录是哪一种。',
  ),
  'archive.why.rerun': word(
    'Each run of a cron job starts a new conversation.',
    '定时任务每次运行都会开始一段新对话。',
  ),
  'archive.why.unreferenced': word('No session points to this transcript.', '没有会话指向这份记录。'),
  'archive.why.superseded': word(
    'Its session moved to a new transcript, as after a fork, a rewind or an expiry. OpenClaw did not record which.',
    '其会话转到了一份新的记录，例如在分叉、回退或过期之后。OpenClaw 没有记录是哪一种。',
  ),
  'archive.why.takenUp': word(
    'It was brought back afterwards, so a later conversation holds these messages too.',
    '它之后被恢复过，因此后来的对话也包含这些消息。',
  ),
  'archive.why.storeLost': word(
    'The store beside it was damaged, so it may have been a current conversation.',
    '它所在的会话库已损坏，因此它可能原本是当前对话。',
  ),

  'archive.evidence.recorded': word('Recorded when it ended', '结束时已记录'),
  'archive.evidence.row': word("Named in the session's row", '会话记录中列有它'),
  'archive.evidence.damagedStore': word('Named in what is left of the damaged store', '损坏的会话库残留内容中列有它'),
  'archive.evidence.database': word("Named in OpenClaw's database", 'OpenClaw 的数据库中有记录'),
  'archive.evidence.importedStore': word('Named in the store from before the upgrade', '升级前的会话库中列有它'),
  'archive.evidence.trajectory': word('Named in its trajectory file', '其轨迹文件中有记录'),
  'archive.evidence.cronJob': word('Its first turn names the cron job', '其第一个回合写明了定时任务'),
  'archive.ownerUnknown': word('Owner unknown', '归属未知'),

  'archive.notFound': word<{ sessionId: string; agentId: string }>(
    (v) => `The agent "${v.agentId}" has no earlier conversation ${v.sessionId}. Nothing was changed.`,
    (v) => `智能体 “${v.agentId}” 没有早先的对话 ${v.sessionId}，未做任何更改。`,
  ),
  'archive.isCurrent': word<{ sessionId: string; key: string }>(
    (v) => `${v.sessionId} is the current conversation of "${v.key}". Nothing was changed.`,
    (v) => `${v.sessionId} 是 “${v.key}” 的当前对话，未做任何更改。`,
  ),
  'archive.otherOwner': word<{ owner: string; key: string }>(
    (v) => `This conversation belongs to "${v.owner}", not to "${v.key}". Pass --force to restore it there anyway.`,
    (v) => `这段对话属于 “${v.owner}”，而不是 “${v.key}”。如仍要恢复到那里，请加上 --force。`,
  ),
  'archive.noSuchTarget': word<{ key: string }>(
    (v) => `There is no session "${v.key}", and no message would reach one of that name. Check the key.`,
    (v) => `没有会话 “${v.key}”，也不会有消息发往这个名称的会话。请检查会话键。`,
  ),
  'archive.badName': word<{ file: string }>(
    (v) => `"${v.file}" cannot give a session its id. Rename it with letters, digits and dashes only.`,
    (v) => `“${v.file}” 不能用作会话 ID。请改成只含字母、数字和连字符的名称。`,
  ),
  'archive.storeIsSound': word<{ file: string }>(
    (v) => `${v.file} is not damaged, so it was left where it is.`,
    (v) => `${v.file} 没有损坏，因此保持原位。`,
  ),
  'archive.recoveryChanged': word(
    'The store has changed since this preview. Nothing was changed.',
    '会话库在预览之后有了变化，未做任何更改。',
  ),
  'undo.lapsed': word(
    'That can no longer be undone. The earlier conversation can still be restored from the Archive.',
    '该操作已无法撤销。仍可从归档中恢复之前的对话。',
  ),
  'undo.archiveGone': word(
    'The earlier conversation has since been restored or erased. Nothing was changed.',
    '之前的对话此后已被恢复或删除，未做任何更改。',
  ),
  'search.lineTooLong': word<{ file: string; megabytes: number }>(
    (v) => `${v.file} has a line over ${v.megabytes} MiB, which was not searched.`,
    (v) => `${v.file} 中有一行超过 ${v.megabytes} MiB，未被搜索。`,
  ),
  'search.inDamagedLine': word<{ file: string }>(
    (v) => `The text is also in a damaged line of ${v.file}, which cannot be shown here. Open it in a text editor.`,
    (v) => `${v.file} 中有一行已损坏的内容也包含该文字，无法在此显示，请用文本编辑器打开。`,
  ),
  'search.tooMany': word<{ limit: number }>(
    (v) => `${v.limit} searches are already running. Cancel one, or wait.`,
    (v) => `已有 ${v.limit} 个搜索在运行，请取消一个或稍候。`,
  ),
};
