import { minutesSpan, word } from './word';

export const ruleWords = {
  'route.agent.default': word<{ agentId: string }>(
    (v) => `No binding matches, so the default agent "${v.agentId}" answers.`,
    (v) => `没有匹配的绑定，由默认智能体 “${v.agentId}” 回复。`,
  ),
  'route.agent.binding': word<{ agentId: string; index: number }>(
    (v) => `bindings[${v.index}] sends it to the agent "${v.agentId}".`,
    (v) => `bindings[${v.index}] 把它交给智能体 “${v.agentId}”。`,
  ),
  'route.key.main': word(
    'Under dmScope "main", all direct messages share one session.',
    'dmScope 为 “main” 时，所有私聊共用一个会话。',
  ),
  'route.key.per-peer': word(
    'Under dmScope "per-peer", each person has one session across channels.',
    'dmScope 为 “per-peer” 时，每个人跨渠道共用一个会话。',
  ),
  'route.key.per-channel-peer': word(
    'Under dmScope "per-channel-peer", each person has a session on each channel.',
    'dmScope 为 “per-channel-peer” 时，每个人在每个渠道各有一个会话。',
  ),
  'route.key.per-account-channel-peer': word(
    'Under dmScope "per-account-channel-peer", each person has a session on each account of each channel.',
    'dmScope 为 “per-account-channel-peer” 时，每个人在每个渠道的每个账号下各有一个会话。',
  ),
  'route.key.unboundAccount': word(
    'No binding names this second Telegram account, so its direct messages are kept apart.',
    '没有绑定指向这个 Telegram 副账号，因此它的私聊单独存放。',
  ),
  'route.key.unboundGroup': word(
    'No binding names this second Telegram account, so its group messages are dropped.',
    '没有绑定指向这个 Telegram 副账号，因此它的群消息会被丢弃。',
  ),
  'route.key.linked': word<{ scope: string; person: string }>(
    (v) => `${v.scope} identityLinks names this id "${v.person}".`,
    (v) => `${v.scope}identityLinks 把此 ID 关联到 “${v.person}”。`,
  ),
  'route.key.group': word('Each group and room has its own session.', '每个群组和频道各有一个会话。'),
  'route.key.thread': word('Each topic and thread has its own session.', '每个话题和子区各有一个会话。'),
  'route.key.groupsInMain': word(
    'Under groupScope "main", groups and rooms share the main session.',
    'groupScope 为 “main” 时，群组和频道共用主会话。',
  ),
  'route.key.setting': word<{ path: string; effect: string }>(
    (v) => `${v.path} decides here: ${v.effect}.`,
    (v) => `此处由 ${v.path} 决定：${v.effect}。`,
  ),
  'route.feishu.default': word(
    'A Feishu group has one session, its topics included, unless channels.feishu.groupSessionScope divides it.',
    '飞书群组连同其话题共用一个会话，除非用 channels.feishu.groupSessionScope 另行划分。',
  ),
  'route.feishu.group': word('the group has one session, its topics included', '群组连同其话题共用一个会话'),
  'route.feishu.group_sender': word('each sender in the group has a session', '群内每位发送者各有一个会话'),
  'route.feishu.group_topic': word('each topic of the group has a session', '群内每个话题各有一个会话'),
  'route.feishu.group_topic_sender': word(
    'each sender has a session in each topic',
    '每位发送者在每个话题中各有一个会话',
  ),
  'route.feishu.noSender': word<{ rule: string }>(
    (v) => `${v.rule} No sender was given; with one, the key ends in :sender:<id>.`,
    (v) => `${v.rule}未指定发送者；指定后，会话键以 :sender:<id> 结尾。`,
  ),
  'route.matrix.perRoom': word(
    'each direct room has a session, whatever dmScope says',
    '每个私聊房间各有一个会话，与 dmScope 无关',
  ),
  'route.matrix.noRoom': word<{ rule: string; agentId: string }>(
    (v) => `${v.rule} No room was given; with one, the key is agent:${v.agentId}:matrix:channel:<room>.`,
    (v) => `${v.rule}未指定房间；指定后，会话键为 agent:${v.agentId}:matrix:channel:<room>。`,
  ),
  'route.matrix.noThreads': word<{ path: string }>(
    (v) => `${v.path} is "off", so a thread stays in the session of its chat.`,
    (v) => `${v.path} 为 “off”，因此子区留在所属聊天的会话中。`,
  ),

  'reset.rule.default': word('the built-in default', '内置默认值'),
  'reset.daily': word<{ hour: number; rule: string }>(
    (v) => `Daily at ${String(v.hour).padStart(2, '0')}:00, from ${v.rule}`,
    (v) => `每天 ${String(v.hour).padStart(2, '0')}:00（${v.rule}）`,
  ),
  'reset.idle': word<{ minutes: number; rule: string }>(
    (v) => `Idle for ${minutesSpan(v.minutes, 'en')}, from ${v.rule}`,
    (v) => `闲置 ${minutesSpan(v.minutes, 'zh')}（${v.rule}）`,
  ),
  'reset.bothClocks': word<{ hour: number; minutes: number }>(
    (v) =>
      `Two rules apply: daily at ${String(v.hour).padStart(2, '0')}:00 and idle for ${minutesSpan(v.minutes, 'en')}, whichever comes first.`,
    (v) =>
      `两条规则同时适用：每天 ${String(v.hour).padStart(2, '0')}:00 和闲置 ${minutesSpan(v.minutes, 'zh')}，以先到者为准。`,
  ),
  'reset.never': word<{ rule: string }>(
    (v) => `No automatic reset, from ${v.rule}`,
    (v) => `不自动重置（${v.rule}）`,
  ),
  'reset.providerOwned': word(
    'No automatic reset: the model provider owns this session, and no rule names it',
    '不自动重置：该会话由模型提供方管理，且没有适用的规则',
  ),

  'dock.notDirect': word('Only direct chats can be docked.', '只有私聊可以停靠。'),
  'dock.notLinked': word(
    'This person has no linked ids. Link their ids on two channels in session.identityLinks first.',
    '此人没有关联的 ID。请先在 session.identityLinks 中关联其在两个渠道上的 ID。',
  ),
  'dock.personNeeded': word<{ people: string }>(
    (v) => `Several linked people share this session. Name one of them: ${v.people}.`,
    (v) => `多位已关联的人共用此会话，请指定其中一位：${v.people}。`,
  ),
  'dock.wrongPerson': word<{ person: string; people: string }>(
    (v) => `"${v.person}" is not linked to this session. It can be docked for: ${v.people}.`,
    (v) => `“${v.person}” 未与此会话关联。可停靠的人：${v.people}。`,
  ),
  'dock.noTarget': word<{ person: string; channel: string }>(
    (v) => `session.identityLinks has no ${v.channel} id for "${v.person}". Link one first.`,
    (v) => `session.identityLinks 中没有 “${v.person}” 的 ${v.channel} ID，请先关联。`,
  ),
  'dock.nowhereElse': word(
    'No other channel is linked for this person in session.identityLinks.',
    'session.identityLinks 中没有为此人关联其他渠道。',
  ),
  'dock.alreadyThere': word<{ channel: string }>(
    (v) => `Replies already go to ${v.channel}.`,
    (v) => `回复已经发往 ${v.channel}。`,
  ),
  'dock.notConnected': word<{ channel: string }>(
    (v) => `${v.channel} is not connected, so replies cannot be delivered there yet.`,
    (v) => `${v.channel} 尚未连接，回复暂时无法送达。`,
  ),
  'dock.separateSessions': word<{ channel: string }>(
    (v) =>
      `What they write on ${v.channel} goes to a separate session: linked ids share one only under dmScope "per-peer".`,
    (v) => `对方在 ${v.channel} 上发的消息会进入另一个会话：只有 dmScope 为 “per-peer” 时，关联的 ID 才共用会话。`,
  ),

  'model.unknown': word<{ name: string; known: string }>(
    (v) => `There is no model "${v.name}". The config allows: ${v.known}.`,
    (v) => `没有模型 “${v.name}”。配置允许：${v.known}。`,
  ),
  'model.noneAllowed': word('none', '无'),

  'name.main': word('Main session', '主会话'),
  'name.global': word('Global session', '全局会话'),
  'name.topic': word<{ parent: string; id: string }>(
    (v) => `${v.parent} › topic ${v.id}`,
    (v) => `${v.parent} › 话题 ${v.id}`,
  ),
  'name.thread': word<{ parent: string; id: string }>(
    (v) => `${v.parent} › thread ${v.id}`,
    (v) => `${v.parent} › 子区 ${v.id}`,
  ),
  'name.direct': word<{ id: string }>(
    (v) => `Chat with ${v.id}`,
    (v) => `与 ${v.id} 的私聊`,
  ),
  'name.group': word<{ id: string }>(
    (v) => `Group ${v.id}`,
    (v) => `群组 ${v.id}`,
  ),
  'name.channel': word<{ id: string }>(
    (v) => `Room ${v.id}`,
    (v) => `频道 ${v.id}`,
  ),
  'name.cron': word<{ id: string }>(
    (v) => `Cron job ${v.id}`,
    (v) => `定时任务 ${v.id}`,
  ),
  'name.hook': word<{ id: string }>(
    (v) => `Webhook ${v.id}`,
    (v) => `Webhook ${v.id}`,
  ),
  'name.subagent': word<{ id: string }>(
    (v) => `Sub-agent ${v.id}`,
    (v) => `子智能体 ${v.id}`,
  ),
  'name.acp': word<{ id: string }>(
    (v) => `ACP session ${v.id}`,
    (v) => `ACP 会话 ${v.id}`,
  ),
  'name.node': word<{ id: string }>(
    (v) => `Node ${v.id}`,
    (v) => `节点 ${v.id}`,
  ),
  'name.probe': word<{ id: string }>(
    (v) => `Model test ${v.id}`,
    (v) => `模型测试 ${v.id}`,
  ),
  'name.dashboard': word<{ id: string }>(
    (v) => `Web chat ${v.id}`,
    (v) => `网页聊天 ${v.id}`,
  ),
  'name.heartbeat': word('Heartbeat', '心跳'),
};
