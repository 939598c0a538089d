import { word } from './word';

/** What the next turn will do. */
export const nextTurnWords = {
  'next.goesTo': word<{ chat: string }>(
    (v) => `The answer goes to ${v.chat}.`,
    (v) => `回复会发往 ${v.chat}。`,
  ),
  'next.onlyRecorded': word('The answer is recorded, and not sent.', '回复只会记录，不会发送。'),
  'next.noLatestChat': word(
    'The answer goes nowhere: the main session replies to no chat.',
    '回复无处可去：主会话没有可回复的聊天。',
  ),
  'next.latestIsOther': word<{ named: string; latest: string }>(
    (v) => `The answer goes nowhere: only “${v.named}” is named, and the main session replies to ${v.latest}.`,
    (v) => `回复无处可去：只指定了 “${v.named}”，而主会话回复的是 ${v.latest}。`,
  ),
  'next.stranded': word(
    'Today’s rules send no message to this session. Those who wrote here now reach another.',
    '按当前规则，不会有消息发往此会话。在这里写过消息的人现在会进入别的会话。',
  ),
  'next.mainUnreached': word(
    'Today’s rules send nobody’s message to this session. Only heartbeats and what you write here use it.',
    '按当前规则，不会有任何人的消息发往此会话。只有心跳和你在这里写的消息会用到它。',
  ),
  'next.personElsewhere': word<{ person: string }>(
    (v) => `Today’s rules send no message from ${v.person} to this session, so their replies do not move.`,
    (v) => `按当前规则，${v.person} 的消息不会发往此会话，因此给对方的回复不会改道。`,
  ),
  'next.reachesInstead': word<{ keys: string }>(
    (v) => `Their messages reach ${v.keys}.`,
    (v) => `其消息会进入 ${v.keys}。`,
  ),
  'next.dockPassesOn': word(
    'This conversation has expired. The dock applies to the one that the next message starts.',
    '这段对话已过期。停靠将作用于下一条消息开始的新对话。',
  ),
  'next.leftover.words': word<{ people: string }>(
    (v) => `Heartbeats run on a conversation that holds the words of ${v.people}.`,
    (v) => `心跳所用的对话中含有 ${v.people} 说过的话。`,
  ),
  'next.leftover.route': word<{ chat: string }>(
    (v) => `A heartbeat to the latest chat, and a webhook that names nobody, answer to ${v.chat}.`,
    (v) => `发往最近聊天的心跳，以及未指定收件人的 Webhook，都会回复给 ${v.chat}。`,
  ),
  'next.goTo': word<{ name: string }>(
    (v) => `Go to ${v.name}`,
    (v) => `转到 ${v.name}`,
  ),
  'next.onlyMain': word('Only a main session’s route can be chosen.', '只有主会话的回复去向可以指定。'),
  'next.chatHasNoRoute': word('That session replies to no chat.', '该会话没有可回复的聊天。'),
  'hook.needsTo': word(
    '"channel" needs "to", the id of a chat there. Leave both out to answer where the main session replies.',
    '指定 “channel” 时还需要 “to”，即该渠道上的聊天 ID。两者都不填则回复到主会话的去向。',
  ),
  'hook.needsChannel': word(
    '"to" needs "channel". Leave both out to answer where the main session replies.',
    '指定 “to” 时还需要 “channel”。两者都不填则回复到主会话的去向。',
  ),
};
