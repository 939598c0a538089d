import type { Page } from '@playwright/test';
import { transcriptText } from '../electron/testing/temp-home';
import { expect } from './support';
import { CommandLine } from './support/command-line';
import { MAYA, rowAt, sessionNames, sessionRow, sidePane, test } from './support/lived-in-home';
import { showScreen } from './support/services';

async function pickMini(page: Page, chat: string): Promise<void> {
  await sessionRow(page, chat).click();
  await sidePane(page).getByRole('button', { name: 'Model' }).click();
  await page.getByRole('dialog').getByRole('combobox', { name: 'Model' }).click();
  await page.getByRole('option', { name: 'Mock Mini' }).click();
}

test('a running turn is stopped from its row, also by a page that came after it began', async ({
  launch,
  home,
  model,
}) => {
  const app = await launch({ home: home.dir });
  const { page } = app;
  model.next({ reply: 'A summary, since Maya is nearly full.' });
  model.hold({ reply: 'Endless words' });
  await app.call('chat.post', { key: MAYA, text: 'Go on' });
  await expect(sessionRow(page, 'Maya')).toContainText('Endless');
  await page.reload();
  await expect(sessionRow(page, 'Maya')).toContainText(/0:\d\d · Endless/);
  await sessionRow(page, 'Maya').getByText('Maya').click();
  await expect(sidePane(page).locator('article[aria-busy]')).toContainText('Endless');
  await app.expectAccessible();

  await sessionRow(page, 'Maya').getByRole('button', { name: 'Stop the turn' }).click();
  await expect(sessionRow(page, 'Maya')).toContainText('Stopped');
  await expect(sidePane(page)).toContainText(/Go on.*EndlessStopped/);
  await expect(page.getByRole('banner')).not.toContainText('failing');
});

test('a long chat that is opened while its reply streams shows that reply', async ({ launch, home, model }) => {
  const key = 'agent:main:telegram:group:-5';
  const { sessionId = '', sessionStartedAt = 0 } = home.rows()[key] ?? {};
  home.writeTranscript(`${sessionId}.jsonl`, transcriptText(sessionId, sessionStartedAt, Array(40).fill('Chapter')));
  const app = await launch({ home: home.dir });
  const { page } = app;
  await sessionRow(page, 'Maya').click();
  model.hold({ reply: 'Endless words' });
  await app.call('chat.post', { key, text: 'Go on' });
  await expect(sessionRow(page, 'Book club')).toContainText('Endless');
  await sessionRow(page, 'Book club').getByText('Book club').click();
  await expect(sidePane(page).locator('article[aria-busy]')).toBeInViewport();
  await app.call('chat.stop', { key });
});

test('a smaller model is warned of, and the conversation goes on with it', async ({ launch, home, model }) => {
  const app = await launch({ home: home.dir });
  const { page } = app;
  const dialog = page.getByRole('dialog');
  await pickMini(page, 'Maya');
  await expect(dialog).toContainText('The context (115K tokens) does not fit this model’s window of 32K');
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Change' }).click();
  await expect(sidePane(page)).toContainText('mock/mini');
  await app.call('chat.send', { key: MAYA, text: 'Which kayak?' });
  expect([model.requests.at(-1)?.model, JSON.stringify(model.requests.at(-1)?.messages)]).toEqual([
    'mini',
    expect.stringContaining('blue kayak'),
  ]);
});

test('on an expired chat the model is for the next conversation, and no fit is warned of', async ({
  launch,
  home,
  model,
}) => {
  const app = await launch({ home: home.dir });
  const { page } = app;
  const dialog = page.getByRole('dialog');
  await pickMini(page, 'Tomás');
  await expect(dialog).toContainText(/The next message starts a new one.*Mock Mini/);
  await expect(dialog).not.toContainText('window');
  await dialog.getByRole('button', { name: 'Change' }).click();
  await expect(sidePane(page)).toContainText('mock/mini');
  const { reset } = await app.call('chat.send', { key: 'agent:main:telegram:direct:222', text: 'Back again' });
  expect([reset, model.requests.at(-1)?.model]).toEqual(['idle', 'mini']);
});

test('failing turns reach the row, the top bar, Health and one notification', async ({ launch, home, model }) => {
  const app = await launch({ home: home.dir });
  const { page } = app;
  model.always(() => ({ fail: 402, reply: 'No credit left' }));
  for (const key of ['main', MAYA]) await app.call('chat.send', { key, text: 'Hello?' });
  await expect(sessionRow(page, 'Maya')).toContainText(/Failed: .*No credit left/);
  await expect.poll(() => app.nativeCalls('notification')).toMatchObject([{ detail: { title: 'Turns are failing' } }]);
  await showScreen(app, 'Health');
  await expect(page.getByRole('article', { name: 'Turns are failing' })).toContainText(/Maya: .*No credit left/);
  await page.getByRole('banner').getByRole('button', { name: 'Turns are failing' }).click();
  await expect(sidePane(page).getByRole('alert')).toContainText('No credit left');
  await app.expectAccessible();

  model.always(() => ({}));
  await app.call('chat.send', { key: MAYA, text: 'Now?' });
  await expect(page.getByRole('banner')).not.toContainText('failing');
});

test('a shelved chat counts as resetting no more, has a filter, and is unshelved', async ({ launch, home }) => {
  home.writeRows({ ...home.rows(), ...rowAt('agent:main:attic', 'Attic', 100, { archivedAt: 1 }) });
  const { page } = await launch({ home: home.dir });
  await expect(page.getByRole('button', { name: '1 resetting within 1 h' })).toBeVisible();
  await expect(sessionNames(page).last()).toHaveText('Attic');
  await page.getByRole('button', { name: '1 shelved' }).click();
  await expect(sessionNames(page)).toHaveText(['Attic']);
  await sessionRow(page, 'Attic').click();
  await sidePane(page).getByRole('button', { name: 'Unshelve' }).click();
  await expect(page.getByRole('button', { name: '2 resetting within 1 h' })).toBeVisible();
});

test('the command line sends, stops, and brings back the previous conversation', async ({ sandbox, home, model }) => {
  const cli = new CommandLine(sandbox, home.dir);
  model.next({ reply: 'A summary, since Maya is nearly full.' }, { reply: 'Blue.\nSurely.' });
  expect((await cli.run(['sessions', 'send', MAYA, 'Which', 'kayak?'])).stdout).toBe('Blue.\nSurely.\n');
  expect(await cli.json('sessions', 'send', MAYA, 'Thanks')).toMatchObject({ sessionKey: MAYA, reply: 'Re: Thanks' });
  await cli.json('sessions', 'reset', MAYA);
  expect(await cli.json('sessions', 'restore', MAYA, 'previous')).toMatchObject({ sessionId: 'maya' });

  await cli.startGateway();
  model.hold();
  const sent = cli.run(['sessions', 'send', MAYA, 'Go on']);
  await expect.poll(() => model.requests.at(-1)?.messages.at(-1)?.text).toBe('Go on');
  expect(await cli.json('sessions', 'stop', MAYA)).toEqual({ sessionKey: MAYA, stopped: true });
  expect(await sent).toEqual({ status: 1, stdout: '', stderr: 'tidewatch: The turn was stopped.\n' });
  expect((await cli.run(['sessions', 'stop', MAYA])).stdout).toContain('No turn is running');
  await cli.close();
});
