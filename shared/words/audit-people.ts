import { count, word } from './word';

export const auditPeopleWords = {
  'audit.share.channel': word<{ channel: string }>(
    (v) => `People who write on ${v.channel} share one context`,
    (v) => `在 ${v.channel} 上发消息的人共用一个上下文`,
  ),
  'audit.share.across': word('People on different channels share one context', '不同渠道上的人共用一个上下文'),
  'audit.share.detail': word<{ key: string; data: string }>(
    (v) => `Their direct messages all go to ${v.key}, so the agent can tell one of them what another said. ${v.data}`,
    (v) => `他们的私聊都进入 ${v.key}，智能体可能把一个人说的话告诉另一个人。${v.data}`,
  ),
  'audit.share.sameId': word<{ key: string; data: string }>(
    (v) =>
      `Under dmScope "per-peer", the same id on two channels leads to ${v.key}, and nothing says that it is one person. ${v.data}`,
    (v) => `在 dmScope “per-peer” 下，两个渠道上的相同 ID 都进入 ${v.key}，但没有依据表明这是同一个人。${v.data}`,
  ),
  'audit.share.cannotTell': word(
    'No senders are recorded there, so Tidewatch cannot tell whether it has happened.',
    '那里没有发送者记录，因此无法判断是否已经发生。',
  ),
  'audit.share.wrote': word<{ people: string }>(
    (v) => `Its conversation already has messages from ${v.people}.`,
    (v) => `该对话中已有来自 ${v.people} 的消息。`,
  ),
  'audit.share.onlyWrote': word<{ people: string }>(
    (v) => `The only sender recorded in its conversation is ${v.people}.`,
    (v) => `该对话中记录到的发送者只有 ${v.people}。`,
  ),
  'audit.share.anyone': word<{ channel: string }>(
    (v) => `Anyone on ${v.channel}`,
    (v) => `${v.channel} 上的任何人`,
  ),
  'audit.share.fix': word(
    'Set session.dmScope to "per-channel-peer". If these ids are one person, link them in session.identityLinks instead.',
    '将 session.dmScope 设为 “per-channel-peer”。如果这些 ID 属于同一个人，则改为在 session.identityLinks 中关联它们。',
  ),
  'audit.share.fixBinding': word(
    'A binding sets its own dmScope to "main". Remove that setting from the binding.',
    '有一条绑定把自己的 dmScope 设成了 “main”。请从该绑定中删除这项设置。',
  ),
  'audit.share.data': word('Several people have written in one conversation', '多个人在同一段对话中发过消息'),
  'audit.share.data.detail': word<{ key: string }>(
    (v) =>
      `${v.key} holds direct messages from more than one person, so the agent can tell one of them what another said.`,
    (v) => `${v.key} 中有不止一个人的私聊，智能体可能把一个人说的话告诉另一个人。`,
  ),

  'audit.isolation': word('The config says isolated; the data says shared', '配置显示已隔离，数据却显示在共用'),
  'audit.isolation.certain': word<{ key: string }>(
    (v) =>
      `A direct message reached ${v.key} after the config last changed. Whatever wrote it is not using this config.`,
    (v) => `配置最后一次修改之后，仍有私聊进入了 ${v.key}。写入它的程序没有使用这份配置。`,
  ),
  'audit.isolation.perhaps': word<{ key: string }>(
    (v) =>
      `A direct message reached ${v.key} within the last day. Tidewatch cannot tell whether isolation was already on at the time.`,
    (v) => `过去一天内有私聊进入了 ${v.key}。无法判断当时是否已开启隔离。`,
  ),
  'audit.isolation.evidence': word<{ peer: string; key: string; belongsIn: string }>(
    (v) => `${v.peer} wrote to ${v.key}; the config sends them to ${v.belongsIn}`,
    (v) => `${v.peer} 的消息进入了 ${v.key}；按配置应进入 ${v.belongsIn}`,
  ),
  'audit.isolation.fix': word(
    'Restart the gateway and check which config it reads. Then reset the main session, so that it forgets those messages.',
    '重启网关并确认它读取的是哪份配置，然后重置主会话，让它忘掉这些消息。',
  ),

  'audit.dm.open': word<{ channel: string }>(
    (v) => `Direct messages on ${v.channel} are open to anyone`,
    (v) => `${v.channel} 的私聊对所有人开放`,
  ),
  'audit.dm.open.detail': word(
    'A stranger who finds the bot can talk to your agent, at your cost.',
    '任何找到这个机器人的陌生人都能与你的智能体对话，费用由你承担。',
  ),
  'audit.dm.open_invalid': word<{ channel: string }>(
    (v) => `The open DM policy on ${v.channel} is incomplete`,
    (v) => `${v.channel} 的开放私聊策略不完整`,
  ),
  'audit.dm.open_invalid.detail': word(
    'dmPolicy "open" needs "*" in allowFrom. Without it, OpenClaw refuses the config and Tidewatch lets in only those listed.',
    'dmPolicy “open” 要求 allowFrom 中有 “*”。否则 OpenClaw 会拒绝这份配置，而 Tidewatch 只放行名单上的人。',
  ),
  'audit.dm.wildcard': word<{ at: string }>(
    (v) => `${v.at}.allowFrom has "*"`,
    (v) => `${v.at}.allowFrom 中有 “*”`,
  ),
  'audit.dm.noWildcard': word<{ at: string }>(
    (v) => `${v.at}.allowFrom has no "*"`,
    (v) => `${v.at}.allowFrom 中没有 “*”`,
  ),
  'audit.dm.fix': word('Let in only the people listed in allowFrom.', '只放行 allowFrom 中列出的人。'),

  'audit.links.entry': word<{ entry: string; person: string }>(
    (v) => `${v.entry}, under "${v.person}"`,
    (v) => `“${v.person}” 名下的 ${v.entry}`,
  ),
  'audit.links.duplicate': word('An id is linked to two people', '同一个 ID 关联了两个人'),
  'audit.links.duplicate.detail': word(
    'The first person in the file gets its messages, and the other link does nothing.',
    '文件中靠前的人会收到它的消息，另一条关联不起作用。',
  ),
  'audit.links.duplicate.fix': word('Keep each id under one person.', '每个 ID 只保留在一个人名下。'),
  'audit.links.no_channel': word('A linked id has no channel', '关联的 ID 没有写渠道'),
  'audit.links.no_channel.detail': word(
    'It matches that id on every channel, where it may be someone else, and replies cannot be docked to it.',
    '它会匹配所有渠道上的这个 ID（可能是别人），回复也无法停靠到它。',
  ),
  'audit.links.no_channel.fix': word(
    'Write it with its channel, as in "telegram:111". The draft does so for an id that has written, and drops any other.',
    '请连同渠道一起写，例如 “telegram:111”。草稿会为发过消息的 ID 补上渠道，并删除其余的。',
  ),
  'audit.links.never_matches': word('A linked id matches nobody', '关联的 ID 匹配不到任何人'),
  'audit.links.never_matches.detail': word(
    'Its channel is not known here, it is a handle where the channel gives a number, it has a space after the colon, or its person has no name.',
    '它的渠道未知、本应是数字 ID 却写成了用户名、冒号后有空格，或者所属的人没有名字。',
  ),
  'audit.links.never_matches.fix': word('Correct the entry, or remove it.', '请更正或删除这一项。'),
  'audit.links.notShared': word('Linked ids do not share a session', '关联的 ID 并不共用会话'),
  'audit.links.notShared.detail': word<{ scope: string }>(
    (v) =>
      `Linked ids share a session only under dmScope "per-peer". Under "${v.scope}" each channel keeps its own, and the links serve for docking.`,
    (v) => `只有在 dmScope “per-peer” 下，关联的 ID 才共用会话。在 “${v.scope}” 下每个渠道各有会话，关联只用于停靠。`,
  ),
  'audit.links.notShared.fix': word(
    'For one conversation across a person\'s channels, set session.dmScope to "per-peer".',
    '若想让一个人在各渠道延续同一段对话，请将 session.dmScope 设为 “per-peer”。',
  ),

  'audit.resetChannel': word<{ name: string }>(
    (v) => `The reset rule for "${v.name}" matches no channel`,
    (v) => `“${v.name}” 的重置规则匹配不到任何渠道`,
  ),
  'audit.resetChannel.case': word(
    'Channel names are matched in lower case and without spaces, so this rule never applies.',
    '渠道名按小写且不含空格匹配，因此这条规则永远不会生效。',
  ),
  'audit.resetChannel.unknown': word(
    'Neither the config nor any session has a channel of that name.',
    '配置和会话中都没有这个名字的渠道。',
  ),
  'audit.resetChannel.inUse': word<{ channels: string }>(
    (v) => `Channels in use: ${v.channels}`,
    (v) => `正在使用的渠道：${v.channels}`,
  ),
  'audit.resetChannel.rename': word<{ right: string }>(
    (v) => `Rename it to "${v.right}".`,
    (v) => `将它改名为 “${v.right}”。`,
  ),
  'audit.resetChannel.remove': word(
    'Remove the rule, and add it under the right name.',
    '删除这条规则，再用正确的名字添加。',
  ),

  'audit.route.doubled': word<{ chat: string }>(
    (v) => `Two sessions reply to ${v.chat}`,
    (v) => `两个会话都回复到 ${v.chat}`,
  ),
  'audit.route.doubled.detail': word(
    'The main session still delivers to a chat that has a session of its own. Its heartbeats and notices arrive there from another context.',
    '主会话仍在向一个已有独立会话的聊天投递消息，它的心跳和通知会带着另一个上下文发到那里。',
  ),
  'audit.route.doubled.stranded': word(
    'Under dmScope "main" this chat belongs to the main session. Its per-person session is left from another scope.',
    '在 dmScope “main” 下，这个聊天属于主会话；它的个人会话是其他范围遗留下来的。',
  ),
  'audit.route.doubled.clear': word(
    'Clear the route of the main session. A heartbeat whose target is "last" then has nowhere to go, so name its target.',
    '清除主会话的路由。目标为 “last” 的心跳将无处投递，请为它指定目标。',
  ),
  'audit.route.doubled.retire': word(
    'Retire the stranded sessions with "sessions cleanup --fix-dm-scope". Their conversations are archived.',
    '用 “sessions cleanup --fix-dm-scope” 清退遗留的会话，其对话会被归档。',
  ),
  'audit.route.astray': word<{ sessions: number }>(
    (v) => `The replies of ${count(v.sessions, 'session')} point astray`,
    (v) => `${v.sessions.toLocaleString('en')} 个会话的回复指向了别处`,
  ),
  'audit.route.astray.detail': word(
    'The stored route leads somewhere other than the chat itself, so what the session sends unasked goes to the wrong place.',
    '保存的路由没有指向聊天本身，会话主动发出的内容会送错地方。',
  ),
  'audit.route.astray.fix': word('Point each route back at its own chat.', '把每条路由指回它自己的聊天。'),

  'audit.context': word<{ sessions: number }>(
    (v) => `${count(v.sessions, 'session is', 'sessions are')} near the context limit`,
    (v) => `${v.sessions.toLocaleString('en')} 个会话接近上下文上限`,
  ),
  'audit.context.detail': word(
    'At the limit, older messages are summarised, and their detail is lost to the agent.',
    '达到上限后，较早的消息会被摘要，智能体将不再记得细节。',
  ),
  'audit.context.use': word<{ name: string; key: string; percent: number; window: number }>(
    (v) => `${v.name} (${v.key}): ${v.percent}% of ${v.window.toLocaleString('en')} tokens`,
    (v) => `${v.name}（${v.key}）：${v.window.toLocaleString('en')} 个词元的 ${v.percent}%`,
  ),
  'audit.context.estimate': word<{ name: string; key: string; percent: number; window: number }>(
    (v) => `${v.name} (${v.key}): an estimated ${v.percent}% of ${v.window.toLocaleString('en')} tokens`,
    (v) => `${v.name}（${v.key}）：估计为 ${v.window.toLocaleString('en')} 个词元的 ${v.percent}%`,
  ),
  'audit.context.fix': word('Compact the conversation, or start a new one.', '压缩这段对话，或开始新的对话。'),

  'audit.cap': word<{ agentId: string }>(
    (v) => `The session cap of agent "${v.agentId}" cannot be met`,
    (v) => `智能体 “${v.agentId}” 的会话上限无法满足`,
  ),
  'audit.cap.detail': word(
    'Protected sessions alone exceed it, so every cleanup removes all the others, however recent.',
    '仅受保护的会话就已超出上限，因此每次清理都会移除其余所有会话，无论多新。',
  ),
  'audit.cap.fix': word(
    'Raise session.maintenance.maxEntries, or delete groups and threads that are over.',
    '提高 session.maintenance.maxEntries，或删除已结束的群组和话题。',
  ),
};
