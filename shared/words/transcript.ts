import { count, digits, word } from './word';

export const transcriptWords = {
  'transcript.label': word('Conversation', '对话'),
  'transcript.speaker.person': word('User', '用户'),
  'transcript.speaker.assistant': word('Agent', '智能体'),
  'transcript.speaker.machine': word('System turn', '系统回合'),
  'transcript.speaker.delivery': word('Sent by a background run', '由后台任务发送'),
  'transcript.speaker.tool': word('Tool', '工具'),
  'transcript.source.heartbeat': word('Heartbeat', '心跳'),
  'transcript.source.cron': word('Cron job', '定时任务'),
  'transcript.source.hook': word('Webhook', 'Webhook'),
  'transcript.source.session': word('Another session', '另一个会话'),
  'transcript.source.subagent': word('Sub-agent', '子智能体'),
  'transcript.source.session-start': word('Start of the conversation', '对话开始'),
  'transcript.header': word('Message header', '消息头'),
  'transcript.thinking': word('Thinking', '思考过程'),
  'transcript.tool-call': word<{ name: string }>(
    (v) => `Called ${v.name}`,
    (v) => `调用 ${v.name}`,
  ),
  'transcript.tool-result': word<{ name: string }>(
    (v) => `Result of ${v.name}`,
    (v) => `${v.name} 的结果`,
  ),
  'transcript.attachment': word<{ name: string }>(
    (v) => `Attachment (${v.name})`,
    (v) => `附件（${v.name}）`,
  ),
  'transcript.image': word('Image, not loaded', '图片，未加载'),
  'transcript.toolFailed': word('Failed', '失败'),
  'transcript.failed': word('Failed.', '失败。'),
  'transcript.compacted': word('Compacted', '已压缩'),
  'transcript.compactedTo': word<{ from: number; to: number }>(
    (v) => `Compacted from ${digits(v.from)} to ${count(v.to, 'token')}`,
    (v) => `已从 ${v.from} 个词元压缩到 ${v.to} 个`,
  ),
  'transcript.noSummary': word(
    'OpenClaw does not give the summary over its socket. Open the home on the gateway’s machine to read it.',
    'OpenClaw 不通过连接提供摘要。请在网关所在的机器上打开目录来阅读。',
  ),
  'transcript.compactedFrom': word<{ tokens: number }>(
    (v) => `Compacted from ${count(v.tokens, 'token')}`,
    (v) => `已压缩（原为 ${v.tokens.toLocaleString('zh')} 个词元）`,
  ),
  'transcript.damage': word<{ lines: number }>(
    (v) => `${count(v.lines, 'damaged line')} skipped`,
    (v) => `已跳过 ${v.lines} 行损坏的内容`,
  ),
  'transcript.missing': word('A line is missing here', '此处缺少一行'),
  'transcript.unknownRole': word('Damaged line: unknown speaker', '损坏的行：发言者未知'),
  'transcript.damageSoFar': word<{ lines: number }>(
    (v) => `${count(v.lines, 'line')} could not be read. The file is left as it is.`,
    (v) => `有 ${v.lines} 行无法读取，文件保持原样。`,
  ),
  'transcript.oversized': word<{ megabytes: string }>(
    (v) => `A very long entry (${v.megabytes} MB)`,
    (v) => `一条很长的记录（${v.megabytes} MB）`,
  ),
  'transcript.showAll': word('Show all', '显示全部'),
  'transcript.cannotShow': word('It is too long to show, or holds no message.', '内容太长无法显示，或其中没有消息。'),
  'transcript.cut': word<{ chars: number }>(
    (v) => `${count(v.chars, 'more character')}`,
    (v) => `还有 ${v.chars.toLocaleString('zh')} 个字符`,
  ),
  'transcript.cutForGood': word<{ chars: number }>(
    (v) => `${count(v.chars, 'more character')}. Export the conversation to read them.`,
    (v) => `还有 ${v.chars.toLocaleString('zh')} 个字符，请导出对话后阅读。`,
  ),
  'transcript.earlier': word('Show earlier messages', '显示更早的消息'),
  'transcript.later': word('Show later messages', '显示之后的消息'),
  'transcript.latest': word('Jump to latest', '跳到最新'),
  'transcript.loading': word('Loading the conversation', '正在加载对话'),
  'transcript.replying': word('Replying…', '正在回复…'),
  'transcript.empty': word('Nothing has been said yet', '还没有任何消息'),
  'transcript.emptyHint': word('Messages appear here as they arrive.', '消息到达后会显示在这里。'),
  'transcript.emptyArchive': word('This conversation holds no messages', '这段对话没有消息'),
  'transcript.gone': word<{ file: string }>(
    (v) => `There is no conversation ${v.file}. It may have been restored or cleaned up.`,
    (v) => `没有对话 ${v.file}，它可能已被恢复或清理。`,
  ),
  'transcript.unreadable': word<{ file: string; detail: string }>(
    (v) => `${v.file} could not be read (${v.detail}).`,
    (v) => `无法读取 ${v.file}（${v.detail}）。`,
  ),
};
