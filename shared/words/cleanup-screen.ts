import { count, digits, word } from './word';

type Amount = { amount: number };

export const cleanupScreenWords = {
  'cleanupScreen.toArchive': word<Amount>(
    (v) => `${count(v.amount, 'session')} to shelve`,
    (v) => `将搁置 ${v.amount} 个会话`,
  ),
  'cleanupScreen.toRemove': word<Amount>(
    (v) => `${count(v.amount, 'session')} to remove`,
    (v) => `将移除 ${v.amount} 个会话`,
  ),
  'cleanupScreen.toRepair': word<Amount>(
    (v) => `${digits(v.amount)} to repair`,
    (v) => `将修复 ${v.amount} 个`,
  ),
  'cleanupScreen.toErase': word<Amount & { size: string }>(
    (v) => `${count(v.amount, 'file')} to erase (${v.size})`,
    (v) => `将删除 ${v.amount} 个文件（${v.size}）`,
  ),
  'cleanupScreen.apply': word('Apply', '执行'),
  'cleanupScreen.applyTitle': word('Apply this cleanup?', '执行这次清理？'),
  'cleanupScreen.applyWarning': word<{ what: string }>(
    (v) => `It cannot be undone on this connection. The result: ${v.what}.`,
    (v) => `在此连接上无法撤销。结果：${v.what}。`,
  ),
  'cleanupScreen.undoLast': word('Undo last', '撤销上次'),
  'cleanupScreen.previewAgain': word('Preview again', '重新预览'),
  'cleanupScreen.planning': word('Working out the plan…', '正在生成清理计划…'),
  'cleanupScreen.working': word('A cleanup is under way', '正在清理'),
  'cleanupScreen.noPreview': word('There is no plan to show', '没有可显示的计划'),
  'cleanupScreen.noneTicked': word('Nothing is ticked', '未勾选任何项目'),
  'cleanupScreen.nothing': word('Nothing to clean up', '没有需要清理的内容'),
  'cleanupScreen.nothingHint': word('Nothing that a cleanup takes is due.', '可清理的内容都还没有到期。'),
  'cleanupScreen.done': word('Cleaned up', '清理完成'),
  'cleanupScreen.partlyDone': word<Amount>(
    (v) => `Cleaned up, but for ${count(v.amount, 'item')}. See History.`,
    (v) => `清理完成，但有 ${v.amount} 项未能处理，详见“历史”。`,
  ),
  'cleanupScreen.applyShelves': word<{ what: string; removes: boolean }>(
    (v) =>
      `The result: ${v.what}. Shelved sessions stay in OpenClaw, and Undo brings them back.${v.removes ? ' Removed ones stay removed.' : ''}`,
    (v) =>
      `结果：${v.what}。搁置的会话仍保留在 OpenClaw 中，撤销可将其恢复。${v.removes ? '已移除的会话不会恢复。' : ''}`,
  ),
  'cleanupScreen.stillRemoved': word<{ amount: number }>(
    (v) => `OpenClaw cannot put back the ${count(v.amount, 'session')} that it removed.`,
    (v) => `OpenClaw 无法放回已移除的 ${v.amount} 个会话。`,
  ),
  'cleanupScreen.undone': word<{ rows: number; files: number }>(
    (v) => `Put back ${count(v.rows, 'session')} and ${count(v.files, 'file')}`,
    (v) => `已放回 ${v.rows} 个会话和 ${v.files} 个文件`,
  ),
  'cleanupScreen.keysTaken': word<Amount>(
    (v) => `${count(v.amount, 'chat has', 'chats have')} begun again since. What was said before is in the Archive.`,
    (v) => `有 ${v.amount} 个聊天此后已重新开始，之前的对话在“归档”中。`,
  ),

  'cleanupScreen.stale': word('The plan has changed', '计划已发生变化'),
  'cleanupScreen.staleHint': word('Check the new plan below, then apply again.', '请查看下面的新计划，然后重新执行。'),
  'cleanupScreen.new': word('New', '新增'),
  'cleanupScreen.noPlan': word<{ agentId: string }>(
    (v) => `The store of the agent "${v.agentId}" cannot be read, so none of its sessions or files will be touched.`,
    (v) => `智能体 “${v.agentId}” 的会话库无法读取，因此不会改动它的任何会话或文件。`,
  ),
  'cleanupScreen.interrupted': word<{ at: string }>(
    (v) => `The cleanup of ${v.at} was interrupted. It can still be finished or undone.`,
    (v) => `${v.at} 的清理被中断，仍可完成或撤销。`,
  ),
  'cleanupScreen.undoInterrupted': word<{ at: string }>(
    (v) => `Undoing the cleanup of ${v.at} was interrupted. Undo it again to put back the rest.`,
    (v) => `撤销 ${v.at} 的清理时被中断，请再次撤销以放回其余内容。`,
  ),
  'cleanupScreen.finish': word('Finish it', '继续完成'),
  'cleanupScreen.undoIt': word('Undo it', '撤销它'),

  'cleanupScreen.tab.plan': word('What goes', '将清理'),
  'cleanupScreen.tab.kept': word('What stays', '将保留'),
  'cleanupScreen.tab.runs': word('History', '历史'),
  'cleanupScreen.group.people': word("People's sessions", '与人的会话'),
  'cleanupScreen.group.automated': word('Automated sessions', '自动会话'),
  'cleanupScreen.group.strayChats': word("People's chats with no session", '没有会话的聊天'),
  'cleanupScreen.group.strayRuns': word('Automated runs with no session', '没有会话的自动运行记录'),
  'cleanupScreen.group.archives': word('Old archives', '旧归档'),
  'cleanupScreen.group.leftovers': word('Leftover files', '残留文件'),
  'cleanupScreen.strayChatsHint': word(
    'These may be the only copies, so they start unticked.',
    '它们可能是仅存的副本，因此默认不勾选。',
  ),
  'cleanupScreen.someOf': word<{ some: string; all: string }>(
    (v) => `${v.some} of ${v.all}`,
    (v) => `${v.some} / ${v.all}`,
  ),
  'cleanupScreen.outcome.archived': word('stays in the Archive', '对话保留在“归档”中'),
  'cleanupScreen.outcome.erased': word('its transcript is erased', '对话记录将被删除'),
  'cleanupScreen.outcome.shelved': word('stays in OpenClaw, shelved', '将搁置在 OpenClaw 中'),
  'cleanupScreen.action.remove': word('Remove', '移除'),
  'cleanupScreen.action.shelve': word('Shelve', '搁置'),
  'cleanupScreen.action.repair': word('Repair', '修复'),
  'cleanupScreen.action.archive': word('Archive', '归档'),
  'cleanupScreen.action.erase': word('Erase', '删除'),
  'cleanupScreen.action.leave': word('Leave', '保留'),
  'cleanupScreen.read': word('Read it', '阅读'),
  'cleanupScreen.noneKept': word('No sessions to list', '没有可列出的会话'),

  'cleanupScreen.noRuns': word('No cleanups yet', '还没有清理记录'),
  'cleanupScreen.onlyThese': word(
    'Only what the finding named is ticked. Applying it changes nothing about the rest.',
    '只勾选了该问题涉及的项目。应用后不会影响其余内容。',
  ),
  'cleanupScreen.wholePlan': word('Tick the whole plan', '勾选整个计划'),
  'cleanupScreen.ticksUnkept': word<{ why: string }>(
    (v) => `What you untick is not remembered. ${v.why}`,
    (v) => `取消勾选不会被记住。${v.why}`,
  ),
  'cleanupScreen.noRunsThroughOpenClaw': word(
    'Each cleanup that you apply from this machine is listed here. OpenClaw’s own maintenance is not.',
    '你在这台电脑上执行的每次清理都会列在这里，OpenClaw 自己的维护则不会。',
  ),
  'cleanupScreen.noRunsHint': word(
    'Each cleanup that you apply, and each automatic one, is listed here.',
    '你执行的每次清理和每次自动维护都会列在这里。',
  ),
  'cleanupScreen.by.operator': word('Applied by you', '由你执行'),
  'cleanupScreen.by.automatic': word('Automatic maintenance', '自动维护'),
  'cleanupScreen.by.cron': word('Expired cron runs', '过期的定时任务运行'),
  'cleanupScreen.state.warned': word('Reported only', '仅报告'),
  'cleanupScreen.state.interrupted': word('Interrupted', '已中断'),
  'cleanupScreen.state.undoing': word('Undo interrupted', '撤销被中断'),
  'cleanupScreen.state.undone': word('Undone', '已撤销'),
  'cleanupScreen.wouldHave': word<{ what: string }>(
    (v) => `Nothing was changed. If enforced: ${v.what}`,
    (v) => `未做任何更改。若强制执行：${v.what}`,
  ),

  'cleanupScreen.options': word('Repairs, disk use and limits', '修复、磁盘占用与限制'),
  'cleanupScreen.repairs': word('Repairs', '修复'),
  'cleanupScreen.fixMissing': word('Missing transcripts', '缺失的对话记录'),
  'cleanupScreen.fixMissingHint': word('Sessions that hold no message', '没有任何消息的会话'),
  'cleanupScreen.fixDmScope': word('Stranded direct chats', '遗留的私聊'),
  'cleanupScreen.fixDmScopeHint': word('No message reaches them now', '已不会再收到消息的私聊'),
  'cleanupScreen.missingIsOpenClaws': word(
    'Here, missing transcripts are left to OpenClaw’s own maintenance.',
    '在这里，缺失的对话记录由 OpenClaw 自己的维护处理。',
  ),
  'cleanupScreen.needsFiles': word(
    "This needs the store's files, which cannot be read here.",
    '此操作需要会话库的文件，而这里无法读取。',
  ),
  'cleanupScreen.disk': word('Disk use', '磁盘占用'),
  'cleanupScreen.now': word('Now', '现在'),
  'cleanupScreen.after': word('After', '之后'),
  'cleanupScreen.total': word('Total', '合计'),
  'cleanupScreen.files': word<Amount>(
    (v) => count(v.amount, 'file'),
    (v) => `${v.amount} 个文件`,
  ),
  'cleanupScreen.kind.transcripts': word('Transcripts', '对话记录'),
  'cleanupScreen.kind.archives': word('Archives', '归档'),
  'cleanupScreen.kind.trajectories': word('Trajectories', '调试轨迹'),
  'cleanupScreen.kind.strays': word('Strays', '无主文件'),
  'cleanupScreen.kind.store': word('Store', '会话库'),
  'cleanupScreen.kind.other': word('Other', '其他'),
  'cleanupScreen.trash': word('Trash', '回收站'),
  'cleanupScreen.trashHolds': word<{ size: string; until: string }>(
    (v) => `${v.size}, held for undoing until ${v.until}.`,
    (v) => `${v.size}，为撤销而保留至 ${v.until}。`,
  ),
  'cleanupScreen.trashLapsed': word<{ size: string }>(
    (v) => `${v.size}, past its 7 days. The next cleanup frees it.`,
    (v) => `${v.size}，已超过 7 天，下次清理时释放。`,
  ),
  'cleanupScreen.freeNow': word('Free now', '立即释放'),
  'cleanupScreen.freeTitle': word<{ size: string }>(
    (v) => `Free ${v.size} now?`,
    (v) => `立即释放 ${v.size}？`,
  ),
  'cleanupScreen.freeWarning': word(
    'The erased files are then gone for good, and no past cleanup can be undone. What is in the Archive stays.',
    '已删除的文件将永久消失，之前的清理也无法再撤销。“归档”中的内容不受影响。',
  ),
  'cleanupScreen.freeConfirm': word('Empty the trash', '清空回收站'),
  'cleanupScreen.limits': word('Limits', '限制'),
  'cleanupScreen.change': word('Change', '修改'),
  'cleanupScreen.limitsAre': word<{ period: string; cap: string }>(
    (v) => `Unused sessions last ${v.period}, and an agent keeps up to ${v.cap}.`,
    (v) => `未使用的会话保留 ${v.period}，每个智能体最多 ${v.cap} 个。`,
  ),
  'cleanupScreen.budgetIs': word<{ size: string }>(
    (v) => ` Its disk budget is ${v.size}.`,
    (v) => `磁盘配额为 ${v.size}。`,
  ),
  'cleanupScreen.openClawEnforces': word(
    'While it runs, OpenClaw applies these by itself. That is not listed in History, and what it removes cannot be put back.',
    'OpenClaw 运行时会自动执行这些限制。这不会列入历史记录，它移除的内容也无法放回。',
  ),
  'cleanupScreen.enforces': word(
    'A running gateway applies these by itself. What it erases can be undone from History for 7 days, unless it was for the disk budget.',
    '网关运行时会自动执行这些限制。除了为磁盘配额而删除的内容，都可以在 7 天内从历史记录中撤销。',
  ),
};
