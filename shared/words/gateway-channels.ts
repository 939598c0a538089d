import { count, word } from './word';

type Named = { name: string };

/** The Gateway screen's bots, HTTP channels and refused senders. */
export const gatewayChannelWords = {
  'gateway.channels': word('Channels', '渠道'),
  'gateway.channels.none': word(
    'No channel is set up. Add a Telegram or Discord bot, or bridge anything else over HTTP.',
    '尚未设置渠道。可以添加 Telegram 或 Discord 机器人，或通过 HTTP 桥接其他服务。',
  ),
  'gateway.channel.add': word('Add channel', '添加渠道'),
  'gateway.channel.addNamed': word<Named>(
    (v) => `Add ${v.name}`,
    (v) => `添加 ${v.name}`,
  ),
  'gateway.channel.reconnect': word('Reconnect', '重新连接'),
  'gateway.channel.waiting': word('Connects when serving', '开启服务后连接'),
  'gateway.channel.ready': word('Ready', '就绪'),
  'gateway.channel.off': word('Off', '已关闭'),
  'gateway.channel.connecting': word('Connecting', '连接中'),
  'gateway.channel.connected': word('Connected', '已连接'),
  'gateway.channel.retrying': word('Retrying', '重试中'),
  'gateway.channel.failed': word('Failed', '失败'),
  'gateway.bot.account': word('Account name', '账号名称'),
  'gateway.bot.token': word('Bot token', '机器人令牌'),
  'gateway.bot.token.telegram': word('From @BotFather in Telegram.', '在 Telegram 中向 @BotFather 获取。'),
  'gateway.bot.token.discord': word(
    'From Discord’s developer portal, with Message Content Intent turned on.',
    '在 Discord 开发者门户获取，并开启 Message Content Intent。',
  ),
  'gateway.bot.proxy': word('Proxy', '代理'),
  'gateway.bot.proxyHint': word(
    'http:// or socks5://. Empty uses HTTPS_PROXY, or the system’s.',
    'http:// 或 socks5://。留空则使用 HTTPS_PROXY 或系统代理。',
  ),
  'gateway.bot.apiRoot': word('API address', 'API 地址'),
  'gateway.bot.apiRootHint': word('Only for an API server of your own.', '仅在使用自建 API 服务器时填写。'),
  'gateway.bot.direct': word('Direct messages', '私聊'),
  'gateway.bot.direct.listed': word('Listed people', '名单内的人'),
  'gateway.bot.direct.anyone': word('Anyone', '任何人'),
  'gateway.bot.direct.nobody': word('Nobody', '关闭'),
  'gateway.bot.anyoneWarning': word(
    'Anyone who finds the bot can talk to it at your expense, and may share a context with you.',
    '任何找到该机器人的人都能与它对话，费用由你承担，还可能与你共用上下文。',
  ),
  'gateway.bot.allowFrom': word('Allowed user ids', '允许的用户 ID'),
  'gateway.bot.allowFromHint': word(
    'Or leave it empty: whoever writes is refused, and listed on this screen with an Allow button.',
    '也可以留空：发来消息的人会被拒绝，并列在此页，可一键允许。',
  ),
  'gateway.bot.groups': word('Groups', '群组'),
  'gateway.bot.groups.allowlist': word('Listed only', '仅限名单'),
  'gateway.bot.groups.open': word('Open', '开放'),
  'gateway.bot.groups.disabled': word('Off', '关闭'),
  'gateway.bot.groupAllowFrom': word('User ids allowed in groups', '群组中允许的用户 ID'),
  'gateway.bot.groupAllowFromHint': word('If empty, the same as for direct messages.', '留空则与私聊名单相同。'),
  'gateway.bot.room.telegram': word('Group id, or *', '群组 ID 或 *'),
  'gateway.bot.room.discord': word('Server id, or *', '服务器 ID 或 *'),
  'gateway.bot.addRoom.telegram': word('Add group', '添加群组'),
  'gateway.bot.addRoom.discord': word('Add server', '添加服务器'),
  'gateway.bot.roomPeople': word('Only these user ids', '仅限这些用户 ID'),
  'gateway.bot.requireMention': word('Needs a mention', '需要 @ 提及'),
  'gateway.bot.summary': word<{ direct: string; groups: string }>(
    (v) => `Direct messages: ${v.direct} · Groups: ${v.groups}`,
    (v) => `私聊：${v.direct} · 群组：${v.groups}`,
  ),
  'gateway.bot.people': word<{ n: number }>(
    (v) => (v.n ? count(v.n, 'person', 'people') : 'Nobody yet'),
    (v) => (v.n ? `${v.n} 人` : '暂无'),
  ),
  'gateway.bot.rooms': word<{ n: number }>(
    (v) => (v.n ? `${v.n} listed` : 'None yet'),
    (v) => (v.n ? `${v.n} 个` : '暂无'),
  ),
  'gateway.bridge': word('HTTP channel', 'HTTP 渠道'),
  'gateway.bridge.description': word(
    'Your bridge sends messages to POST /v1/messages under this name, and replies are posted to its address.',
    '桥接程序用此名称向 POST /v1/messages 发送消息，回复会被 POST 到它的地址。',
  ),
  'gateway.bridge.token': word('Bearer token', 'Bearer 令牌'),
  'gateway.bridge.tokenHint': word('Optional. Sent with each reply.', '可选，随每条回复发送。'),

  'gateway.strangers': word('Refused senders', '被拒绝的发送者'),
  'gateway.strangers.description': word(
    'What they wrote was not kept. Once allowed, they need to write again.',
    '他们的消息没有保留。允许之后，对方需要重新发送。',
  ),
  'gateway.stranger.allow': word('Allow', '允许'),
  'gateway.stranger.dismiss': word<Named>(
    (v) => `Dismiss ${v.name}`,
    (v) => `忽略 ${v.name}`,
  ),
  'gateway.stranger.allowed': word<Named>(
    (v) => `${v.name} is allowed.`,
    (v) => `已允许 ${v.name}。`,
  ),
  'gateway.stranger.messages': word<{ n: number }>(
    (v) => count(v.n, 'message'),
    (v) => `${v.n} 条消息`,
  ),
};
