import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { serveChats, troublesOf, waitFor } from '../testing/served-chats';

const lastAsked = (model) => model.requests.at(-1)?.messages.at(-1).text;
const setupOf = (backend) => backend.call('setup.state', {});

it('gives the model the message that is replied to, and the address behind a link', async () => {
  const { telegram, model } = await serveChats();
  const link = (offset) => [{ type: 'text_link', offset, length: 4, url: 'https://a.test/x' }];
  const reply_to_message = { from: { id: 5, first_name: 'Rui' }, text: 'Bom dia\naqui', entities: link(8) };
  telegram.post({ from: 111, text: 'translate this', extra: { reply_to_message, entities: link(10) } });
  await waitFor(() => lastAsked(model)).toBe(
    '> Rui: Bom dia\n> [aqui](https://a.test/x)\n\ntranslate [this](https://a.test/x)',
  );
  telegram.post({ from: 111, text: 'only this', extra: { reply_to_message, quote: { text: 'dia' } } });
  await waitFor(() => lastAsked(model)).toBe('> Rui: dia\n\nonly this');
  telegram.post({ from: 111, text: '/new', extra: { reply_to_message } });
  await waitFor(() => telegram.sent[2]?.text).toBe('New session started.');
});

it('greets at /start, and offers commands that work when they are tapped', async () => {
  const { telegram, model, reconfigure, backend } = await serveChats();
  const menu = (language) => telegram.menus[language]?.map(({ command }) => command);
  await waitFor(() => menu('zh')).toEqual(['new', 'reset', 'status', 'stop', 'context', 'compact', 'help']);
  reconfigure({ session: { identityLinks: { ada: ['telegram:111', 'my-sms:4'] } } });
  await backend.call('home.refresh', {});
  await waitFor(() => menu('any')).toContain('dock_my_sms');

  telegram.post({ from: 111, text: '/start' });
  await waitFor(() => telegram.sent[0]?.text).toMatch(/^Hello!.*\n\/dock_my_sms: /s);
  telegram.post({ from: 111, text: '/dock_my_sms' });
  await waitFor(() => telegram.sent[1]?.text).toContain('now go to my-sms');
  expect(model.requests).toEqual([]);
});

it('removes a leftover webhook when asked, and then takes what has waited', async () => {
  const { telegram, backend } = await serveChats();
  telegram.settings.webhook = true;
  telegram.dropConnections();
  await waitFor(async () => (await setupOf(backend)).channels[0].reason?.code).toBe('channel.webhookSet');
  telegram.post({ from: 111, text: 'hello' });
  await backend.call('setup.removeWebhook', { channel: 'telegram', accountId: 'default' });
  await waitFor(() => telegram.sent).toMatchObject([{ text: 'Re: hello' }]);
});

it.each([
  ['in the old chat', { id: -5, title: 'Club' }, { migrate_to_chat_id: -1005 }],
  ['in the new one', { id: -1005, title: 'Club' }, { migrate_from_chat_id: -5 }],
])("offers a group's new id, told %s, and the group is then answered as before", async (_, group, extra) => {
  const { telegram, backend, reconfigure, files } = await serveChats();
  const rules = { requireMention: false, allowFrom: ['7'] };
  reconfigure({
    channels: { telegram: { ...telegram.config, groups: { '-5': rules } } },
    bindings: [{ agentId: 'club', match: { channel: 'telegram', peer: { kind: 'group', id: '-5' } } }],
  });
  await backend.call('home.refresh', {});
  await backend.call('setup.reconnect', {});
  const troubles = troublesOf(backend);
  telegram.post({ from: 7, group: { id: -6, title: 'Unlisted' }, extra: { migrate_to_chat_id: -1006 } });
  telegram.post({ from: 7, group, extra });
  const offers = async () => (await setupOf(backend)).bots[0].movedGroups;
  await waitFor(offers).toEqual([{ channel: 'telegram', from: '-5', to: '-1005', name: 'Club' }]);
  expect(troubles).toEqual([expect.stringContaining('“Club” has a new id')]);

  await backend.call('serve.set', { on: false });
  await backend.call('setup.followGroup', { channel: 'telegram', from: '-5' });
  expect(await offers()).toEqual([]);
  expect(JSON.parse(readFileSync(join(files.dir, 'openclaw.json'), 'utf8')).channels.telegram.groups).toEqual({
    '-1005': rules,
  });
  await backend.call('serve.set', { on: true, port: 0 });
  telegram.post({ from: 7, group: { id: -1005, title: 'Club' }, text: 'hello' });
  await waitFor(() => telegram.sent).toMatchObject([{ chatId: '-1005', text: 'Re: hello' }]);
  expect(await backend.call('sessions.list', {})).toMatchObject([{ agentId: 'club' }]);
});
