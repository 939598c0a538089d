import { word } from './word';

const figure = (amount: number): string => amount.toLocaleString('en');
type Fill = { used: number; window: number; percent: number };

/** What the gateway says in a chat. */
const chatWords = {
  'command.new': word('Start a new conversation; add a model name to switch model', '开始新对话；加上模型名可切换模型'),
  'command.reset': word('Start a new conversation', '开始新对话'),
  'command.status': word('Model, context, next reset and reply route', '模型、上下文、下次重置和回复去向'),
  'command.context': word('What fills the context', '上下文的构成'),
  'command.compact': word('Summarise older turns to free context', '总结较早的对话以腾出上下文'),
  'command.dock': word<{ channel: string }>(
    (v) => `Send replies to ${v.channel}`,
    (v) => `把回复发往 ${v.channel}`,
  ),
  'command.text': word('What follows the command', '命令后面的内容'),
  'command.help': word('List these commands', '列出这些命令'),

  'say.newSession': word('New session started.', '已开始新会话。'),
  'say.noModel': word(
    'Your message is saved, but no model is set up to answer it yet.',
    '消息已保存，但尚未设置用于回复的模型。',
  ),
  'say.modelFailed': word(
    'Your message is saved, but the model did not answer. Write again to retry.',
    '消息已保存，但模型没有回复。再发一条即可重试。',
  ),
  'say.messageTooLong': word(
    'Your message is saved, but it is too long for the model to read. Send it in shorter parts. The conversation goes on.',
    '消息已保存，但太长，模型无法读取。请分成较短的几段发送，对话可以继续。',
  ),
  'say.modelNotSetUp': word(
    'Your message is saved, but the model cannot answer until whoever runs this bot mends its set-up. Tidewatch shows them how.',
    '消息已保存，但需要机器人的管理者修正模型设置后才能回复。Tidewatch 会告诉管理者如何修正。',
  ),
  'say.greeting': word<{ help: string }>(
    (v) => `Hello! Write a message to begin. These commands work too:\n\n${v.help}`,
    (v) => `你好！发一条消息即可开始。也可以使用这些命令：\n\n${v.help}`,
  ),
  // For the model, which answers in the language that it is addressed in.
  'say.opening': word(
    '[New session] Greet the user in a sentence, and ask what they would like to do.',
    '[新会话] 用一句话问候用户，并询问对方想做什么。',
  ),
  'say.unknownCommand': word<{ name: string }>(
    (v) => `This bot no longer has /${v.name}. /help lists the commands that it has.`,
    (v) => `此机器人已不再支持 /${v.name}。/help 会列出可用的命令。`,
  ),
  'say.docked': word<{ channel: string }>(
    (v) => `Replies in this conversation now go to ${v.channel}.`,
    (v) => `此对话的回复现在发往 ${v.channel}。`,
  ),
  'say.compacted': word<{ before: number; after: number }>(
    (v) => `Compacted, from about ${figure(v.before)} tokens to about ${figure(v.after)}.`,
    (v) => `已压缩：从约 ${figure(v.before)} 个词元减到约 ${figure(v.after)} 个。`,
  ),
  'say.nothingToCompact': word('There is nothing to compact yet.', '目前没有可压缩的内容。'),
  'say.compactNeedsModel': word('Compacting needs a model, and none is set up.', '压缩需要模型，但尚未设置。'),
  'say.compactFailed': word('The model did not answer, so nothing was compacted.', '模型没有回复，未做压缩。'),

  'report.session': word<{ key: string }>(
    (v) => `Session: ${v.key}`,
    (v) => `会话：${v.key}`,
  ),
  'report.model': word<{ model: string }>(
    (v) => `Model: ${v.model}`,
    (v) => `模型：${v.model}`,
  ),
  'report.context': word<Fill>(
    (v) => `Context: ${figure(v.used)} of ${figure(v.window)} tokens (${v.percent || '<1'}%)`,
    (v) => `上下文：${figure(v.used)} / ${figure(v.window)} 词元（${v.percent || '<1'}%）`,
  ),
  'report.contextEstimate': word<Fill>(
    (v) => `Context: about ${figure(v.used)} of ${figure(v.window)} tokens (${v.percent}%, estimated)`,
    (v) => `上下文：约 ${figure(v.used)} / ${figure(v.window)} 词元（${v.percent}%，估算）`,
  ),
  'report.contextEmpty': word<{ window: number }>(
    (v) => `Context: empty, with room for ${figure(v.window)} tokens`,
    (v) => `上下文：空，可容纳 ${figure(v.window)} 词元`,
  ),
  'report.contextUnknown': word<{ window: number }>(
    (v) => `Context: unknown, of ${figure(v.window)} tokens`,
    (v) => `上下文：未知，上限 ${figure(v.window)} 词元`,
  ),
  'report.contextNoWindow': word<{ used: number }>(
    (v) => `Context: ${figure(v.used)} tokens. The size of the model’s window is not known.`,
    (v) => `上下文：${figure(v.used)} 词元。模型窗口的大小未知。`,
  ),
  'report.contextNoFigures': word('Context: unknown', '上下文：未知'),
  'report.compactions': word<{ count: number }>(
    (v) => `Compactions: ${v.count}`,
    (v) => `压缩次数：${v.count}`,
  ),
  'report.toggles': word<{ thinking: string; verbose: string; reasoning: string; send: string }>(
    (v) => `Toggles: thinking ${v.thinking}, verbose ${v.verbose}, reasoning ${v.reasoning}, send ${v.send}`,
    (v) => `开关：思考 ${v.thinking}，详细输出 ${v.verbose}，显示推理 ${v.reasoning}，发送 ${v.send}`,
  ),
  'report.default': word('default', '默认'),
  'report.command': word<{ name: string; description: string }>(
    (v) => `${v.name}: ${v.description}`,
    (v) => `${v.name}：${v.description}`,
  ),
  'report.reset': word<{ when: string; rule: string }>(
    (v) => `Next reset: ${v.when} (${v.rule})`,
    (v) => `下次重置：${v.when}（${v.rule}）`,
  ),
  'report.route': word<{ channel: string; to: string }>(
    (v) => `Replies go to: ${v.channel} ${v.to}`,
    (v) => `回复发往：${v.channel} ${v.to}`,
  ),
  'report.docked': word<{ channel: string; to: string }>(
    (v) => `Replies go to: ${v.channel} ${v.to} (docked)`,
    (v) => `回复发往：${v.channel} ${v.to}（已停靠）`,
  ),
  'report.part': word<{ name: string; tokens: number }>(
    (v) => `- ${v.name}: about ${figure(v.tokens)} tokens`,
    (v) => `- ${v.name}：约 ${figure(v.tokens)} 词元`,
  ),
  'report.cutFile': word<{ name: string }>(
    (v) => `${v.name} (cut short)`,
    (v) => `${v.name}（已截断）`,
  ),
  'report.systemPrompt': word('System prompt', '系统提示词'),
  'report.tools': word('Tools', '工具'),
  'report.history': word('History', '历史'),
};

