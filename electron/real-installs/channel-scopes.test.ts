import { describe, expect, it } from 'vitest';
import type { Address } from '../../shared/routing/address';
import { say } from '../../shared/words';
import { directRow } from '../testing/direct-chats';
import { NOON, openHome } from '../testing/open-home';

async function route(config: object, address: Address, files = {}): Promise<{ key: string; why: string }> {
  const { backend } = await openHome({ config, files });
  const { sessionKey, keyReason } = await backend.call('sessions.route', address);
  return { key: sessionKey, why: say(keyReason) };
}

it.each([
  ['group', 'session.resetByType.group'],
  ['group_topic', 'session.resetByType.thread'],
])('judges a Feishu topic under the scope %s by %s', async (groupSessionScope, rule) => {
  const resetByType = { group: { mode: 'idle', idleMinutes: 60 }, thread: { mode: 'idle', idleMinutes: 5 } };
  const { backend } = await openHome({
    config: { session: { resetByType }, channels: { feishu: { groupSessionScope } } },
  });
  const topic = { channel: 'feishu', chatType: 'group', peerId: 'oc_1', threadId: 'omt_1' };
  expect((await backend.call('sessions.route', topic)).reset.rule).toBe(rule);
});

it('routes a message whose sender and room are not ids', async () => {
  const address = { channel: 'sms', chatType: 'group', peerId: '1', senderId: null, roomId: { name: 'Hall' } };
  expect((await route({}, address)).key).toBe('agent:main:sms:group:1');
});

describe('a Feishu topic', () => {
  const GROUP = 'agent:main:feishu:group:oc_1';
  const topic: Address = { channel: 'feishu', chatType: 'group', peerId: 'oc_1', threadId: 'omt_1', senderId: 'ou_1' };
  const byTopic = { groupSessionScope: 'group_topic' };

  it.each([
    [{}, '', 'unless channels.feishu.groupSessionScope'],
    [{ groupSessionScope: 'group' }, '', 'channels.feishu.groupSessionScope decides'],
    [byTopic, ':topic:omt_1', 'channels.feishu.groupSessionScope decides'],
    [{ groupSessionScope: 'group_sender' }, ':sender:ou_1', 'each sender'],
    [{ groupSessionScope: 'group_topic_sender' }, ':topic:omt_1:sender:ou_1', 'in each topic'],
    [{ topicSessionMode: 'enabled' }, ':topic:omt_1', 'channels.feishu.topicSessionMode decides'],
    [{ groupSessionScope: 'group', groups: { oc_1: { topicSessionMode: 'enabled' } } }, '', 'groupSessionScope'],
    [{ groups: { OC_1: byTopic } }, ':topic:omt_1', 'channels.feishu.groups.OC_1.groupSessionScope'],
    [{ groups: { oc_2: byTopic } }, '', 'unless'],
    [{ groups: { '*': byTopic } }, ':topic:omt_1', 'groups.*.groupSessionScope'],
    [{ groups: { '*': byTopic, oc_1: {} } }, '', 'unless'],
    [{ ...byTopic, groups: { oc_1: { groupSessionScope: 'group' } } }, '', 'groups.oc_1.groupSessionScope'],
    [{ accounts: { default: byTopic } }, ':topic:omt_1', 'accounts.default.groupSessionScope'],
    [{ accounts: { other: byTopic } }, '', 'unless'],
  ])('under %j has the key of its group and "%s"', async (feishu, suffix, named) => {
    expect(await route({ channels: { feishu } }, topic)).toEqual({
      key: GROUP + suffix,
      why: expect.stringContaining(named),
    });
  });

  it('says so where the key wants a sender, and none was given', async () => {
    const config = { channels: { feishu: { groupSessionScope: 'group_sender' } } };
    expect(await route(config, { ...topic, senderId: undefined })).toEqual({
      key: GROUP,
      why: expect.stringContaining('No sender was given'),
    });
  });

  it("follows its own binding, and else its group's", async () => {
    const bind = (agentId: string, id: string) => ({
      agentId,
      match: { channel: 'feishu', peer: { kind: 'group', id } },
    });
    const config = { channels: { feishu: byTopic }, bindings: [bind('team', 'oc_1'), bind('one', 'oc_1:topic:omt_1')] };
    expect((await route(config, topic)).key).toBe('agent:one:feishu:group:oc_1:topic:omt_1');
    expect((await route(config, { ...topic, threadId: 'omt_2' })).key).toBe('agent:team:feishu:group:oc_1:topic:omt_2');
  });

  it('is still reached under the topic scope, and stranded without it', async () => {
    const key = `${GROUP}:topic:omt_1`;
    const reach = async (feishu: object) => {
      const { backend } = await openHome({ config: { channels: { feishu } }, rows: { [key]: { sessionId: 'a' } } });
      return backend.call('sessions.reach', { key });
    };
    expect(await reach(byTopic)).toEqual({ stranded: null, instead: [] });
    expect(await reach({})).toMatchObject({ stranded: { code: 'next.stranded' }, instead: [{ key: GROUP }] });
  });
});

