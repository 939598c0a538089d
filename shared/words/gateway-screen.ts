import { count, digits, word } from './word';

type Named = { name: string };

export const gatewayScreenWords = {
  'setup.nameTaken': word<Named>(
    (v) => `“${v.name}” is already in use.`,
    (v) => `“${v.name}” 已被使用。`,
  ),
  'setup.gone': word<Named>(
    (v) => `“${v.name}” is no longer set up.`,
    (v) => `“${v.name}” 已不存在。`,
  ),
  'setup.providerName': word(
    'A provider’s name takes lower-case letters, digits and hyphens, such as “ollama”.',
    '提供方名称只能用小写字母、数字和连字符，例如 “ollama”。',
  ),
  'setup.notAnId': word<{ entry: string }>(
    (v) => `“${v.entry}” is not a numeric id. Have them write to the bot, then press Allow.`,
    (v) => `“${v.entry}” 不是数字 ID。可以让对方先给机器人发消息，再点“允许”。`,
  ),
  'setup.tokenNeeded': word('A token is needed.', '需要填写令牌。'),
  'setup.addressNeeded': word('An address is needed.', '需要填写地址。'),
  'setup.pathHidden': word(
    'The path is hidden, since it may hold a secret. To change the address, type all of it.',
    '路径可能含有密钥，因此已隐藏。如需更改，请输入完整地址。',
  ),
  'setup.notANumber': word<{ text: string }>(
    (v) => `“${v.text}” is not a number.`,
    (v) => `“${v.text}” 不是数字。`,
  ),
  'setup.notServing': word('Turn on Serve first.', '请先开启服务。'),
  'schedule.unreadable': word<{ schedule: string }>(
    (v) =>
      `“${v.schedule}” is not a schedule. Give minute (0-59), hour (0-23), day, month and weekday, with * for any.`,
    (v) => `“${v.schedule}” 不是有效的计划。请依次填写分（0-59）、时（0-23）、日、月、星期，* 表示不限。`,
  ),
  'schedule.uneven': word<{ schedule: string }>(
    (v) => `An interval must divide an hour into whole minutes, or a day into whole hours. “${v.schedule}” does not.`,
    (v) => `间隔须是能整除一小时的分钟数，或能整除一天的小时数，“${v.schedule}” 不符合。`,
  ),
  'schedule.unknownZone': word<{ timeZone: string }>(
    (v) => `“${v.timeZone}” is not a time zone. Give a name such as Europe/London or Asia/Shanghai.`,
    (v) => `“${v.timeZone}” 不是有效的时区。请填写 Asia/Shanghai 或 Europe/London 这样的名称。`,
  ),
  'schedule.yourTime': word<{ when: string }>(
    (v) => `${v.when} your time`,
    (v) => `${v.when}（本地时间）`,
  ),
  'schedule.never': word(
    'No date ahead fits this schedule, so the job never runs by itself.',
    '今后没有符合此计划的日期，任务永远不会自动运行。',
  ),

  'gateway.summary': word(
    'What answers, where it listens, and what runs by itself',
    '由谁回答、在哪里接收消息、哪些任务自动运行',
  ),
  'gateway.serve': word('Serve', '服务'),
  'gateway.serving': word('Serving', '服务中'),
  'gateway.notServing': word('Not serving', '未开启服务'),
  'gateway.notServing.detail': word(
    'Channels, the HTTP API, cron jobs, webhooks, the heartbeat and automatic maintenance run only while Serve is on.',
    '只有开启服务后，渠道、HTTP API、定时任务、Webhook、心跳和自动维护才会运行。',
  ),
  'gateway.servedElsewhere': word('Another Tidewatch is serving this home', '另一个 Tidewatch 正在为此目录提供服务'),
  'gateway.unavailable': word('Tidewatch’s own gateway is not in use', '未使用 Tidewatch 自带的网关'),
  'gateway.api': word('API', 'API'),
  'gateway.tokenIn': word('Token', '令牌'),
  'gateway.copyAddress': word('Copy the address', '复制地址'),
  'gateway.copyTokenPlace': word('Copy where the token is kept', '复制令牌的存放位置'),
  'gateway.edit': word('Edit', '编辑'),
  'gateway.editNamed': word<Named>(
    (v) => `Edit ${v.name}`,
    (v) => `编辑 ${v.name}`,
  ),
  'gateway.remove': word('Remove', '移除'),
  'gateway.removeNamed': word<Named>(
    (v) => `Remove ${v.name}`,
    (v) => `移除 ${v.name}`,
  ),
  'gateway.removeForGood': word('Remove for good', '确认移除'),
  'gateway.enabled': word('Enabled', '启用'),
  'gateway.off': word('Off', '已关闭'),
  'gateway.name': word('Name', '名称'),
  'gateway.address': word('Address', '地址'),
  'gateway.secret.set': word('Saved. Type to replace it.', '已保存。输入新值即可替换。'),
  'gateway.secret.unusable': word(
    'The saved one cannot be used. Type to replace it.',
    '已保存的值不可用。输入新值即可替换。',
  ),
  'gateway.secret.forget': word('Remove the saved one', '删除已保存的值'),

  'gateway.preview.title': word('Serve this home?', '为此目录开启服务？'),
  'gateway.preview.description': word(
    'Tidewatch did not create this home. This is what serving it would do.',
    '此目录不是 Tidewatch 创建的。开启服务后会发生以下事情。',
  ),
  'gateway.preview.confirm': word('Start serving', '开启服务'),
  'gateway.preview.noChannels': word('No channel would connect.', '不会连接任何渠道。'),
  'gateway.preview.connects': word('Would connect, and answer messages', '将会连接并回复消息'),
  'gateway.preview.job': word<Named>(
    (v) => `Cron job: ${v.name}`,
    (v) => `定时任务：${v.name}`,
  ),
  'gateway.preview.maintenance': word('Automatic maintenance', '自动维护'),
  'gateway.preview.nothingDue': word('Nothing is due for removal now.', '目前没有需要移除的内容。'),
  'gateway.preview.due': word<{ rows: number; files: number; size: string }>(
    (v) =>
      `Due for removal now: ${count(v.rows, 'session')}${v.files ? ` and ${count(v.files, 'file')} (${v.size})` : ''}.`,
    (v) => `目前到期应移除：${v.rows} 个会话${v.files ? `和 ${v.files} 个文件（${v.size}）` : ''}。`,
  ),
  'gateway.preview.more': word<{ n: number }>(
    (v) => `and ${digits(v.n)} more`,
    (v) => `另有 ${v.n} 项`,
  ),
  'gateway.preview.enforces': word(
    'It removes what is due as messages arrive, and cannot be undone.',
    '它会在收到消息时移除到期内容，且无法撤销。',
  ),
  'gateway.preview.openCleanup': word('Review in Cleanup', '在“清理”中查看'),

  'gateway.cron': word('Cron jobs', '定时任务'),
  'gateway.cron.none': word(
    'No jobs. A job sends the agent a message on a schedule, in a new session each time.',
    '暂无任务。定时任务按计划给智能体发消息，每次都使用新会话。',
  ),
  'gateway.cron.add': word('Add job', '添加任务'),
  'gateway.cron.run': word('Run now', '立即运行'),
  'gateway.cron.ran': word<Named>(
    (v) => `${v.name} has run.`,
    (v) => `${v.name} 已运行。`,
  ),
  'gateway.cron.next': word<{ when: string }>(
    (v) => `Next: ${v.when}`,
    (v) => `下次：${v.when}`,
  ),
  'gateway.cron.nextIfServing': word<{ when: string }>(
    (v) => `Next, if serving: ${v.when}`,
    (v) => `下次（需开启服务）：${v.when}`,
  ),
  'gateway.cron.allOff': word(
    'Off, since the config sets cron.enabled to false',
    '已关闭：配置中 cron.enabled 为 false',
  ),
  'gateway.cron.last': word<{ when: string }>(
    (v) => `Ran ${v.when}`,
    (v) => `上次运行：${v.when}`,
  ),
  'gateway.cron.lastFailed': word<{ when: string }>(
    (v) => `Failed ${v.when}`,
    (v) => `上次失败：${v.when}`,
  ),
  'gateway.cron.schedule': word('Schedule', '计划'),
  'gateway.cron.scheduleHint': word(
    'Minute, hour, day, month, weekday, as in “0 8 * * 1-5”. Or an interval, such as “30 min”.',
    '分、时、日、月、星期，如 “0 8 * * 1-5”。也可以填间隔，如 “30 分钟”。',
  ),
  'gateway.cron.zone': word('Time zone', '时区'),
  'gateway.cron.zoneDefault': word('The gateway’s', '网关所在时区'),
  'gateway.cron.agent': word('Agent', '智能体'),
  'gateway.cron.message': word('Message', '消息'),
  'gateway.deliverTo': word('Send the answer to', '回答发送到'),
  'gateway.deliverTo.none': word('Nowhere: only record it', '不发送，仅记录'),
  'gateway.deliverTo.last': word('The main session’s latest chat', '主会话最近的聊天'),
  'gateway.chooseChat': word('Choose a chat…', '选择聊天…'),
  'gateway.noChats': word(
    'Once somebody has a chat of their own, you can choose it here.',
    '有人拥有自己的聊天之后，就可以在这里选择。',
  ),
  'gateway.hooks.unnamed': word('When a call names nobody', '调用未指定收件人时'),
  'gateway.hooks.chosen': word(
    'Saving has the main session reply there, for heartbeats to the latest chat too.',
    '保存后主会话将回复到那里，发往最近聊天的心跳也是如此。',
  ),
  'gateway.hooks.goNowhere': word('A call that names nobody goes nowhere', '未指定收件人的调用无处可去'),
  'gateway.model.onSave': word('Saving moves these:', '保存后以下内容会随之更改：'),
  'gateway.model.onRemove': word('Removing this provider moves these:', '移除此提供方后以下内容会随之更改：'),
  'gateway.model.theDefault': word('The default model', '默认模型'),
  'gateway.chatId': word('Chat id', '聊天 ID'),

  'gateway.system': word('Webhooks and heartbeat', 'Webhook 与心跳'),
  'gateway.hooks': word('Webhooks', 'Webhook'),
  'gateway.hooks.description': word(
    'Other programs can start a turn over HTTP. Each webhook name has its own session.',
    '其他程序可以通过 HTTP 发起一轮对话。每个 Webhook 名称有自己的会话。',
  ),
  'gateway.hooks.noToken': word(
    'They stay off, because hooks.token cannot be used.',
    'hooks.token 不可用，因此保持关闭。',
  ),
  'gateway.hooks.token': word('Webhook token', 'Webhook 令牌'),
  'gateway.hooks.tokenHint': word(
    'Callers send it as a bearer token. It is not shown again.',
    '调用方以 Bearer 令牌发送。保存后不再显示。',
  ),
  'gateway.hooks.generate': word('Generate and copy', '生成并复制'),
  'gateway.heartbeat': word('Heartbeat', '心跳'),
  'gateway.heartbeat.description': word(
    'A model call in each agent’s main session, which never extends its life. The answer HEARTBEAT_OK is not sent.',
    '定期在每个智能体的主会话中调用一次模型，不会延长会话寿命。回答 HEARTBEAT_OK 不会被发送。',
  ),
  'gateway.heartbeat.every': word('Interval', '间隔'),
  'gateway.heartbeat.everyHint': word(
    'Such as 30 min or 2 hours. 0 turns it off.',
    '例如 30 分钟或 2 小时。0 表示关闭。',
  ),
  'gateway.heartbeat.notSaved': word(
    'So far it runs only if there is a HEARTBEAT.md or a waiting notice. Once saved, it calls the model at every interval.',
    '目前仅在有 HEARTBEAT.md 或待处理通知时运行。保存后，每到间隔都会调用模型。',
  ),
  'gateway.heartbeat.ownAgents': word<{ agents: string }>(
    (v) =>
      `Only agents with a heartbeat of their own in the config have one, and their settings go before these: ${v.agents}.`,
    (v) => `只有在配置中单独设置了心跳的智能体才有心跳，且以它们自己的设置为准：${v.agents}。`,
  ),
  'gateway.heartbeat.prompt': word('Prompt', '提示词'),
  'gateway.heartbeat.promptHint': word('If empty, the built-in one.', '留空则使用内置提示词。'),
  'gateway.heartbeat.summary': word<{ span: string }>(
    (v) => `Every ${v.span}`,
    (v) => `每 ${v.span}一次`,
  ),
  'gateway.heartbeat.byDefault': word<{ span: string }>(
    (v) => `Every ${v.span}, if the workspace has a HEARTBEAT.md or a notice is waiting`,
    (v) => `每 ${v.span}一次，仅在工作区有 HEARTBEAT.md 或有待处理通知时运行`,
  ),

  'gateway.activity': word('Activity', '动态'),
  'gateway.activity.message': word('A message arrived.', '收到一条消息。'),
  'gateway.activity.none': word('Nothing yet', '暂无动态'),
  'gateway.activity.noneDetail': word(
    'Each message appears here with its session. A chat’s first also says why it went there.',
    '每条消息及其会话都会显示在这里。每个聊天的第一条还会说明进入该会话的原因。',
  ),
};