/** What it tells the operator. */
const operatorWords = {
  'turn.routed': word<{ agent: string; key: string }>(
    (v) => `${v.key} ${v.agent}`,
    (v) => `${v.key}${v.agent}`,
  ),
  'turn.unanswered': word(
    'Serving ended abruptly before the last message here was answered. The message is kept.',
    '服务意外中断，此处的最后一条消息尚未得到回复。消息已保留。',
  ),
  'turn.unsent': word(
    'Serving ended abruptly while the last reply here was being sent. It is kept, but may not have arrived.',
    '服务在发送此处的最后一条回复时意外中断。回复已保留，但可能没有送达。',
  ),
  'turn.leftWaiting': word<{ names: string }>(
    (v) => `Serving ended abruptly last time. These may still be waiting for a reply: ${v.names}`,
    (v) => `上次服务意外中断，以下聊天可能仍在等待回复：${v.names}`,
  ),
  'turn.fromWindow': word('Written in the window.', '在窗口中发送。'),
  'turn.command': word<{ name: string }>(
    (v) => `The command "${v.name}" ran.`,
    (v) => `已执行命令 “${v.name}”。`,
  ),
  'turn.commandRefused': word(
    'A command was ignored: this sender may chat, and may not give commands.',
    '已忽略一条命令：此发送者可以聊天，但无权使用命令。',
  ),
  'turn.resetByHand': word('A new conversation began, by a chat command.', '已通过聊天命令开始新对话。'),
  'turn.resetByRule': word<{ rule: string }>(
    (v) => `A new conversation began. ${v.rule}.`,
    (v) => `已开始新对话。${v.rule}。`,
  ),
  'turn.interrupted': word('Its last run was cut short', '上一次运行被中断'),
  'turn.answered': word<{ model: string }>(
    (v) => `Answered by ${v.model}.`,
    (v) => `由 ${v.model} 回复。`,
  ),
  'turn.compacted': word('Older turns were summarised to free context.', '已总结较早的对话以腾出上下文。'),
  'turn.compactedInPart': word<{ windows: number }>(
    (v) =>
      `The summary covers only the newest ${v.windows} windows’ worth. The turns before that stay in the transcript.`,
    (v) => `总结只涵盖最近 ${v.windows} 个窗口的内容。更早的对话仍保留在记录中。`,
  ),
  'turn.leftOut': word(
    'The model answered without some earlier messages, for which its window had no room.',
    '窗口空间不足，模型回答时没有看到部分较早的消息。',
  ),
  'turn.fellBack': word<{ why: string; model: string }>(
    (v) => `Falling back on ${v.model}. ${v.why}`,
    (v) => `改用备用模型 ${v.model}。${v.why}`,
  ),
  'turn.withheld': word('The reply was not sent, since sendPolicy denies it.', 'sendPolicy 禁止发送，回复未发出。'),
  'turn.noModel': word('No model is set up, so there is no answer.', '尚未设置模型，因此没有回复。'),
  'turn.notServing': word(
    'The reply is recorded, and was not sent: the home is not being served.',
    '回复已记录但未发送：此目录未在提供服务。',
  ),
  'turn.archivedRow': word<{ key: string }>(
    (v) => `The session "${v.key}" is shelved in OpenClaw, and takes no messages. Reset it to use it again.`,
    (v) => `会话 “${v.key}” 已在 OpenClaw 中搁置，不接收消息。重置后可再次使用。`,
  ),
  'turn.queueFull': word<{ limit: number }>(
    (v) => `${v.limit} messages are already waiting. Try again later.`,
    (v) => `已有 ${v.limit} 条消息在排队，请稍后重试。`,
  ),
  'turn.stopping': word('The gateway is stopping. This message was not recorded.', '网关正在停止，此消息未被记录。'),
  'turn.transcriptGone': word(
    'The conversation was erased while its reply was being written.',
    '生成回复期间，这段对话已被清除。',
  ),
  'turn.source.cron': word('A cron job ran, in a new conversation.', '定时任务已在新对话中运行。'),
  'turn.source.hook': word('A webhook was called.', 'Webhook 被调用。'),
  'turn.source.heartbeat': word('The heartbeat ran.', '心跳已运行。'),
  'turn.source.probe': word('A model was tested.', '已测试模型。'),
  'turn.noticeQueued': word<{ kind: string }>(
    (v) => `A notice (${v.kind}) waits for the next turn.`,
    (v) => `一条通知（${v.kind}）等待下一轮对话。`,
  ),

  'serve.tokenIn': word<{ file: string }>(
    (v) => `The bearer token is in ${v.file}`,
    (v) => `访问令牌保存在 ${v.file}`,
  ),
  'serve.portTaken': word<{ port: number }>(
    (v) => `Port ${v.port} is in use.`,
    (v) => `端口 ${v.port} 已被占用。`,
  ),
  'serve.notOverHttp': word('Serving is turned on and off where it runs.', '服务只能在其运行之处开关。'),
  'http.foreign': word(
    'Only requests from this machine, and from no web page, are served.',
    '只接受来自本机且非网页发起的请求。',
  ),
  'http.noToken': word(
    'Send the token as "Authorization: Bearer <token>".',
    '请以 “Authorization: Bearer <令牌>” 发送令牌。',
  ),
  'http.tokenInQuery': word(
    'Send the token in a header, and not in the address.',
    '请在请求头中发送令牌，不要放在地址里。',
  ),
  'http.notJson': word('The body is not UTF-8 JSON.', '请求体不是 UTF-8 编码的 JSON。'),
  'http.tooLarge': word<{ bytes: number }>(
    (v) => `The body is larger than the limit of ${figure(v.bytes)} bytes.`,
    (v) => `请求体超过了 ${figure(v.bytes)} 字节的上限。`,
  ),
  'http.noRoute': word('There is no such route.', '没有这个路由。'),
  'http.postOnly': word('This route takes POST.', '此路由只接受 POST。'),

  'hook.disabled': word('Webhooks are off: hooks.enabled is not true.', 'Webhook 已关闭：hooks.enabled 不是 true。'),
  'hook.noToken': word(
    'Webhooks are off: hooks.token is empty, or names a variable that is not set.',
    'Webhook 已关闭：hooks.token 为空，或引用了未设置的变量。',
  ),
  'hook.keyNotAllowed': word(
    'A caller may name a sessionKey only if hooks.allowRequestSessionKey is true.',
    '只有 hooks.allowRequestSessionKey 为 true 时，调用方才能指定 sessionKey。',
  ),
  'hook.keyPrefix': word<{ prefixes: string }>(
    (v) => `sessionKey must start with one of: ${v.prefixes}.`,
    (v) => `sessionKey 必须以下列之一开头：${v.prefixes}。`,
  ),
  'hook.agentNotAllowed': word<{ agentId: string }>(
    (v) => `Webhooks may not run the agent "${v.agentId}".`,
    (v) => `Webhook 不能运行智能体 “${v.agentId}”。`,
  ),
  'cron.unanswered': word('The run ended without an answer.', '本次运行没有得到回复。'),
  'cron.unknown': word<{ id: string }>(
    (v) => `There is no cron job "${v.id}".`,
    (v) => `没有定时任务 “${v.id}”。`,
  ),
};

export const turnWords = { ...chatWords, ...operatorWords };
