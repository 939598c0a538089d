import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import JSON5 from 'json5';
import { expect, it } from 'vitest';
import { eventually } from '../channels/testing/harness';
import { openHome } from '../testing/open-home';
import { started } from '../testing/started';
import { startTelegramServer } from '../testing/telegram-server';

const model = (id, more) => ({ id, alias: '', contextWindow: null, inputPrice: null, outputPrice: null, ...more });
const access = {
  enabled: true,
  direct: 'listed',
  allowFrom: [],
  groupPolicy: 'allowlist',
  groupAllowFrom: [],
  rooms: [],
};

async function open(config, files) {
  const home = await openHome({ config, files });
  const text = () => readFileSync(join(home.files.dir, 'openclaw.json'), 'utf8');
  const call = (name, input = {}) => home.backend.call(name, input);
  return { ...home, call, text, saved: () => JSON5.parse(text()), state: () => call('setup.state') };
}

it('tells the window no secret, wherever one is written', async () => {
  const bridges = { version: 1, http: [{ name: 'sms', url: 'https://b.example/SECRET', token: 'SECRET' }] };
  const { state } = await open(
    {
      models: { providers: { a: { baseUrl: 'https://me:SECRET@a.example/v1?key=SECRET', apiKey: 'SECRET' } } },
      channels: { telegram: { botToken: '1:SECRET' }, discord: { accounts: { work: { token: 'SECRET' } } } },
      hooks: { enabled: true, token: 'SECRET' },
    },
    { 'tidewatch/channels.json': JSON.stringify(bridges) },
  );
  const seen = await state();
  expect(seen.channels.map(({ channel, reason }) => [channel, reason])).toEqual([
    ['telegram', null],
    ['discord', null],
    ['sms', null],
  ]);
  expect(seen.providers).toMatchObject([{ baseUrl: 'https://a.example/v1', key: 'set' }]);
  expect(JSON.stringify(seen)).not.toContain('SECRET');
});

it('makes the first model the default, and keeps every model allowed when an alias is added', async () => {
  const { call, saved } = await open({});
  const add = (id, models) => call('setup.saveProvider', { id, isNew: true, baseUrl: 'http://127.0.0.1:1/v1', models });
  await add('a', [model('one')]);
  await add('b', [model('org/two', { alias: 'two', contextWindow: 8000 })]);
  expect(saved().agents.defaults).toEqual({
    model: { primary: 'a/one' },
    models: { 'a/one': {}, 'b/org/two': { alias: 'two' } },
  });
  await expect(add('c', [model('x', { alias: 'Two' })])).rejects.toThrow('“two” is already in use');
  await expect(add('a', [model('x')])).rejects.toThrow('“a” is already in use');
  await call('setup.removeProvider', { id: 'a' });
  expect(saved().agents.defaults).toEqual({
    model: { primary: 'b/org/two' },
    models: { 'b/org/two': { alias: 'two' } },
  });
});

it('changes only what a form changed, and keeps comments, variables and unknown keys', async () => {
  const before = `{
  // mine
  models: { providers: { a: { baseUrl: 'http://127.0.0.1:1', apiKey: '$\{KEY}', models: [
    { id: 'one', name: 'One', reasoning: true, contextWindow: 1000 }, // small
  ] } } },
  agents: { defaults: { model: 'a/one', heartbeat: { every: '30m' } } },
  channels: { telegram: { botToken: '$\{BOT}', allowFrom: [1 /* me */], groups: { '*': { skills: [] } } } },
}`;
  const { call, state, text } = await open(before, { '.env': 'KEY=k\nBOT=1:b\n' });
  const { bots, heartbeat } = await state();
  await call('setup.saveProvider', { id: 'a', isNew: false, models: [model('one', { contextWindow: 2000 })] });
  await call('setup.saveBot', { channel: 'telegram', accountId: 'default', isNew: false, access: bots[0].access });
  await call('setup.saveHeartbeat', heartbeat);
  expect(text()).toBe(before.replace('1000', '2000'));
});

it.each([
  [{}, { dmPolicy: 'pairing', allowFrom: [] }],
  [{ allowFrom: ['5'] }, { dmPolicy: 'allowlist', allowFrom: ['5'] }],
  [{ direct: 'anyone' }, { dmPolicy: 'open', allowFrom: ['*'] }],
  [
    { rooms: [{ id: '9', requireMention: false, people: ['5'] }] },
    { guilds: { 9: { requireMention: false, users: ['5'] } } },
  ],
])('writes a bot with %j as OpenClaw would take it', async (change, expected) => {
  const { call, saved } = await open({});
  await call('setup.saveBot', {
    channel: 'discord',
    accountId: 'default',
    isNew: true,
    token: ' t ',
    access: { ...access, ...change },
  });
  expect(saved().channels.discord).toMatchObject({ token: 't', ...expected });
});

it('adds and removes a second account without touching the first', async () => {
  const { call, state, saved } = await open({ channels: { telegram: { botToken: '1:a', allowFrom: ['1'] } } });
  const work = { channel: 'telegram', accountId: 'work' };
  await call('setup.saveBot', { ...work, isNew: true, token: '2:b', access });
  expect((await state()).bots.map((bot) => bot.access.allowFrom)).toEqual([['1'], []]);
  await call('setup.removeBot', work);
  expect(saved().channels.telegram).toEqual({ botToken: '1:a', allowFrom: ['1'], accounts: {} });
});

it.each([
  [
    'setup.saveBot',
    {
      channel: 'telegram',
      accountId: 'default',
      isNew: true,
      token: '1:a',
      access: { ...access, allowFrom: ['@ada'] },
    },
    'not a numeric id',
  ],
  ['setup.saveBridge', { name: 'telegram', isNew: true, enabled: true, url: 'http://127.0.0.1:1' }, 'already in use'],
  ['setup.saveBridge', { name: 'sms', isNew: true, enabled: true, url: 'localhost:1' }, 'http://'],
  ['setup.saveHooks', { enabled: true }, 'A token is needed'],
  ['setup.saveHeartbeat', { every: 'often', target: 'none', to: '', prompt: '' }, 'expected a duration'],
  ['setup.setDefaultModel', { model: 'a/none' }, 'a/none'],
])('refuses a mistaken %s and says why', async (name, input, why) => {
  const { call, saved } = await open({});
  await expect(call(name, input)).rejects.toThrow(why);
  expect(saved()).toEqual({});
});

it('allows two strangers at once, with no restart', async () => {
  const telegram = await started(startTelegramServer());
  const { call, state, saved } = await open({ channels: { telegram: telegram.config } });
  await call('serve.set', { on: true, port: 0 });
  for (const from of [7, 8]) telegram.post({ from, text: 'let me in' });
  await eventually(async () => (await state()).strangers).toHaveLength(2);
  await Promise.all((await state()).strangers.map(({ id }) => call('setup.allow', { id })));
  expect(saved().channels.telegram.allowFrom).toEqual(['7', '8']);
  expect((await state()).strangers).toEqual([]);
  telegram.post({ from: 8, text: '/help' });
  await eventually(() => telegram.sent).toMatchObject([{ chatId: '8' }]);
});
