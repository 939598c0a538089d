import { expect } from './support';
import { sessionRow, sidePane } from './support/lived-in-home';
import { changeConfig, showScreen, test } from './support/services';

const SMALL = { size: [960, 600] } as const;

test("the composer's second message waits on disk behind a model that hangs, and outlives a quit", async ({
  launch,
  services,
}) => {
  const { home, model } = services;
  const first = await launch({ home: home.dir, ...SMALL });
  await first.call('chat.send', { key: 'main', text: 'Hello' });
  model.next({ hang: true });
  const box = first.page.getByRole('textbox', { name: 'Message' });
  for (const text of ['First', 'Second']) {
    await box.fill(text);
    await box.press('Enter');
    await expect(box).toHaveValue('');
    expect(Object.values(home.snapshot()).join()).toContain(`"${text}"`);
  }
  await expect(first.page.getByRole('list', { name: 'Waiting and undelivered' })).toHaveText('WaitingYouSecond');
  await expect(sessionRow(first.page, 'Main session')).toContainText('1 waiting');
  await first.expectAccessible();
  await first.close();
  expect(model.requests).toHaveLength(2);

  const { page } = await launch({ home: home.dir });
  await expect(sidePane(page)).toContainText(/Re: .*Second/s);
  await expect(sessionRow(page, 'Main session')).not.toContainText('waiting');
});

test('a reply that did not arrive is marked in the conversation and on the row, with Resend', async ({
  launch,
  services,
}) => {
  const { home, telegram } = services;
  const app = await launch({ home: home.dir, ...SMALL });
  const { page } = app;
  await app.call('serve.set', { on: true, port: 0 });
  const row = sessionRow(page, 'Ada');
  const conversation = page.getByRole('region', { name: 'Conversation' });
  telegram.refuseAll({ status: 500, description: 'Internal Server Error' });
  telegram.post({ from: 11, name: 'Ada', text: 'One' });
  await expect(row).toContainText('Retrying 1 reply');
  await expect(conversation).toContainText('Re: OneRetrying');
  await app.expectAccessible();
  telegram.refuseAll();
  await expect(row).not.toContainText('Retrying');
  await expect(conversation).not.toContainText('Retrying');

  telegram.refuse('sendMessage', { status: 0 });
  telegram.post({ from: 11, name: 'Ada', text: 'Two' });
  await expect(row).toContainText('1 not delivered');
  await expect(conversation).toContainText('Re: TwoMay not have arrived');
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Resend' }).click();
  await expect(row).not.toContainText('not delivered');
  expect(telegram.sent.map(({ text }) => text)).toEqual(['Re: One', 'Re: Two', 'Re: Two']);
});

test('the first message in a home with no model gets its notice', async ({ launch, services: { home } }) => {
  home.writeConfig({});
  const { page } = await launch({ home: home.dir });
  await page.getByRole('button', { name: /^Write/ }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('Hello');
  await page.keyboard.press('Enter');
  await expect(sidePane(page)).toContainText('no model is set up to answer it yet');
});

test('a refused token reaches the top bar, Health and a notification', async ({
  launch,
  services: { home, telegram },
}) => {
  changeConfig(home, { channels: { telegram: { ...telegram.config, botToken: '1:wrong' } } });
  const app = await launch({ home: home.dir, ...SMALL });
  await app.call('serve.set', { on: true, port: 0 });
  await expect(app.page.getByRole('banner')).toContainText('Telegram is down');
  await showScreen(app, 'Health');
  await expect(app.page.getByRole('article', { name: 'Telegram is down' })).toContainText('refused the bot token');
  await app.expectAccessible();
  await expect
    .poll(() => app.nativeCalls('notification'))
    .toMatchObject([{ detail: { title: 'Telegram is down', body: expect.stringContaining('refused the bot token') } }]);
});
