import { startProxy, throughProxyOnly } from '../electron/testing/proxy-server';
import { type App, expect } from './support';
import { changeConfig, setupRow, showScreen, test } from './support/services';

async function serve(app: App): Promise<void> {
  await app.call('serve.set', { on: true, port: 0 });
  await showScreen(app, 'Gateway');
}

test('a model is picked from a long list, and another becomes its fallback', async ({ launch, services }) => {
  const { model, home } = services;
  changeConfig(home, { models: {}, agents: {} });
  model.listed.push(...Array.from({ length: 300 }, (_, n) => ({ id: `maker/model-${n}`, context_length: 32_000 })));
  const app = await launch({ home: home.dir, size: [960, 600] });
  const { page } = app;
  await showScreen(app, 'Gateway');
  await page.getByRole('button', { name: 'Add provider' }).click();
  await page.getByLabel('Service').click();
  await page.getByRole('option', { name: 'llama.cpp' }).click();
  await page.getByLabel('Address').fill(`${model.url}/mistyped`);
  await page.getByRole('button', { name: 'List the server’s models' }).click();
  await expect(page.getByRole('alert')).toContainText('error 404');
  await page.getByLabel('Address').fill(model.url);
  await expect(page.getByRole('alert')).toBeHidden();
  await page.getByRole('button', { name: 'List the server’s models' }).click();
  await expect(page.getByLabel('Filter 300 models')).toBeVisible();
  await page.getByLabel('API key').fill('typed-key');
  await expect(page.getByLabel('Filter 300 models')).toBeHidden();
  await page.getByRole('button', { name: 'List the server’s models' }).click();
  await page.getByLabel('Filter 300 models').fill('MAKER 29');
  for (const name of ['maker/model-298', 'maker/model-299']) await page.getByRole('checkbox', { name }).click();
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(setupRow(app, 'maker/model-299')).toContainText('32K');
  await page.getByRole('button', { name: 'When maker/model-299 answers' }).click();
  await page.getByRole('menuitem', { name: 'Use as fallback' }).click();
  await expect(setupRow(app, 'maker/model-299')).toContainText('Fallback');

  model.next({ fail: 402 });
  expect((await app.call('chat.send', { key: 'agent:main:main', text: 'hello' })).reply?.text).toBe('Re: hello');
  expect(model.requests.map((request) => request.model)).toEqual(['maker/model-298', 'maker/model-299']);
  await expect(setupRow(app, 'maker/model-298')).toContainText('32KDefault');
});

test('a guessed window has no percentage until the model names it', async ({ launch, services: { model, home } }) => {
  changeConfig(home, { models: { providers: { mock: { baseUrl: model.url, models: [{ id: 'large' }] } } } });
  const app = await launch({ home: home.dir, size: [1440, 900] });
  const { page } = app;
  const send = (text: string) => app.call('chat.send', { key: 'agent:main:main', text });
  model.always(() => ({ usage: { input: 2048, output: 1 } }));
  await send('one');
  const row = page.getByRole('row').filter({ hasText: '2.05K' });
  await row.click();
  await page.getByRole('tab', { name: 'Context' }).click();
  await expect(page.getByText('2,048 tokens, in a window of unknown size')).toBeVisible();
  await expect(row).not.toContainText('%');
  await app.expectAccessible();

  model.next({ fail: 400, reply: 'request (4200 tokens) exceeds the available context size (4096 tokens)' });
  await send('two');
  await expect(page.getByText('2,048 of 4,096 tokens')).toBeVisible();
  await expect(row).toContainText('50%');
});

test("a bot's set-up trouble is shown with its cure", async ({ launch, services: { telegram, home } }) => {
  Object.assign(telegram.settings, { webhook: true, privacyMode: true });
  const groups = { '-5': { requireMention: false } };
  changeConfig(home, { channels: { telegram: { ...telegram.config, allowFrom: ['11'], groups } } });
  const app = await launch({ home: home.dir, size: [960, 600] });
  await serve(app);
  const row = setupRow(app, 'Telegram');
  await row.getByRole('button', { name: 'Remove the webhook' }).click();
  await expect(row).toContainText('Connected');
  await expect(row).toContainText('/setprivacy');

  telegram.post({ from: 11, group: { id: -5, title: 'Book club' }, extra: { migrate_to_chat_id: -1005 } });
  await expect(row).toContainText('“Book club” became a supergroup');
  await app.expectAccessible();
  const cure = row.getByRole('button', { name: 'Use the new id' });
  const toast = await app.page.getByRole('listitem').filter({ hasText: 'has a new id' }).boundingBox();
  expect((await cure.boundingBox())?.x).toBeGreaterThan(toast ? toast.x + toast.width : Infinity);
  await cure.press('Enter');
  await expect(row).toBeFocused();
  await expect(row).not.toContainText('supergroup');
  telegram.post({ from: 11, group: { id: -1005, title: 'Book club' }, text: '**hello**' });
  await expect.poll(() => telegram.sent).toMatchObject([{ text: 'Re: hello', entities: [{ type: 'bold' }] }]);
});

test("the model and both bots go through the system's proxy, or a bot through its own", async ({
  launch,
  services,
}) => {
  const { model, telegram, discord, home } = services;
  const [system, own] = [await startProxy(), await startProxy('ada:secret-word')];
  for (const file of ['openclaw.json', 'tidewatch/channels.json'])
    home.write(file, home.snapshot()[file]?.replace(/127\.0\.0\.1/g, throughProxyOnly) ?? '');
  const app = await launch({ home: home.dir, args: [`--proxy-server=${system.url}`] });
  await serve(app);
  await expect(setupRow(app, 'Discord')).toContainText('Connected');
  discord.post({ from: '22', text: 'one' });
  await expect.poll(() => discord.sent).toMatchObject([{ text: 'Re: one' }]);
  telegram.post({ from: 11, text: 'two' });
  await expect.poll(() => telegram.sent).toMatchObject([{ text: expect.stringContaining('two') }]);
  const hosts = [model.url, telegram.config.apiRoot, discord.apiRoot].map((url) => new URL(throughProxyOnly(url)).host);
  expect(new Set(system.asked)).toEqual(new Set(hosts));

  await app.page.getByRole('button', { name: 'Edit Telegram' }).click();
  await app.page.getByLabel('Proxy').fill(own.url.replace('://', '://ada:secret-word@'));
  await app.page.getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => own.asked).toContain(hosts[1]);
  telegram.post({ from: 11, text: 'three' });
  await expect.poll(() => telegram.sent).toHaveLength(2);
  expect(JSON.stringify(await app.call('setup.state', {}))).not.toContain('secret-word');
  await app.close();
  await Promise.all([system.close(), own.close()]);
});
