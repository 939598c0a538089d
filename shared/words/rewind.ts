import { count, digits, word } from './word';

type Named = { name: string };

export const rewindWords = {
  'archive.ended.rewound': word('Rewound', '已回退'),
  'attach.no.rewind': word(
    'OpenClaw can rewind a chat from 2026.8 on. With this release, compact or reset it.',
    'OpenClaw 从 2026.8 起才能回退聊天。在此版本上请压缩或重置。',
  ),
  'rewind.no.person': word('A chat can be rewound only to a message that a person wrote.', '只能回退到由人写的消息。'),
  'rewind.no.reset': word(
    'That message is not among those since the last reset. To go further back, restore its conversation from the Archive.',
    '该消息不在上次重置之后的消息中。如需回到更早，请从归档恢复那段对话。',
  ),
  'rewind.notInHistory': word(
    'OpenClaw reported a rewind, but its history still holds that message. Nothing was taken back.',
    'OpenClaw 报告已回退，但它的历史中仍有该消息。没有撤回任何内容。',
  ),
  'rewind.open': word('Rewind to here…', '回退到这里…'),
  'rewind.before': word('Rewind to before this…', '回退到它之前…'),
  'rewind.title': word<Named>(
    (v) => `Rewind ${v.name} to before this message?`,
    (v) => `将 ${v.name} 回退到这条消息之前？`,
  ),
  'rewind.confirm': word('Rewind', '回退'),
  'rewind.drops': word<{ messages: number; tokens: string }>(
    (v) =>
      `The model forgets ${v.messages === 1 ? 'this message' : `this message and the ${v.messages === 2 ? 'one' : digits(v.messages - 1)} after it`}: about ${v.tokens} tokens.`,
    (v) =>
      `模型将忘记${v.messages === 1 ? '这条消息' : `这条消息及其后的 ${digits(v.messages - 1)} 条`}，约 ${v.tokens} 个词元。`,
  ),
  'rewind.senders': word<{ names: string }>(
    (v) => `That takes in what several people wrote: ${v.names}.`,
    (v) => `其中包含多个人写的内容：${v.names}。`,
  ),
  'rewind.uncompacts': word(
    'It goes back past a compaction, so the context may be larger than it is now.',
    '它会回到某次压缩之前，因此上下文可能比现在更大。',
  ),
  'rewind.archived': word(
    'The whole conversation goes to the Archive, and you can undo this.',
    '完整的对话会进入归档，此操作可以撤销。',
  ),
  'rewind.superseded': word(
    'OpenClaw keeps the whole conversation, to read and search. Only Undo, offered straight afterwards, brings it back.',
    'OpenClaw 会保留完整的对话以供阅读和搜索。只有随即出现的“撤销”能将它恢复。',
  ),
  'rewind.stays': word(
    'Replies that were sent stay in the channel, and what tools did is not undone.',
    '已发出的回复仍留在渠道中，工具做过的事也不会撤销。',
  ),
  'rewind.expired': word(
    'This chat has expired, so its next message starts a new conversation all the same.',
    '此聊天已过期，下一条消息仍会开始新的对话。',
  ),
  'rewind.done': word<Named>(
    (v) => `${v.name} was rewound`,
    (v) => `已回退 ${v.name}`,
  ),

  'context.largest': word('Largest things in it', '其中最大的内容'),
  'context.largestNote': word('Estimated from their length.', '按长度估算。'),
  'context.noLargest': word('Nothing is in it yet.', '目前还没有内容。'),
  'context.workspaceFile': word('Workspace file, sent with every turn', '工作区文件，每个回合都会发送'),
  'context.fileGone': word<{ file: string }>(
    (v) => `${v.file} is not on this machine.`,
    (v) => `本机上没有 ${v.file}。`,
  ),
  'context.compactsAt': word<{ tokens: string }>(
    (v) => `Compaction starts at about ${v.tokens}.`,
    (v) => `约在 ${v.tokens} 时开始压缩。`,
  ),
  'context.turnsLeft': word<{ amount: number }>(
    (v) => `Roughly ${count(v.amount, 'more turn')} at the recent pace.`,
    (v) => `按最近的速度，大约还剩 ${digits(v.amount)} 个回合。`,
  ),
  'context.manyTurnsLeft': word<{ amount: number }>(
    (v) => `Over ${digits(v.amount)} more turns at the recent pace.`,
    (v) => `按最近的速度，还剩 ${digits(v.amount)} 个回合以上。`,
  ),
  'context.noTurnsLeft': word('The next turn is likely to reach it.', '下一个回合很可能就会达到。'),
  'context.compactionMark': word('Compaction', '压缩点'),
};
