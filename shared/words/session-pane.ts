import { count, digits, minutesSpan, word } from './word';

export const sessionPaneWords = {
  'sessions.pane': word('Session details', '会话详情'),
  'sessions.choose': word('Choose a session', '请选择一个会话'),
  'sessions.chooseDetail': word(
    'Its conversation, context and lifecycle appear here.',
    '这里会显示它的对话、上下文和生命周期。',
  ),
  'sessions.tab.conversation': word('Conversation', '对话'),
  'sessions.tab.context': word('Context', '上下文'),
  'sessions.tab.lifecycle': word('Lifecycle', '生命周期'),

  'composer.label': word('Message', '消息'),
  'composer.placeholder': word('Write a message, or / for commands', '输入消息，或输入 / 查看命令'),
  'composer.send': word('Send', '发送'),
  'composer.empty': word('Write a message first.', '请先输入消息。'),
  'composer.commands': word('Commands', '命令'),
  'composer.staysHere': word(
    'The reply appears here only, and joins this context.',
    '回复只显示在这里，并计入此上下文。',
  ),
  'composer.kept': word('Your message is recorded.', '你的消息已记录。'),
  'composer.shelved': word(
    'This session is shelved in OpenClaw, and takes no messages.',
    '此会话已在 OpenClaw 中搁置，不接收消息。',
  ),
  'composer.answer': word('Answer from the gateway', '网关的回答'),

  'context.usedOf': word<{ used: string; window: string }>(
    (v) => `${v.used} of ${v.window} tokens`,
    (v) => `${v.used} / ${v.window} 个词元`,
  ),
  'context.window': word<{ window: string }>(
    (v) => `The window holds ${v.window} tokens`,
    (v) => `窗口可容纳 ${v.window} 个词元`,
  ),
  'context.noWindow': word('limit unknown', '上限未知'),
  'context.windowUnknown': word('The size of the model’s window is not known', '模型窗口的大小未知'),
  'context.usedOfUnknown': word<{ used: string }>(
    (v) => `${v.used} tokens, in a window of unknown size`,
    (v) => `${v.used} 个词元，窗口大小未知`,
  ),
  'context.guessedWindow': word<{ window: string }>(
    (v) => `Until the model’s server or the config gives its size, it is taken to be ${v.window} tokens.`,
    (v) => `在模型服务器或配置给出大小之前，暂按 ${v.window} 个词元计算。`,
  ),
  'context.filesCut': word(
    'The model is given only the start of some workspace files. Shorten them, or give it more room.',
    '部分工作区文件只有开头提供给了模型。请缩短这些文件，或给模型更多空间。',
  ),
  'context.source.store': word('As recorded after the last turn.', '上一轮结束后记录的数值。'),
  'context.source.transcript': word(
    'From the last call in the transcript, since the stored figure exceeds the window.',
    '记录的数值超过了窗口，因此取自对话记录中的最后一次调用。',
  ),
  'context.source.estimate': word(
    "An estimate: the model's provider gave no figures.",
    '估算值：模型提供方没有给出用量。',
  ),
  'context.unknown': word('No usage was recorded for this conversation.', '这段对话没有用量记录。'),
  'context.stale': word(
    'The figure is from before a change, such as a compaction. The next turn renews it.',
    '该数值来自压缩等变动之前，下一轮会更新。',
  ),
  'context.noTurn': word('This conversation has had no turn yet.', '这段对话还没有开始。'),
  'context.breakdown': word('What fills it', '内容构成'),
  'context.breakdownNote': word('Estimated from the text of the last run.', '根据上次运行的文本估算。'),
  'context.noBreakdown': word('No run has reported its prompt yet.', '还没有任何一次运行报告其提示词。'),
  'context.systemPrompt': word('System prompt', '系统提示词'),
  'context.files': word('Files', '文件'),
  'context.tools': word('Tools', '工具'),
  'context.history': word('History', '历史'),
  'context.truncated': word('cut short', '已截断'),
  'context.growth': word('Growth by turn', '逐轮增长'),
  'context.noGrowth': word('No turn has recorded its size yet.', '还没有任何一轮记录其大小。'),
  'context.growthSummary': word<{ from: string; to: string; turns: number }>(
    (v) => `From ${v.from} to ${v.to} tokens over ${count(v.turns, 'turn')}`,
    (v) => `${v.turns} 轮内从 ${v.from} 变为 ${v.to} 个词元`,
  ),
  'context.turns': word<{ amount: number }>(
    (v) => `${count(v.amount, 'turn')}`,
    (v) => `${v.amount} 轮`,
  ),
  'context.compact': word('Compact', '压缩'),
  'context.nothingToCompact': word('There is nothing to compact yet.', '还没有可压缩的内容。'),
  'context.compactTitle': word('Compact this conversation?', '要压缩这段对话吗？'),
  'context.compactDetail': word(
    'The model summarises the earlier messages, and is given that summary in their place from then on.',
    '模型会总结较早的消息，此后以摘要代替它们。',
  ),
  'context.compacted': word('Compacted', '已压缩'),
  'context.compactedBy': word<{ from: string; to: string }>(
    (v) => `From ${v.from} to about ${v.to} tokens.`,
    (v) => `从 ${v.from} 个词元减至约 ${v.to} 个。`,
  ),

  'life.expired': word('Expired: the next message starts a new conversation.', '已过期：下一条消息会开始新对话。'),
  'life.stranded': word(
    'A chat resets only when a message arrives, and no channel sends one here any more.',
    '聊天只在收到消息时才重置，而各渠道的消息已不再发到这里。',
  ),
  'life.startsAnew': word('The next message starts a new conversation.', '下一条消息会开始新对话。'),
  'life.estimated': word(
    'An estimate: the exact start of this conversation is not known.',
    '估算值：不知道这段对话确切的开始时间。',
  ),
  'life.estimate': word('estimate', '估算'),
  'life.rulesUnknown': word('The rules are unknown until the config is mended.', '修复配置之前无法得知规则。'),
  'life.editRules': word('Edit rules', '编辑规则'),
  'life.elapsed': word('Time used before the reset', '重置前已用的时间'),
  'life.twoZones': word<{ gateway: string; yours: string }>(
    (v) => `${v.gateway} gateway time, ${v.yours} yours`,
    (v) => `网关时间 ${v.gateway}，你的时间 ${v.yours}`,
  ),
  'life.idleToo': word<{ minutes: number }>(
    (v) => `It comes before the idle limit of ${minutesSpan(v.minutes, 'en')}.`,
    (v) => `它早于 ${minutesSpan(v.minutes, 'zh')}的闲置上限。`,
  ),
  'life.idleMoves': word('Each message puts this off.', '每条消息都会推迟这个时间。'),
  'life.dailyToo': word(
    'Each message puts this off, until the daily reset.',
    '每条消息都会推迟这个时间，直到每日重置为止。',
  ),
  'life.started': word('Started', '开始'),
  'life.started.role': word('Daily resets count from here', '每日重置由此起算'),
  'life.lastMessage': word('Last message', '最近消息'),
  'life.lastMessage.role': word('Idle resets count from here', '闲置重置由此起算'),
  'life.updated': word('Last written', '最近写入'),
  'life.updated.role': word('Cleanup counts age from here', '清理由此计算存放时间'),
  'life.earlier': word('Earlier conversations', '早先的对话'),
  'life.noEarlier': word('None is known for this session.', '此会话没有已知的早先对话。'),
  'life.moreEarlier': word<{ amount: number }>(
    (v) => `${digits(v.amount)} more in the Archive`,
    (v) => `归档中还有 ${v.amount} 段`,
  ),
  'life.rawRow': word('Raw row', '原始记录'),
};