describe('a Matrix direct message', () => {
  const direct: Address = {
    channel: 'matrix',
    chatType: 'direct',
    peerId: '@ines:example.org',
    roomId: '!Ab:example.org',
  };
  const perRoom = { channels: { matrix: { dm: { sessionScope: 'per-room' } } } };

  it('follows dmScope by default', async () => {
    expect((await route({}, direct)).key).toBe('agent:main:main');
  });

  it('has the session of its room under per-room, and the reason names the setting', async () => {
    const why = expect.stringContaining('channels.matrix.dm.sessionScope decides');
    expect(await route(perRoom, direct)).toEqual({ key: 'agent:main:matrix:channel:!Ab:example.org', why });
    expect(await route(perRoom, { ...direct, roomId: undefined })).toEqual({
      key: 'agent:main:matrix:direct:@ines:example.org',
      why: expect.stringMatching(/sessionScope decides.*No room was given/),
    });
  });

  it("takes an account's scope over the channel's", async () => {
    const matrix = { ...perRoom.channels.matrix, accounts: { home: { dm: { sessionScope: 'per-user' } } } };
    expect((await route({ channels: { matrix } }, { ...direct, accountId: 'home' })).key).toBe('agent:main:main');
  });

  it('follows the binding of its room', async () => {
    const match = { channel: 'matrix', peer: { kind: 'channel', id: direct.roomId } };
    const config = { agents: { list: [{ id: 'main' }, { id: 'desk' }] }, bindings: [{ agentId: 'desk', match }] };
    expect((await route(config, direct)).key).toBe('agent:desk:main');
    expect((await route(config, { ...direct, roomId: undefined })).key).toBe('agent:main:main');
  });

  it('has a session for each thread, unless threads are off', async () => {
    const inThread = { ...direct, threadId: '$root' };
    expect((await route({}, inThread)).key).toBe('agent:main:main:thread:$root');
    expect(await route({ channels: { matrix: { dm: { threadReplies: 'off' } } } }, inThread)).toEqual({
      key: 'agent:main:main',
      why: expect.stringContaining('channels.matrix.dm.threadReplies'),
    });
  });

  it('is not retired as stranded while per-room keeps it apart', async () => {
    const rows = { 'agent:main:matrix:direct:ines': directRow('matrix:ines', NOON) };
    const retired = async (config: object): Promise<number> => {
      const { files, backend } = await openHome({ config, rows });
      const { planId } = await backend.call('cleanup.preview', { fixDmScope: true });
      await backend.call('cleanup.apply', { planId });
      return 1 - Object.keys(files.rows()).length;
    };
    expect([await retired(perRoom), await retired({})]).toEqual([0, 1]);
  });
});

it('sends groups to the main session under groupScope "main", unless a binding says otherwise', async () => {
  const newer = { 'state/openclaw.sqlite': Buffer.concat([Buffer.alloc(63), Buffer.from([2])]) };
  const bindings = [{ agentId: 'main', match: { channel: 'slack' }, session: { groupScope: 'per-group' } }];
  const config = { session: { groupScope: 'main' }, bindings };
  const room = { chatType: 'channel', peerId: 'c1' } as const;
  expect((await route(config, { ...room, channel: 'discord' }, newer)).key).toBe('agent:main:main');
  expect((await route(config, { ...room, channel: 'slack' }, newer)).key).toBe('agent:main:slack:channel:c1');
});
