import { describe, expect, it } from 'vitest';
import { parseConfig } from '../config/schema';
import vectors from '../testing/vectors/routing.json';
import { addressSchema } from './address';
import { canonicalKey, parseKey } from './keys';
import { routeMessage } from './route';

const route = (config, message) => routeMessage(parseConfig(config), addressSchema.parse(message));

describe('as OpenClaw 2026.7.35 routed it', () => {
  it.each(vectors)('$name', ({ config, message, key }) => {
    expect(route(config, message).sessionKey).toBe(key);
  });
});

it('ranks bindings: peer, parent, any peer, roles, guild, account', () => {
  const matches = {
    peer: { peer: { kind: 'channel', id: '9' } },
    parent: { peer: { kind: 'channel', id: '8' } },
    any: { peer: { kind: 'channel', id: '*' } },
    roles: { guildId: '1', roles: ['r'] },
    guild: { guildId: '1' },
    account: {},
  };
  const message = {
    channel: 'discord',
    chatType: 'channel',
    peerId: '9',
    parentPeerId: '8',
    guildId: '1',
    roleIds: ['r'],
  };
  const bindings = Object.entries(matches).map(([agentId, match]) => ({
    agentId,
    match: { channel: 'discord', ...match },
  }));
  const winners = bindings.map((_, index) => route({ bindings: bindings.slice(index).reverse() }, message).agentId);
  expect(winners).toEqual(Object.keys(matches));
});

it('drops group messages on a second Telegram account that nothing binds', () => {
  expect(route({}, { channel: 'telegram', accountId: 'second', chatType: 'group', peerId: '-1' }).dropped).toBe(true);
  const onlyAccount = { channels: { telegram: { accounts: { second: {} } } } };
  expect(
    route(onlyAccount, { channel: 'telegram', accountId: 'second', chatType: 'group', peerId: '-1' }).dropped,
  ).toBe(false);
});

it('gives a Telegram DM topic a session of its own', () => {
  const message = { channel: 'telegram', chatType: 'direct', peerId: 5, threadId: 7 };
  expect(route({ session: { dmScope: 'per-peer' } }, message).sessionKey).toBe('agent:main:direct:5:thread:5:7');
});

it.each([
  ['main', 'agent:home:main'],
  ['agent:main:main', 'agent:home:main'],
  ['global', 'global'],
  [' Telegram:Direct:AB ', 'agent:home:telegram:direct:ab'],
  ['signal:group:AbC=', 'agent:home:signal:group:AbC='],
])('completes the key "%s"', (typed, key) => {
  expect(canonicalKey(parseConfig({ agents: { list: [{ id: 'home' }] } }), typed)).toBe(key);
});

it.each([
  ['agent:a:direct:ines', { kind: 'direct', id: 'ines', channel: undefined }],
  ['agent:a:telegram:dm:5', { kind: 'direct', id: '5', channel: 'telegram' }],
  ['agent:a:matrix:biz:direct:@i:example.org', { kind: 'direct', id: '@i:example.org', accountId: 'biz' }],
  ['agent:a:telegram:group:-1:topic:4', { kind: 'group', id: '-1', thread: { kind: 'topic', id: '4' } }],
  ['agent:a:telegram:group:-1:heartbeat', { kind: 'heartbeat' }],
  ['agent:a:explicit:model-run-latest', { kind: 'other' }],
])('takes the key %s apart', (key, parts) => {
  expect(parseKey(key)).toMatchObject(parts);
});
