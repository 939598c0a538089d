import { messageText } from '../shared/transcript/entry';
import { expect } from './support';
import { sessionRow, sidePane, test } from './support/lived-in-home';

const BOOK_CLUB = 'agent:main:telegram:group:-5';

test('a reply streams in, the context grows, and the outside route stays', async ({ launch, home, model }) => {
  const { page } = await launch({ home: home.dir });
  const { route } = home.rows()[BOOK_CLUB] ?? {};
  const finish = model.hold({ reply: 'Middlemarch is next.', usage: { input: 64_000, output: 5 } });
  await page.getByRole('textbox', { name: 'Message' }).fill('What do we read?');
  await page.keyboard.press('Enter');
  await expect(sidePane(page)).toContainText('Middlemarch');
  await expect(sidePane(page)).not.toContainText('is next');
  await expect(sessionRow(page, 'Book club')).toContainText(/0:\d\d · Middlemarch/);

  finish();
  await expect(sidePane(page)).toContainText('Middlemarch is next.');
  await expect(sessionRow(page, 'Book club')).toContainText('50%');
  const said = home.entries('bookclub.jsonl').flatMap(({ message }) => (message ? [messageText(message)] : []));
  expect(said.slice(-2)).toEqual(['What do we read?', 'Middlemarch is next.']);
  expect(home.rows()[BOOK_CLUB]?.route).toEqual(route);
});

test('a slash offers commands, and a reset typed there can be undone', async ({ launch, home }) => {
  const { page } = await launch({ home: home.dir });
  const composer = page.getByRole('textbox', { name: 'Message' });
  await composer.fill('/sta');
  await expect(page.getByRole('option')).toHaveText([/^\/status/]);
  await composer.press('Tab');
  await composer.press('Enter');
  await expect(page.getByRole('status', { name: 'Answer from the gateway' })).toContainText('mock/large');

  await composer.fill('/reset');
  await composer.press('Enter');
  await expect.poll(() => home.rows()[BOOK_CLUB]?.sessionId).not.toBe('bookclub');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => home.rows()[BOOK_CLUB]?.sessionId).toBe('bookclub');
});

test('a draft stays with its session, and a failed model keeps the message', async ({ launch, home, model }) => {
  const { page } = await launch({ home: home.dir });
  const composer = page.getByRole('textbox', { name: 'Message' });
  await composer.fill('Half a thought');
  await sessionRow(page, 'Maya').click();
  await expect(composer).toHaveValue('');
  await sessionRow(page, 'Book club').click();
  await expect(composer).toHaveValue('Half a thought');

  model.always(() => ({ fail: 400 }));
  await page.getByRole('button', { name: 'Send' }).click();
  await expect(page.getByText('Your message is recorded.')).toBeVisible();
  await expect(sidePane(page).getByRole('article').filter({ hasText: 'Half a thought' })).toBeVisible();
});

test('an empty home gets its first session from the window, and Compact shrinks it', async ({
  launch,
  home,
  model,
}) => {
  home.writeRows({});
  const app = await launch({ home: home.dir });
  const { page } = app;
  await expect(page.getByRole('button', { name: 'Write to the agent…' })).toBeVisible();
  // A model test is a session too, and must not take the offer away.
  await app.call('chat.testModel', { model: (await app.call('setup.state', {})).defaultModel ?? '' });
  await expect(sidePane(page)).toContainText('Model test');
  model.next({ usage: { input: 64_000, output: 5 } });
  await page.getByRole('button', { name: 'Write to the agent…' }).click();
  await page.keyboard.type('Anyone there?');
  await page.keyboard.press('Enter');
  await expect(sidePane(page)).toContainText('Re: Anyone there?');
  await expect(sessionRow(page, 'Main session')).toContainText('50%');

  model.next({ reply: 'A greeting.' });
  await page.getByRole('tab', { name: 'Context' }).click();
  await page.getByRole('button', { name: 'Compact' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Compact' }).click();
  await expect(page.getByText(/^Compacted from 64,000/)).toBeVisible();
  await expect(sessionRow(page, 'Main session')).not.toContainText('50%');
});
