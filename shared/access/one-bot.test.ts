import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyEdits } from '../config/edit/edits';
import { parseConfig } from '../config/schema';
import { botAccess, botEdits } from '../setup/bots';
import { chatAccounts, GROUP_POLICIES } from './accounts';
import { changesToAdmit } from './admit';
import { decideAccess } from './decide';
import { reachOf } from './reach';
import { SERVICES } from './services';

const RUNS = { numRuns: 1500 };
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const table = (keys, entry) => fc.dictionary(fc.constantFrom(...keys), entry, { maxKeys: 2, noNullPrototype: true });
const people = fc.subarray(['1', '2', '*']);
const groupPolicy = fc.constantFrom(...GROUP_POLICIES);

function blocks(channel) {
  const keys = SERVICES[channel];
  const place =
    channel === 'telegram' ? { allowFrom: people, groupPolicy } : { users: people, roles: fc.subarray(['5']) };
  const room = some({ ...place, [keys.places]: table(['20', '*'], some({ ...place, enabled: fc.boolean() })) });
  const access = {
    enabled: fc.boolean(),
    dmPolicy: fc.constantFrom('pairing', 'allowlist', 'open', 'disabled'),
    allowFrom: people,
    groupPolicy,
    [keys.rooms]: table(['10', '11', '*'], room),
    ...(channel === 'telegram'
      ? { groupAllowFrom: people }
      : { dm: some({ enabled: fc.boolean(), allowFrom: people }) }),
  };
  const block = some({
    ...access,
    [keys.token]: fc.constant('t'),
    accounts: table(['default', 'a', 'b'], some(access)),
  });
  return block.map((written) => parseConfig({ channels: { [channel]: written } }));
}
const configs = fc.oneof(blocks('telegram'), blocks('discord'));

const chats = [
  {},
  ...['10', '11', '12'].flatMap((id) => ['20', '21'].map((at) => ({ room: { id }, places: [{ id: at }] }))),
];
const visits = ['1', '2', '3', '4'].flatMap((senderId) =>
  chats.map((chat) => ({
    ...chat,
    senderId,
    roleIds: senderId === '4' ? ['5'] : [],
    mentioned: true,
    isCommand: false,
  })),
);

const botNamed = (config, id) => chatAccounts(config).find(({ accountId }) => accountId === id);
const pick = (list, index) => list[index % list.length];

function answered(config, accountId) {
  const bot = botNamed(config, accountId);
  return visits.filter((visit) => decideAccess(config, bot, visit).verdict === 'allow');
}

function expectOthersUnchanged(before, after, accountId) {
  for (const other of chatAccounts(before).filter((bot) => bot.accountId !== accountId)) {
    expect(answered(after, other.accountId)).toEqual(answered(before, other.accountId));
    expect(botAccess(botNamed(after, other.accountId)).enabled).toBe(botAccess(other).enabled);
  }
}

it('Allow lets in one person, at one bot, and turns nobody out', () => {
  const property = fc.property(configs, fc.nat(), fc.constantFrom(...visits), (before, index, visit) => {
    const bot = pick(chatAccounts(before), index);
    fc.pre(decideAccess(before, bot, visit).curable === true);
    const after = applyEdits(before, changesToAdmit(before, bot, visit));
    const others = (config) => answered(config, bot.accountId).filter(({ senderId }) => senderId !== visit.senderId);
    expect(answered(after, bot.accountId)).toContain(visit);
    expect(others(after)).toEqual(others(before));
    expectOthersUnchanged(before, after, bot.accountId);
  });
  fc.assert(property, RUNS);
});

const changes = some({
  enabled: fc.boolean(),
  direct: fc.constantFrom('listed', 'anyone', 'nobody'),
  allowFrom: fc.subarray(['1', '3']),
  groupPolicy,
  groupAllowFrom: fc.subarray(['3']),
  rooms: fc.subarray([{ id: '12', requireMention: true, people: ['3'] }]),
});

it('a form is what then applies to its bot, and changes no other', () => {
  const property = fc.property(configs, fc.nat(), fc.boolean(), changes, (before, index, isNew, change) => {
    const bot = pick(chatAccounts(before), index);
    const { channel } = bot;
    const access = { ...botAccess(isNew ? { channel, settings: {} } : bot), ...change };
    if (channel === 'discord') access.groupAllowFrom = [];
    const accountId = isNew ? 'new' : bot.accountId;
    const after = applyEdits(
      before,
      botEdits(before, { channel, accountId, isNew, access, token: isNew ? 'n' : undefined }),
    );
    expect(botAccess(botNamed(after, accountId))).toEqual(access);
    expectOthersUnchanged(before, after, accountId);
  });
  fc.assert(property, RUNS);
});

it('counts a group as answered exactly when somebody is answered in it', () => {
  const property = fc.property(configs, (config) => {
    const [bot] = chatAccounts(config);
    const heard = new Set(answered(config, bot.accountId).map(({ room }) => room?.id));
    const reach = reachOf(bot);
    expect(reach.anyRoom).toBe(heard.has('12'));
    for (const id of reach.answered) expect(heard).toContain(id.replace('*', '12'));
    for (const id of reach.silent) expect(heard).not.toContain(id.replace('*', '12'));
  });
  fc.assert(property, RUNS);
});

it('does not bring to life an "anyone" that was saved with no effect', () => {
  const shop = { botToken: 's', dmPolicy: 'open', allowFrom: ['*'] };
  const before = parseConfig({ channels: { telegram: { botToken: 't', allowFrom: ['1'], accounts: { shop } } } });
  const access = { ...botAccess(botNamed(before, 'default')), allowFrom: [] };
  const edits = botEdits(before, { channel: 'telegram', accountId: 'default', isNew: false, access });
  expect(applyEdits(before, edits).channels.telegram).toEqual({
    botToken: 't',
    accounts: {
      default: { dmPolicy: 'pairing', allowFrom: [] },
      shop: { botToken: 's', dmPolicy: 'allowlist', allowFrom: ['1'] },
    },
  });
});

it('will not move settings that it cannot read', () => {
  const accounts = { a: { groups: { 10: { requireMention: 'no' } } }, b: {} };
  const before = parseConfig({ channels: { telegram: { allowFrom: ['1'], accounts } } });
  const access = { ...botAccess(botNamed(before, 'b')), direct: 'anyone' };
  expect(() => botEdits(before, { channel: 'telegram', accountId: 'b', isNew: false, access })).toThrow(
    'requireMention',
  );
});
