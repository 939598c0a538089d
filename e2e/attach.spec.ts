import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { ActingGateway } from '../electron/attach/testing/acting-gateway';
import { AS_REMOTE, RECORDED_TOKEN } from '../electron/attach/testing/recording';
import { ReplayGateway } from '../electron/attach/testing/replay-gateway';
import { DAY_MS } from '../shared/time/units';
import { expect, test } from './support';
import { CommandLine } from './support/command-line';
import { sessionRow, sidePane } from './support/lived-in-home';
import { showScreen } from './support/services';

let gateway: ReplayGateway;
test.beforeEach(async () => {
  gateway = await new ReplayGateway('sqlite').start();
});
test.afterEach(() => gateway.stop());

async function openDialog(page: Page) {
  await page.getByRole('button', { name: 'Connect to a gateway' }).click();
  const dialog = page.getByRole('dialog');
  return {
    dialog,
    address: dialog.getByRole('textbox', { name: 'Address' }),
    token: dialog.getByRole('textbox', { name: 'Token' }),
    connect: dialog.getByRole('button', { name: 'Connect', exact: true }),
  };
}

test('connects after a wrong token and an approval, and again at each launch until it is forgotten', async ({
  launch,
  sandbox,
}) => {
  const app = await launch();
  const { dialog, address, token, connect } = await openDialog(app.page);
  await address.fill(gateway.url);
  await token.fill('outdated');
  await token.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('did not accept that token');

  await address.fill(gateway.url + AS_REMOTE);
  await token.fill(RECORDED_TOKEN);
  await dialog.getByRole('checkbox', { name: 'Remember it' }).check();
  await connect.click();
  await expect(dialog).toContainText(/openclaw devices approve [0-9a-f-]{36}/);
  await app.expectAccessible();
  gateway.approved = true;
  await expect(sessionRow(app.page, 'notes')).toBeVisible();
  await expect(dialog).toBeHidden();
  expect(JSON.stringify(await app.call('desktop.gateways', {}))).not.toContain(RECORDED_TOKEN);
  await app.call('desktop.openDemo', {});
  await app.call('desktop.closeHome', {});
  await app.close();

  const settings = () => readFileSync(join(sandbox.userDataDir, 'settings.json'), 'utf8');
  const [{ url, secret }] = JSON.parse(settings()).gateways;
  const filesWithSecret = () =>
    readdirSync(sandbox.dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(secret.text))
      .map(({ name }) => name);
  expect(filesWithSecret()).toEqual(['settings.json']);

  const again = await launch();
  await expect(sessionRow(again.page, 'notes')).toBeVisible();
  await again.chooseMenu('connect');
  await again.page
    .getByRole('dialog')
    .getByRole('button', { name: /^Forget/ })
    .click();
  await expect.poll(settings).not.toContain(url);
  const withSavedSecret = { url, kind: 'token' } as const;
  await expect(again.call('desktop.connect', withSavedSecret)).rejects.toThrow('asks for a token');
  await again.close();
  expect(filesWithSecret()).toEqual([]);

  const forgotten = await launch();
  expect(await forgotten.call('desktop.state', {})).toMatchObject({ open: null, gateways: [] });
  await expect(forgotten.call('desktop.connect', withSavedSecret)).rejects.toThrow('asks for a token');
});

test('warns of an unencrypted address, and keeps no secret unless asked to', async ({ launch, sandbox }) => {
  const app = await launch();
  const { page } = app;
  const { dialog, address, token, connect } = await openDialog(page);
  await address.fill('ws://attic.example');
  await expect(dialog).toContainText('between here and attic.example can read the secret');
  await expect(connect).toBeDisabled();

  await address.fill(gateway.url);
  await token.fill(RECORDED_TOKEN);
  await dialog.getByRole('checkbox', { name: 'Remember it' }).uncheck();
  await connect.click();
  await expect(sessionRow(page, 'notes')).toBeVisible();
  const saved = () => JSON.parse(readFileSync(join(sandbox.userDataDir, 'settings.json'), 'utf8')).gateways;
  await expect.poll(saved).toEqual([{ url: gateway.url, kind: 'token' }]);
  await app.close();

  const again = await launch();
  await expect(again.page.getByText(/open last could not be opened.*asks for a token/)).toBeVisible();
  await expect(again.page.getByRole('button', { name: gateway.url })).toBeVisible();
});

test('follows a gateway, says what it cannot do there, and marks the table while it is away', async ({ launch }) => {
  const app = await launch({ args: [`--url=${gateway.url}`], env: { TIDEWATCH_LAUNCH_TOKEN: RECORDED_TOKEN } });
  const { page } = app;
  await expect(sessionRow(page, 'notes')).toBeVisible();
  gateway.play('Tomás writes');
  await sessionRow(page, 'Chat with 12').click();
  await expect(sidePane(page)).toContainText('Is the ferry running?');
  await expect(sidePane(page).getByRole('button', { name: 'Dock' })).toHaveAccessibleDescription(/no call that moves/);

  await sidePane(page).getByRole('button', { name: 'Reset' }).click();
  await expect(page.getByRole('dialog')).toContainText('from the Lifecycle tab until the next reset');
  await page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click();
  await expect(sessionRow(page, 'Chat with 12')).toContainText('Empty');
  await expect(sidePane(page)).not.toContainText('Is the ferry running?');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible();

  await sessionRow(page, 'notes').click();
  await gateway.stop();
  await expect(page.getByText('This may be out of date.')).toBeVisible();
  await expect(sidePane(page).getByRole('button', { name: 'Reset' })).toBeDisabled();
  await app.expectAccessible();
  await gateway.start();
  await expect(page.getByText('This may be out of date.')).toBeHidden();
  await expect(sidePane(page).getByRole('button', { name: 'Reset' })).toBeEnabled();
});

