import { word } from './word';

export const channelWords = {
  'access.dmsDisabled': word('Direct messages are turned off.', '私聊已关闭。'),
  'access.notInAllowFrom': word('The sender is not in allowFrom.', '发送者不在 allowFrom 中。'),
  'access.groupsDisabled': word('Groups are turned off.', '群组消息已关闭。'),
  'access.roomDisabled': word('This group or channel is turned off.', '该群组或频道已关闭。'),
  'access.roomNotListed': word<{ key: string }>(
    (v) => `This chat is not listed under ${v.key}.`,
    (v) => `该聊天未列在 ${v.key} 中。`,
  ),
  'access.placeNotListed': word("This channel is not among its server's channels.", '该频道不在其服务器的频道列表中。'),
  'access.notInGroupList': word('The sender is not allowed in this group.', '发送者无权在该群组中使用。'),
  'access.refused': word<{ sender: string; why: string }>(
    (v) => `${v.sender} was refused. ${v.why}`,
    (v) => `已拒绝 ${v.sender}。${v.why}`,
  ),
  'access.list.direct': word('direct messages', '私聊'),
  'access.list.groups': word('groups in general', '群组通用名单'),
  'access.list.room.telegram': word<{ id: string }>(
    (v) => (v.id === '*' ? 'any group' : `group ${v.id}`),
    (v) => (v.id === '*' ? '任意群组' : `群组“${v.id}”`),
  ),
  'access.list.room.discord': word<{ id: string }>(
    (v) => (v.id === '*' ? 'any server' : `server ${v.id}`),
    (v) => (v.id === '*' ? '任意服务器' : `服务器“${v.id}”`),
  ),
  'access.list.place.telegram': word<{ roomId: string; placeId: string }>(
    (v) => `topic ${v.placeId} of group ${v.roomId} (in the config file)`,
    (v) => `群组“${v.roomId}”的话题“${v.placeId}”（在配置文件中）`,
  ),
  'access.list.place.discord': word<{ roomId: string; placeId: string }>(
    (v) => `channel ${v.placeId} of server ${v.roomId} (in the config file)`,
    (v) => `服务器“${v.roomId}”的频道“${v.placeId}”（在配置文件中）`,
  ),
  'access.list.bot': word<{ accountId: string }>(
    (v) => `the bot “${v.accountId}”`,
    (v) => `机器人“${v.accountId}”`,
  ),
  'access.stillListed': word<{ id: string; places: string }>(
    (v) => `${v.id} is still listed for ${v.places}.`,
    (v) => `${v.id} 仍在以下名单中：${v.places}。`,
  ),
  'access.removeFromForm': word('Remove from this form', '从本表单移除'),
  'access.roomOpened': word<{ room: string }>(
    (v) => `With no ids, everyone in ${v.room} may be answered. To close it, remove its row.`,
    (v) => `不填 ID 时，${v.room}中的所有人都可能得到回复。如需关闭，请移除该行。`,
  ),
  'access.onlyInGroups': word(
    'Their direct messages are refused, but they still count in groups that have no list of their own.',
    '他们的私聊会被拒绝，但在没有单独名单的群组中仍然有效。',
  ),
  'access.anyRoom': word('Any', '任意'),
  'access.silentRooms': word<{ rooms: string }>(
    (v) => `Nobody is answered in ${v.rooms}.`,
    (v) => `${v.rooms}中没有人会得到回复。`,
  ),

  'channel.disabled': word('Turned off.', '已关闭。'),
  'channel.noToken': word<{ key: string }>(
    (v) => `${v.key} is empty, an unset variable, or a reference that Tidewatch does not follow.`,
    (v) => `${v.key} 为空、是未设置的变量，或是 Tidewatch 不会解析的引用。`,
  ),
  'channel.tokenFile': word<{ detail: string }>(
    (v) => `The token file cannot be read: ${v.detail}.`,
    (v) => `无法读取令牌文件：${v.detail}。`,
  ),
  'channel.badSetting': word<{ key: string; detail: string }>(
    (v) => `${v.key} is not valid (${v.detail}).`,
    (v) => `${v.key} 无效（${v.detail}）。`,
  ),
  'channel.badAddress': word<{ key: string }>(
    (v) => `${v.key} is not an http or https URL.`,
    (v) => `${v.key} 不是 http 或 https URL。`,
  ),
  'channel.unknownAccessKey': word<{ key: string }>(
    (v) => `It stays off because Tidewatch does not implement ${v.key}.`,
    (v) => `Tidewatch 尚不支持 ${v.key}，因此该渠道保持关闭。`,
  ),
  'channel.unsupported': word(
    'Tidewatch has no adapter for it. An HTTP channel of the same name can bridge it.',
    'Tidewatch 没有它的适配器，可以用同名的 HTTP 渠道桥接。',
  ),
  'channel.tokenRefused': word(
    'The service refused the bot token. Copy it again from where the bot was made.',
    '服务拒绝了机器人令牌。请从创建机器人的地方重新复制。',
  ),
  'channel.badProxy': word(
    'Its proxy is an unset variable, or is not an http, https or socks5 address.',
    '它的代理是未设置的变量，或不是 http、https 或 socks5 地址。',
  ),
  'channel.otherPoller': word<{ detail: string }>(
    (v) =>
      `Another program is taking this bot's messages. Stop it, or give it a bot of its own. Telegram said: ${v.detail}`,
    (v) => `另一个程序正在接收该机器人的消息。请停止它，或为它另建一个机器人。Telegram 的答复：${v.detail}`,
  ),
  'channel.webhookSet': word(
    "Telegram sends this bot's messages to a webhook that another program set. None arrive here until it is removed.",
    'Telegram 正把该机器人的消息发往另一个程序设置的 Webhook。移除之前，这里收不到任何消息。',
  ),
  'channel.removeWebhook': word('Remove the webhook', '移除 Webhook'),
  'channel.removeWebhookEffect': word(
    'Removing it cuts that program off. Waiting messages are kept.',
    '移除后，那个程序将不再收到消息。等待中的消息会保留。',
  ),
  'channel.webhookKept': word<{ detail: string }>(
    (v) => `The webhook could not be removed: ${v.detail}`,
    (v) => `无法移除 Webhook：${v.detail}`,
  ),
  'channel.privacyMode': word(
    'Privacy mode is on, so in a group where it is no admin, the bot is given commands and replies but no mentions. Make it an admin, or send /setprivacy to @BotFather, choose Disable, and add it to the group again.',
    '隐私模式已开启，因此在它不是管理员的群组中，机器人只能收到命令和回复，收不到提及。请将它设为管理员，或向 @BotFather 发送 /setprivacy 并选择 Disable，再把它重新加入群组。',
  ),
  'channel.groupMoved': word<{ name: string; to: string }>(
    (v) =>
      `“${v.name}” became a supergroup with the id ${v.to}, and the config still has its old one. Under the new id it keeps its settings, and begins a new conversation.`,
    (v) =>
      `“${v.name}”已升级为超级群组，新 ID 为 ${v.to}，而配置中仍是旧 ID。改用新 ID 后设置不变，并会开始一段新对话。`,
  ),
  'channel.groupMovedAlert': word<{ name: string }>(
    (v) => `The Telegram group “${v.name}” has a new id. Follow it under Gateway.`,
    (v) => `Telegram 群组“${v.name}”有了新的 ID。请在“网关”中改用新 ID。`,
  ),
  'channel.followGroup': word('Use the new id', '改用新 ID'),
  'channel.unreachable': word<{ detail: string }>(
    (v) => `No connection: ${v.detail}. If this network blocks the service, give the bot a proxy.`,
    (v) => `无法连接：${v.detail}。如果当前网络屏蔽了该服务，请为机器人设置代理。`,
  ),
  'channel.needsIntent': word(
    "Turn on Message Content Intent on the bot's page in Discord's developer portal, then reconnect.",
    '请在 Discord 开发者门户的机器人页面开启 Message Content Intent，然后重新连接。',
  ),
  'channel.lost': word<{ detail: string }>(
    (v) => `No connection: ${v.detail}`,
    (v) => `连接中断：${v.detail}`,
  ),
  'channel.notRecorded': word<{ why: string }>(
    (v) => `A message is waiting, because it could not be recorded: ${v.why}`,
    (v) => `有消息未能记录，正在等待重试：${v.why}`,
  ),
  'channel.unreadable': word<{ detail: string }>(
    (v) => `A message was missed, because its channel could not be looked up: ${v.detail}`,
    (v) => `无法查询消息所在的频道，漏掉了一条消息：${v.detail}`,
  ),
  'channel.strangerGone': word('That sender is no longer waiting to be allowed.', '该发送者已不在等待允许的列表中。'),
  'channel.notTaken': word(
    'Your message could not be taken. Please send it again later.',
    '未能接收你的消息，请稍后重新发送。',
  ),
  'channel.notConnected': word<{ channel: string }>(
    (v) => `The reply was not delivered, because ${v.channel} is not connected.`,
    (v) => `${v.channel} 未连接，回复未能送达。`,
  ),
  'channel.noRecipient': word<{ channel: string }>(
    (v) => `The reply was not delivered, because its route names no chat on ${v.channel}.`,
    (v) => `回复路由没有指明 ${v.channel} 上的聊天，回复未能送达。`,
  ),
  'channel.deliveryFailed': word<{ channel: string; detail: string }>(
    (v) => `The reply was not delivered on ${v.channel}: ${v.detail}`,
    (v) => `回复未能通过 ${v.channel} 送达：${v.detail}`,
  ),
  'channel.deliveredInPart': word<{ channel: string; sent: number; parts: number; detail: string }>(
    (v) => `Only ${v.sent} of the reply's ${v.parts} parts reached ${v.channel}: ${v.detail}`,
    (v) => `回复共 ${v.parts} 段，只有 ${v.sent} 段送达 ${v.channel}：${v.detail}`,
  ),
};
