import { expect, it } from 'vitest';
import { chatAccounts } from '../access/accounts';
import { reachOf } from '../access/reach';
import { parseConfig } from '../config/schema';
import { say } from '../words';
import { botAccess } from './bots';
import { leftovers, openedRooms, withoutPeople } from './removals';

const telegram = {
  botToken: 't',
  allowFrom: ['1', '6'],
  groupAllowFrom: ['tg:6', '2'],
  groups: { 10: { allowFrom: ['6'] }, 11: { allowFrom: ['*'], topics: { 7: { allowFrom: ['6'] } } } },
  accounts: { heir: {}, apart: { allowFrom: [], groupAllowFrom: [], groups: {} } },
};
const bots = chatAccounts(parseConfig({ channels: { telegram, discord: { allowFrom: ['6'] } } })).map((account) => ({
  ...account,
  access: botAccess(account),
  reach: reachOf(account),
}));
const [bot] = bots;
const places = (draft) => leftovers(bot, draft, bots).map(({ id, where }) => [id, ...where.map((each) => say(each))]);

it('names every list of the service that still has somebody who was removed', () => {
  expect(places({ ...bot.access, allowFrom: ['1'] })).toEqual([
    ['6', 'groups in general', 'group 10', 'topic 7 of group 11 (in the config file)', 'the bot “heir”'],
  ]);
  expect(places({ ...bot.access, rooms: [] })).toEqual([]);
});

it('removes them from the other lists, except one that would then stop applying', () => {
  expect(withoutPeople(bot.access, [{ id: '6' }])).toMatchObject({
    allowFrom: ['1'],
    groupAllowFrom: ['2'],
    rooms: [{ people: ['6'] }, { people: ['*'] }],
  });
});

it.each([
  [{}, 0],
  [{ direct: 'anyone' }, 0],
  [{ direct: 'anyone', groupAllowFrom: [] }, 1],
  [{ groupPolicy: 'open' }, 1],
])('warns of an emptied group only where everyone then gets in: %j', (change, warnings) => {
  const draft = { ...bot.access, ...change, rooms: [{ id: '10', people: [] }] };
  expect(openedRooms('telegram', bot.access, draft)).toHaveLength(warnings);
});
