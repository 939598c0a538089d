import { count, word } from './word';

export const archiveScreenWords = {
  'archive.summary': word<{ conversations: number; size: string }>(
    (v) => `${count(v.conversations, 'earlier conversation')} · ${v.size}`,
    (v) => `${v.conversations.toLocaleString('zh')} 段早先的对话 · ${v.size}`,
  ),
  'archive.reading': word<{ files: number }>(
    (v) => `Showing the latest while ${count(v.files, 'more file is', 'more files are')} read…`,
    (v) => `先显示最近的对话，正在读取其余 ${v.files} 个文件…`,
  ),
  'archive.list': word('Earlier conversations', '早先的对话'),
  'archive.show': word('Show', '显示'),
  'archive.people': word<{ n: string }>(
    (v) => `Chats ${v.n}`,
    (v) => `聊天 ${v.n}`,
  ),
  'archive.automated': word<{ n: string }>(
    (v) => `Automated ${v.n}`,
    (v) => `自动运行 ${v.n}`,
  ),
  'archive.group': word('Group', '分组'),
  'archive.byChat': word('By chat', '按聊天'),
  'archive.byDay': word('By day', '按日期'),
  'archive.noWords': word('No text', '没有文字'),
  'archive.empty': word('No earlier conversations', '没有早先的对话'),
  'archive.emptyHint': word(
    'When a session resets or is deleted, its conversation is kept here.',
    '会话被重置或删除后，其对话会保留在这里。',
  ),
  'archive.noAutomated': word('No automated runs', '没有自动运行的记录'),
  'archive.noAutomatedHint': word(
    'Past runs of cron jobs, webhooks and sub-agents are kept here.',
    '定时任务、Webhook 和子智能体的历史运行会保留在这里。',
  ),
  'archive.unavailable': word('The Archive is out of reach here', '此处无法查看归档'),
  'archive.searchOnly': word('Search for something that was said', '搜索说过的话'),
  'archive.choose': word('Choose a conversation to read it', '选择一段对话来阅读'),
  'archive.chooseHint': word(
    'You can then export it, or see whether it can be restored as the current conversation of its chat.',
    '之后可以导出它，或查看能否将它恢复为所属聊天的当前对话。',
  ),
  'archive.moreProblems': word<{ first: string; more: number }>(
    (v) => `${v.first} And ${v.more} more.`,
    (v) => `${v.first}另有 ${v.more} 项。`,
  ),
  'archive.current': word('Current', '当前'),
  'archive.isCopy': word(
    'This is where the turn was first made. The conversation went on in a copy, so this one is not restored.',
    '这是该回合最初发生的位置。对话已在副本中继续，因此不恢复这一份。',
  ),
  'archive.rowGone': word('Session removed', '会话已移除'),
  'archive.openSession': word('Open session', '打开会话'),
  'archive.export': word('Export as Markdown', '导出为 Markdown'),
  'archive.exporting': word<{ items: number }>(
    (v) => `Exporting: ${count(v.items, 'message')} so far`,
    (v) => `正在导出：已完成 ${v.items.toLocaleString('zh')} 条消息`,
  ),
  'archive.exported': word('Exported', '已导出'),

  'archive.restore': word('Restore', '恢复'),
  'archive.restoreAsk': word('Restore…', '恢复…'),
  'archive.restoreTo': word<{ name: string }>(
    (v) => `Restore to ${v.name}?`,
    (v) => `恢复到 ${v.name}？`,
  ),
  'archive.restoreWhere': word('Restore to which chat?', '恢复到哪个聊天？'),
  'archive.restoreEffect': word(
    'The next message continues this conversation, and its reset period starts afresh.',
    '下一条消息将接着这段对话继续，重置周期重新开始计算。',
  ),
  'archive.restoreReplaces': word('The current conversation goes to the Archive.', '当前对话将移入归档。'),
  'archive.restoreCreates': word(
    'The session is not in the list now, and will be added.',
    '该会话目前不在列表中，将被添加。',
  ),
  'archive.restoreUnowned': word(
    'Nothing says whose this was. Whoever writes in the chat you choose can ask the agent about it.',
    '没有记录表明它属于谁。在所选聊天中发言的任何人都可以向智能体问起其中的内容。',
  ),
  'archive.findTarget': word('Find a chat by name, id or key', '按名称、ID 或会话键查找聊天'),
  'archive.target': word('Chat', '聊天'),
  'archive.noTarget': word('No chat matches.', '没有匹配的聊天。'),
  'archive.targetNeeded': word('Choose a chat first.', '请先选择一个聊天。'),
  'archive.hitMoved': word('That conversation has ended since the search', '那段对话在搜索之后已经结束'),
  'archive.wroteHere': word('wrote in it', '曾在其中发言'),
  'archive.restoreInstead': word<{ name: string }>(
    (v) => `Choose ${v.name} instead`,
    (v) => `改为 ${v.name}`,
  ),
  'archive.restoreCron': word(
    'The job’s next run starts a new conversation, as each does.',
    '与往常一样，该任务下次运行时会开始一段新对话。',
  ),
  'archive.restoreShared': word(
    'Whoever writes in that chat can ask the agent about all of it, other people’s words too.',
    '在该聊天中发言的人都可以向智能体询问这段对话的全部内容，包括其他人说的话。',
  ),
  'recover.ask': word('Recover…', '恢复会话库…'),
  'recover.title': word<{ agentId: string }>(
    (v) => `Recover the store of “${v.agentId}”?`,
    (v) => `要恢复 “${v.agentId}” 的会话库吗？`,
  ),
  'recover.effect': word<{ sessions: number }>(
    (v) =>
      `${count(v.sessions, 'session comes', 'sessions come')} back. Whatever is in the store’s place is kept under a new name.`,
    (v) => `将找回 ${v.sessions} 个会话。会话库位置上现有的文件会改名保留。`,
  ),
  'recover.list': word('Sessions that come back', '将找回的会话'),
  'recover.dropped': word<{ dropped: number }>(
    (v) => `Entries that are not sessions are taken out: ${v.dropped}.`,
    (v) => `将移除 ${v.dropped} 个不是会话的条目。`,
  ),
  'recover.waiting': word<{ waiting: number }>(
    (v) =>
      `Nothing says whose ${count(v.waiting, 'other conversation is', 'other conversations are')}. You can restore each from the Archive, and cleanup leaves them alone meanwhile.`,
    (v) => `有 ${v.waiting} 段对话无法确定属于哪个聊天。请从归档中恢复它们；在此期间清理不会动它们。`,
  ),
  'recover.confirm': word('Recover', '恢复'),
  'recover.done': word<{ sessions: number }>(
    (v) => `Recovered ${count(v.sessions, 'session')}`,
    (v) => `已找回 ${v.sessions} 个会话`,
  ),
  'recover.keptAs': word<{ file: string }>(
    (v) => `What was there is kept as ${v.file}`,
    (v) => `原有内容已保留为 ${v.file}`,
  ),
  'archive.restored': word<{ name: string }>(
    (v) => `Restored to ${v.name}`,
    (v) => `已恢复到 ${v.name}`,
  ),

  'search.field': word('Search all conversations', '搜索所有对话'),
  'search.results': word('Search results', '搜索结果'),
  'search.running': word('Searching', '正在搜索'),
  'search.stop': word('Stop', '停止'),
  'search.found': word<{ hits: number }>(
    (v) => count(v.hits, 'match', 'matches'),
    (v) => `${v.hits} 处匹配`,
  ),
  'search.foundSome': word<{ hits: number }>(
    (v) => `The first ${count(v.hits, 'match', 'matches')}; add words to narrow it`,
    (v) => `前 ${v.hits} 处匹配；输入更多文字可缩小范围`,
  ),
  'search.stopped': word<{ hits: number }>(
    (v) => `Stopped after ${count(v.hits, 'match', 'matches')}`,
    (v) => `已停止，找到 ${v.hits} 处匹配`,
  ),
  'search.none': word('No matches', '没有匹配项'),
  'search.noneHint': word(
    'The text is taken literally, in any letter case, in current and earlier conversations.',
    '按字面在当前和早先的对话中查找，不区分大小写。',
  ),
};