test('remembered gateways are one click away, and one whose secret was not kept asks for it', async ({ launch }) => {
  const other = await new ReplayGateway('json').start();
  const app = await launch();
  const { page } = app;
  await app.call('desktop.connect', { url: gateway.url, kind: 'token', secret: RECORDED_TOKEN, remember: true });
  await app.call('desktop.connect', { url: other.url, kind: 'token', secret: RECORDED_TOKEN, remember: false });
  const switcher = (url: string) => page.getByRole('banner').getByRole('button', { name: url });

  await switcher(other.url).click();
  await expect(page.getByRole('menuitem', { name: other.url, exact: true })).toBeHidden();
  await page.getByRole('menuitem', { name: gateway.url }).click();
  await expect(switcher(gateway.url)).toBeVisible();

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('option', { name: `Open ${other.url}` }).click();
  const token = page.getByRole('dialog').getByRole('textbox', { name: 'Token' });
  await expect(token).toBeFocused();
  await token.fill(RECORDED_TOKEN);
  await token.press('Enter');
  await expect(switcher(other.url)).toBeVisible();
  await other.stop();
});

test('a cleanup says what it only archives, and Undo brings that back', async ({ launch }) => {
  const acting = await new ActingGateway().start();
  acting.converse('agent:main:notes', 'Quinces');
  acting.change('agent:main:notes', { updatedAt: 1 });
  const app = await launch({ args: [`--url=${acting.url}`], env: { TIDEWATCH_LAUNCH_TOKEN: RECORDED_TOKEN } });
  const { page } = app;
  await showScreen(app, 'Cleanup');
  await expect(page.getByRole('region', { name: 'What goes' })).toContainText('notes');
  await expect(page.getByText('1 session to shelve')).toBeVisible();
  await page.getByRole('button', { name: 'Apply', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText(/1 session shelved.*Undo brings them back/);
  await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click();
  await showScreen(app, 'Sessions');
  await expect(sessionRow(page, 'notes')).toContainText('Shelved');
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(sessionRow(page, 'notes')).not.toContainText('Shelved');
  await acting.stop();
});

test('a draft of the rules says what a cleanup would only archive', async ({ launch }) => {
  const acting = await new ActingGateway().start();
  acting.converse('agent:main:notes', 'Quinces');
  acting.change('agent:main:notes', { updatedAt: Date.now() - 3 * DAY_MS });
  const app = await launch({ args: [`--url=${acting.url}`], env: { TIDEWATCH_LAUNCH_TOKEN: RECORDED_TOKEN } });
  await showScreen(app, 'Rules');
  // The recorded config keeps them for a second.
  await app.page.getByLabel('Keep unused sessions for').fill('4d');
  await expect(app.page.getByText('It would shelve nothing, against 1 session now.')).toBeVisible();
  await expect(app.page.getByText('As now, a cleanup would remove nothing.')).toBeVisible();
  await expect(app.page.getByText('No session is affected')).toBeHidden();
  await acting.stop();
});

test("the command line points to no --limit where the gateway's own search left matches out", async ({ sandbox }) => {
  const results = [{ sessionKey: 'agent:main:main', sessionId: 'a', messageId: 'b', snippet: 'ferry' }];
  gateway.intercept = ({ method }) =>
    method === 'sessions.search' ? { ok: true, payload: { results, truncated: true } } : undefined;
  const args = ['sessions', 'search', 'ferry', '--limit', 'all', '--url', gateway.url, '--token', RECORDED_TOKEN];
  expect((await new CommandLine(sandbox, sandbox.userDir).run(args)).stdout).toContain(
    'The first 1 match; use more words',
  );
});

test('the command line takes the secret from a flag or the environment, and fails on what it cannot do', async ({
  sandbox,
}) => {
  const remote = ['--url', gateway.url];
  const cli = new CommandLine(sandbox, sandbox.userDir);
  const env = { TIDEWATCH_GATEWAY_TOKEN: RECORDED_TOKEN };
  const listing = await cli.run(['sessions', '--all-agents', '--json', ...remote], { env });
  expect(JSON.parse(listing.stdout).count).toBe(5);
  expect(await cli.json('status', ...remote, '--token', RECORDED_TOKEN)).toMatchObject({ mode: 'attached' });

  const failures = [
    [['sessions', 'dock', 'main', 'discord', ...remote], env, 'no call that moves'],
    [['sessions', 'cleanup', '--undo', ...remote], env, 'no cleanup'],
    [['sessions', 'cleanup', '--fix-missing', ...remote], env, 'missing transcripts'],
    [['sessions', ...remote], { OPENCLAW_GATEWAY_TOKEN: RECORDED_TOKEN }, 'asks for a token'],
    [['gateway', '--port', '0', ...remote], env, 'OpenClaw is the gateway'],
    [['sessions', '--token', 'x'], env, 'go with --url'],
  ] as const;
  for (const [args, environment, message] of failures) {
    expect(await cli.run(args, { env: environment })).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  }
});
