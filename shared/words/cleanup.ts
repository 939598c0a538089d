import { count, word } from './word';

type Period = { period: string };
type File = { file: string };

const counted = (one: string, many: string, zh: string) =>
  word<{ amount: number }>(
    (v) => count(v.amount, one, many),
    (v) => `${v.amount} ${zh}`,
  );

export const cleanupWords = {
  'cleanup.days': counted('day', 'days', '天'),
  'cleanup.hours': counted('hour', 'hours', '小时'),
  'cleanup.minutes': counted('minute', 'minutes', '分钟'),
  'cleanup.seconds': counted('second', 'seconds', '秒'),
  'cleanup.list': word<{ first: string; rest: string }>(
    (v) => `${v.first}, ${v.rest}`,
    (v) => `${v.first}、${v.rest}`,
  ),

  'cleanup.why.repair': word<File>(
    (v) => `Names the wrong transcript; its own is ${v.file}`,
    (v) => `指向了错误的对话记录，应为 ${v.file}`,
  ),
  'cleanup.why.missing': word('Its transcript is missing or has no message', '对话记录缺失或没有任何消息'),
  'cleanup.why.dm-scope': word(
    'Stranded: direct messages now go to the main session',
    '遗留会话：私聊现在都进入主会话',
  ),
  'cleanup.why.probe': word<Period>(
    (v) => `A model test older than ${v.period}, in a full store`,
    (v) => `超过 ${v.period}的模型测试，且会话数已超上限`,
  ),
  'cleanup.why.age': word<Period>(
    (v) => `Unused for more than ${v.period}`,
    (v) => `超过 ${v.period}未使用`,
  ),
  'cleanup.why.cap': word<{ cap: number }>(
    (v) => `Among the oldest, over the cap of ${count(v.cap, 'session')}`,
    (v) => `超出 ${v.cap} 个会话的上限，且属于最旧的一批`,
  ),
  'cleanup.why.disk': word('Among the oldest, over the disk budget', '超出磁盘配额，且属于最旧的一批'),
  'cleanup.why.cron-run': word<Period>(
    (v) => `A cron run older than ${v.period}`,
    (v) => `超过 ${v.period}的定时任务运行`,
  ),
  'cleanup.why.temp': word('Left by a write that never finished', '未完成的写入留下的临时文件'),
  'cleanup.why.unreferenced': word<Period>(
    (v) => `No session refers to it; unchanged for over ${v.period}`,
    (v) => `没有会话引用它，且超过 ${v.period}未改动`,
  ),
  'cleanup.why.deletedArchive': word<Period>(
    (v) => `Deleted more than ${v.period} ago`,
    (v) => `删除已超过 ${v.period}`,
  ),
  'cleanup.why.resetArchive': word<Period>(
    (v) => `Reset more than ${v.period} ago`,
    (v) => `重置已超过 ${v.period}`,
  ),

  'cleanup.kept.active': word('In use, or has a message or reply waiting', '正在使用，或有消息、回复在等待'),
  'cleanup.kept.main': word('The main session is never removed', '主会话永不移除'),
  'cleanup.kept.pinned': word('Pinned sessions are never removed', '置顶的会话永不移除'),
  'cleanup.kept.kept': word('You chose to keep this conversation', '你选择了保留这段对话'),
  'cleanup.kept.thread': word('Threads and topics are kept at any age', '子区和话题不论多旧都会保留'),
  'cleanup.kept.group': word('Groups and rooms are kept at any age', '群组和频道不论多旧都会保留'),
  'cleanup.kept.direct': word('This OpenClaw keeps direct chats at any age', '此版本的 OpenClaw 会一直保留私聊'),
  'cleanup.kept.recent': word('Used within preserveRecent', '在 preserveRecent 期限内使用过'),
  'cleanup.kept.shelved': word('Already shelved', '已搁置'),
  'cleanup.kept.within': word('Within the limits', '未超出限制'),

  'cleanup.count.active': counted('in use', 'in use', '个正在使用'),
  'cleanup.count.main': counted('main session', 'main sessions', '个主会话'),
  'cleanup.count.pinned': counted('pinned', 'pinned', '个已置顶'),
  'cleanup.count.kept': counted('kept by you', 'kept by you', '个由你保留'),
  'cleanup.count.thread': counted('thread or topic', 'threads and topics', '个子区或话题'),
  'cleanup.count.group': counted('group or room', 'groups and rooms', '个群组或频道'),
  'cleanup.count.direct': counted('direct chat', 'direct chats', '个私聊'),
  'cleanup.count.recent': counted('recently used', 'recently used', '个最近使用过'),
  'cleanup.count.shelved': counted('shelved', 'shelved', '个已搁置'),

  'cleanup.tally.rows': counted('session removed', 'sessions removed', '个会话移除'),
  'cleanup.tally.shelved': counted('session shelved', 'sessions shelved', '个会话搁置'),
  'cleanup.tally.repaired': counted('session repaired', 'sessions repaired', '个会话修复'),
  'cleanup.tally.archived': counted('transcript archived', 'transcripts archived', '份对话记录归档'),
  'cleanup.tally.erased': counted('file erased', 'files erased', '个文件删除'),
  'cleanup.tally.none': word('nothing', '无'),

  'cleanup.capUnmet': word<{ cap: number; total: number; why: string }>(
    (v) =>
      `The cap cannot be met: ${count(v.total, 'session')} are protected (${v.why}), and maxEntries is ${v.cap}. That leaves no room for any other session.`,
    (v) => `无法满足上限：${v.total} 个会话受保护（${v.why}），而 maxEntries 为 ${v.cap}，其他会话已没有名额。`,
  ),
  'cleanup.budgetUnmet': word(
    'The disk budget cannot be met: what is protected takes more than maxDiskBytes.',
    '无法满足磁盘配额：受保护的内容已超过 maxDiskBytes。',
  ),
  'cleanup.setAside': word<File>(
    (v) => `A damaged store was set aside as ${v.file}. Its conversations are left alone until you remove that file.`,
    (v) => `损坏的会话库已另存为 ${v.file}。在你移走该文件之前，其中的对话不会被清理。`,
  ),
  'cleanup.unreadableNeighbour': word<File>(
    (v) => `${v.file} in the same folder may be another store and cannot be read, so no transcript is touched.`,
    (v) => `同一文件夹中的 ${v.file} 可能是另一个会话库且无法读取，因此不会改动任何对话记录。`,
  ),

  'cleanup.warnMode': word(
    'session.maintenance.mode is "warn", so automatic maintenance only reports.',
    'session.maintenance.mode 为 “warn”，因此自动维护只报告、不清理。',
  ),
  'cleanup.auto.removed': word<{ rows: number; files: number }>(
    (v) => `Automatic maintenance ran. Sessions removed: ${v.rows}; files archived or erased: ${v.files}.`,
    (v) => `自动维护已运行。移除会话：${v.rows} 个；归档或删除文件：${v.files} 个。`,
  ),
  'cleanup.auto.wouldRemove': word<{ rows: number; files: number }>(
    (v) =>
      `Automatic maintenance only reports. Sessions due to go: ${v.rows}; files: ${v.files}. Preview a cleanup to see them.`,
    (v) => `自动维护只报告、不清理。待移除会话：${v.rows} 个；文件：${v.files} 个。预览清理即可查看。`,
  ),
  'cleanup.untrusted': word(
    'This home had sessions before Tidewatch served it, so automatic maintenance only reports until you have applied one cleanup.',
    '此目录在 Tidewatch 提供服务之前已有会话，因此在你执行一次清理之前，自动维护只报告、不清理。',
  ),
  'cleanup.planLapsed': word('That preview is no longer held. Nothing was changed.', '该预览已失效，未做任何更改。'),
  'cleanup.rulesChanged': word(
    'The config or the store changed after the preview. Nothing was changed.',
    '预览之后配置或会话库发生了变化，未做任何更改。',
  ),
  'cleanup.itemChanged': word<{ name: string }>(
    (v) => `${v.name} changed after the preview, so nothing was removed.`,
    (v) => `${v.name} 在预览之后发生了变化，因此没有移除任何内容。`,
  ),
  'cleanup.unfinished.run': word(
    'A cleanup was interrupted. Finish it or undo it first.',
    '有一次清理被中断，请先完成或撤销它。',
  ),
  'cleanup.unfinished.undo': word(
    'An undo was interrupted. Undo again to complete it.',
    '有一次撤销被中断，请再次撤销以完成。',
  ),
  'cleanup.stop': word('Stop', '停止'),
  'cleanup.stopped': word('Stopped part of the way. Nothing is lost.', '已中途停止，没有丢失任何内容。'),
  'cleanup.nothingToFinish': word('No cleanup is waiting to be finished.', '没有等待完成的清理。'),
  'cleanup.junkRows': word(
    'The store has entries that are not sessions, so transcripts that no session refers to are left alone.',
    '会话库中有不是会话的条目，因此没有会话引用的对话记录会保持原样。',
  ),
  'cleanup.leftUnticked': word<{ amount: number }>(
    (v) => `Left as they are, since they were unticked in the window: ${count(v.amount, 'item')}.`,
    (v) => `有 ${v.amount} 项已在窗口中取消勾选，因此保持原样。`,
  ),
  'cleanup.nothingToUndo': word(
    'There is no cleanup to undo. One can be undone for 7 days, unless the trash is emptied.',
    '没有可撤销的清理。清理可在 7 天内撤销，除非回收站已清空。',
  ),
  'cleanup.notLast': word(
    'That is no longer the last cleanup. Undo the later one first.',
    '这已不是最近一次清理，请先撤销更晚的那次。',
  ),
  'cleanup.otherStore': word<File>(
    (v) => `That cleanup was of ${v.file}, which is not this agent's store now. Name it with --store.`,
    (v) => `那次清理针对的是 ${v.file}，它现在不是此智能体的会话库。请用 --store 指定。`,
  ),
  'cleanup.fileFailed': word<File & { why: string }>(
    (v) => `${v.file} is still there. ${v.why}`,
    (v) => `${v.file} 仍在原处。${v.why}`,
  ),
  'cleanup.nameTaken': word<File>(
    (v) => `There is another ${v.file} now, and it was not replaced.`,
    (v) => `现在已有另一个 ${v.file}，未将其替换。`,
  ),
  'cleanup.fileGone': word<File>(
    (v) => `${v.file} has since been moved or erased, and could not be put back.`,
    (v) => `${v.file} 此后已被移走或删除，无法放回。`,
  ),
  'cleanup.inUseElsewhere': word<{ key: string }>(
    (v) => `The conversation of ${v.key} has since been restored to another session, and stays there.`,
    (v) => `${v.key} 的对话此后已恢复到另一个会话，将留在那里。`,
  ),
  'cleanup.leftChanged': word<{ name: string }>(
    (v) => `${v.name} changed meanwhile, and was left as it is.`,
    (v) => `${v.name} 在此期间发生了变化，已保持原样。`,
  ),
};
