import { word } from './word';

export const routeTesterWords = {
  'tester.title': word('Test a route', '测试路由'),
  'tester.about': word(
    'Describe a message to see where it would go. Nothing is sent.',
    '描述一条消息，看看它会去哪里。不会真的发送。',
  ),
  'tester.aboutDraft': word(
    'Describe a message to see where the saved rules send it. Your unsaved changes do not count here.',
    '描述一条消息，看看已保存的规则会把它送到哪里。未保存的更改在这里不起作用。',
  ),
  'tester.channel': word('Channel', '渠道'),
  'tester.badChannel': word('A name such as telegram', '例如 telegram'),
  'tester.chatType': word('Kind of chat', '聊天类型'),
  'tester.type.direct': word('Direct message', '私信'),
  'tester.type.group': word('Group', '群组'),
  'tester.type.channel': word('Room', '频道'),
  'tester.sender': word('Sender id', '发送者 ID'),
  'tester.group': word('Group or room id', '群组或频道 ID'),
  'tester.account': word('Account', '账号'),
  'tester.thread': word('Thread or topic', '话题'),
  'tester.guildId': word('Server id', '服务器 ID'),
  'tester.teamId': word('Workspace id', '工作区 ID'),
  'tester.noThread': word('None', '无'),
  'tester.empty': word('Give a channel and an id.', '请填写渠道和 ID。'),
  'tester.agent': word('Agent', '智能体'),
  'tester.session': word('Session', '会话'),
  'tester.dropped': word('None', '无'),
  'tester.reset': word('Reset rule', '重置规则'),
  'tester.due': word<{ when: string }>(
    (v) => `Next reset: ${v.when}`,
    (v) => `下次重置：${v.when}`,
  ),
  'tester.outcome': word('Outcome', '结果'),
  'tester.continues': word<{ name: string }>(
    (v) => `It continues the conversation of ${v.name}.`,
    (v) => `它会延续 ${v.name} 的对话。`,
  ),
  'tester.replaces': word<{ name: string }>(
    (v) => `The conversation of ${v.name} has expired, so it starts a new one.`,
    (v) => `${v.name} 的对话已过期，因此会开始新的对话。`,
  ),
  'tester.starts': word('It starts a new session.', '它会开始一个新会话。'),
  'tester.open': word('Open the session', '打开会话'),
};
