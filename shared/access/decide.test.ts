import { describe, expect, it } from 'vitest';
import { applyEdits } from '../config/edit/edits';
import { parseConfig } from '../config/schema';
import { say } from '../words';
import { chatAccounts } from './accounts';
import { changesToAdmit } from './admit';
import { decideAccess } from './decide';

const direct = { senderId: '1', mentioned: false, isCommand: false };
const group = { ...direct, room: { id: '10' }, places: [{ id: '20', name: 'General' }], mentioned: true };

function outcome(channels, visit, commands) {
  const config = parseConfig({ channels, commands });
  const access = decideAccess(config, chatAccounts(config).at(-1), visit);
  if (access.verdict === 'allow') return access.mayCommand ? 'command' : 'talk';
  return access.verdict === 'refuse' ? access.reason.code.replace('access.', '') : 'ignore';
}

const cases = [
  [{ telegram: {} }, direct, 'notInAllowFrom'],
  [{ telegram: { allowFrom: [' Telegram:1 '] } }, direct, 'command'],
  [{ telegram: { allowFrom: ['11', '@1'] } }, direct, 'notInAllowFrom'],
  [{ telegram: { dmPolicy: 'open' } }, direct, 'notInAllowFrom'],
  [{ telegram: { dmPolicy: 'open', allowFrom: ['*'] } }, direct, 'command'],
  [{ telegram: { dmPolicy: 'disabled', allowFrom: [1] } }, direct, 'dmsDisabled'],
  [{ telegram: { allowFrom: [1], accounts: { work: {} } } }, direct, 'command'],
  [{ telegram: { allowFrom: [2], accounts: { work: { allowFrom: ['*'] } } } }, direct, 'notInAllowFrom'],
  [{ discord: { dm: { allowFrom: ['<@1>'] } } }, direct, 'command'],
  [{ discord: { allowFrom: ['1'], dm: { enabled: false } } }, direct, 'dmsDisabled'],
  [{ telegram: { allowFrom: [1] } }, group, 'roomNotListed'],
  [{ telegram: { allowFrom: [1], groups: { 10: {} } } }, group, 'command'],
  [{ telegram: { groups: { '*': { requireMention: false } } } }, group, 'notInGroupList'],
  [{ telegram: { allowFrom: [1], groupAllowFrom: [2], groups: { 10: {} } } }, group, 'notInGroupList'],
  [{ telegram: { groupPolicy: 'open' } }, group, 'talk'],
  [{ telegram: {}, defaults: { groupPolicy: 'open' } }, group, 'talk'],
  [{ telegram: { groupPolicy: 'open', groups: { 11: {} } } }, group, 'roomNotListed'],
  [{ telegram: { groupPolicy: 'open', groups: { '*': { allowFrom: [2] } } } }, group, 'notInGroupList'],
  [{ telegram: { groups: { 10: { allowFrom: [1], topics: { 20: { allowFrom: [2] } } } } } }, group, 'notInGroupList'],
  [{ telegram: { groups: { 10: { allowFrom: [1], topics: { 20: { enabled: false } } } } } }, group, 'roomDisabled'],
  [{ telegram: { groupPolicy: 'disabled', allowFrom: [1], groups: { 10: {} } } }, group, 'groupsDisabled'],
  [{ telegram: { groupPolicy: 'open' } }, { ...group, mentioned: false }, 'ignore'],
  [{ telegram: { groupPolicy: 'open' } }, { ...group, mentioned: false, isCommand: true }, 'ignore'],
  [{ telegram: { groupPolicy: 'open', allowFrom: [1] } }, { ...group, mentioned: false, isCommand: true }, 'command'],
  [
    { telegram: { groupPolicy: 'open', groups: { '*': { requireMention: false } } } },
    { ...group, mentioned: false },
    'talk',
  ],
  [{ discord: {} }, group, 'roomNotListed'],
  [{ discord: { guilds: { 10: {} } } }, group, 'talk'],
  [{ discord: { guilds: { 10: { channels: { general: {} } } } } }, group, 'talk'],
  [{ discord: { guilds: { 10: { channels: { help: {} } } } } }, group, 'placeNotListed'],
  [{ discord: { guilds: { 10: { channels: { 20: { allow: false } } } } } }, group, 'roomDisabled'],
  [{ discord: { guilds: { '*': { users: ['2'], roles: ['5'] } } } }, group, 'notInGroupList'],
  [{ discord: { guilds: { 10: { users: ['2'], roles: ['5'] } } } }, { ...group, roleIds: ['5'] }, 'command'],
];

it.each(cases)('%j, for %j: %s', (channels, visit, expected) => {
  expect(outcome(channels, visit)).toBe(expected);
});

it('lets commands.allowFrom add commanders, but not open the door', () => {
  const commands = { allowFrom: { '*': ['1'] } };
  expect(outcome({ telegram: { groupPolicy: 'open' } }, group, commands)).toBe('command');
  expect(outcome({ telegram: {} }, direct, commands)).toBe('notInAllowFrom');
});

describe('Allow', () => {
  const curable = cases.filter(([, , expected]) => /^notIn|NotListed$/.test(expected));
  it.each(curable)('lets the sender into %j, and nobody else', (before, visit) => {
    const config = parseConfig({ channels: before });
    const edits = changesToAdmit(config, chatAccounts(config).at(-1), visit);
    const after = applyEdits({ channels: before }, edits);
    expect(outcome(after.channels, visit)).toBe('command');
    expect(['talk', 'command']).not.toContain(outcome(after.channels, { ...visit, senderId: '9' }));
    const elsewhere = { ...group, room: { id: '12' } };
    if (visit.room) expect(outcome(after.channels, elsewhere)).toBe(outcome(before, elsewhere));
  });

  it('leaves an open topic open', () => {
    const config = parseConfig({
      channels: { telegram: { groups: { 10: { topics: { 21: { groupPolicy: 'open' } } } } } },
    });
    const { channels } = applyEdits(config, changesToAdmit(config, chatAccounts(config)[0], group));
    expect(outcome(channels, group)).toBe('command');
    expect(outcome(channels, { ...group, senderId: '9', places: [{ id: '21' }] })).toBe('talk');
  });
});

it.each([
  [{ allowFrom: ['accessGroup:ops'] }, 'channels.discord.allowFrom (accessGroup:ops)'],
  [{ allowBots: true }, 'channels.discord.allowBots'],
  [{ guilds: { 10: { channels: { 20: { denyFrom: ['1'] } } } } }, 'channels.discord.guilds.10.channels.20.denyFrom'],
  [{ guilds: { 10: { users: [2 ** 60] } } }, 'write long ids in quotes'],
])('will not guess at %j', (discord, why) => {
  expect(say(chatAccounts(parseConfig({ channels: { discord } }))[0].problem)).toContain(why);
});

it('refuses an id that has lost digits for want of quotes', () => {
  expect(() => parseConfig({ channels: { discord: { allowFrom: [2 ** 60] } } })).toThrow(/allowFrom\[0\].*in quotes/);
});
