import { join } from 'node:path';
import { HOUR_MS } from '../shared/time/units';
import { expect } from './support';
import { MAYA } from './support/lived-in-home';
import { showScreen } from './support/services';
import { test } from './support/with-command-line';

const WINDOWS_STORE = 'C:\\Users\\noor\\.openclaw\\agents\\main\\sessions\\sessions.json';
const NOTE = `session.store names ${WINDOWS_STORE}, which is not found on this machine.`;

test('the command line shows a home that came from Windows with a note, and will not serve it', async ({
  cli,
  home,
}) => {
  home.writeConfig({ session: { store: WINDOWS_STORE } });
  const before = home.snapshot();
  const listed = await cli.run(['sessions']);
  expect(listed).toMatchObject({ status: 0, stdout: expect.stringContaining('6 sessions.') });
  expect(listed.stderr).toContain(NOTE);
  for (const args of [['search', 'hello'], ['archive'], ['cleanup', '--dry-run']])
    expect(await cli.run(['sessions', ...args])).toMatchObject({ status: 0, stderr: expect.stringContaining(NOTE) });
  expect(await cli.run(['status'])).toMatchObject({ status: 0, stdout: expect.stringContaining(NOTE), stderr: '' });
  for (const args of [
    ['gateway', '--port', '0'],
    ['sessions', 'reset', MAYA],
  ])
    expect(await cli.run(args)).toMatchObject({ status: 1, stderr: expect.stringContaining(NOTE) });
  expect(home.snapshot()).toEqual(before);
});

test('a store that cannot be read is never "No sessions."', async ({ cli, home }) => {
  home.write('agents/main/sessions/sessions.json', '{');
  home.writeConfig({ session: { store: home.storePath() } });
  expect(await cli.run(['sessions', '--all-agents'])).toMatchObject({
    status: 1,
    stdout: 'Nothing is listed, because a store cannot be read.\n',
  });
});

test('--store starts a named store in a new folder, although the home has its own', async ({ cli, home, sandbox }) => {
  const store = join(sandbox.dir, 'disk/sessions.json');
  home.writeConfig({ session: { store } });
  const gateway = await cli.startGateway({}, '--store', store);
  const { sessionId } = await gateway.send('Hello', { peerId: '111' });
  await gateway.stop();
  expect(await cli.json('sessions')).toMatchObject({ path: store, sessions: [{ sessionId }] });
});

test('the window names the store, a workspace file and a stuck lock', async ({ launch, home }) => {
  home.writeConfig({ session: { store: WINDOWS_STORE, dmScope: 'per-channel-peer' } });
  home.write('workspace/USER.md', Buffer.from('Zoë', 'latin1'));
  const lock = { pid: process.pid, createdAt: new Date(Date.now() - 28.5 * HOUR_MS) };
  home.writeTranscript(`${home.rows()[MAYA]?.sessionId}.jsonl.lock`, JSON.stringify(lock));
  const app = await launch({ home: home.dir });
  const { page } = app;
  await expect(page.getByText(NOTE)).toBeVisible();
  await showScreen(app, 'Health');
  await expect(page.getByText(`held by process ${process.pid}, which took it 28 h ago`)).toBeVisible();
  await page.getByText('USER.md is not UTF-8 text').scrollIntoViewIfNeeded();
  await app.expectAccessible();
});
