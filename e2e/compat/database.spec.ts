import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AgentDatabase } from '../../electron/sources/sqlite/testing/agent-database';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import { startTelegramServer, type TelegramServer } from '../../electron/testing/telegram-server';
import { DAY_MS, HOUR_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { expect, test } from '../support';
import { CommandLine } from '../support/command-line';
import { sessionRow, sidePane } from '../support/lived-in-home';
import { showScreen } from '../support/services';
import { Operator, type Row } from './openclaw/operator';
import { ScratchOpenClaw } from './openclaw/scratch';
import { ILSE, openClawWithTelegram, RAVI, SAID_YESTERDAY, writeOldHome, writeTo } from './openclaw/with-telegram';

const SHED = 'agent:main:shed';
const HOOK = 'agent:main:hook:deploys';

let model: ModelServer;
let telegram: TelegramServer;
let openclaw: ScratchOpenClaw;
let operator: Operator | undefined;

test.beforeEach(async () => {
  [model, telegram] = await Promise.all([startModelServer(), startTelegramServer()]);
  model.always(() => ({ reply: 'Noted.', usage: { input: 16_000, output: 5 } }));
});
test.afterEach(async () => {
  operator?.close();
  await openclaw.dispose();
  await Promise.all([model.close(), telegram.close()]);
});

function digestsIn(dir: string): string[] {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => `${path} ${createHash('sha256').update(readFileSync(path)).digest('hex')}`);
}

for (const version of ['2026.9.6', '2026.8.1']) {
  test(`the database of a real ${version}, upgraded from 2026.7`, async ({ launch }) => {
    const resetAt = Math.floor(Date.now() / HOUR_MS) * HOUR_MS;
    openclaw = await openClawWithTelegram('sqlite', { model, telegram, version, resetAt });
    writeOldHome(openclaw.stateDir);
    expect(await openclaw.run('doctor', '--fix', '--non-interactive')).toMatchObject({ code: 0 });

    const app = await launch({ home: openclaw.stateDir, env: { TZ: 'UTC' } });
    const { page } = app;
    const hitsOf = async (text: string) =>
      (await app.call('search.run', { text })).hits.map(({ sessionKey }) => sessionKey);
    const archived = async () =>
      (await app.call('archive.list', {})).conversations.map(({ owner, ended, opening }) => [
        owner?.key,
        say(ended.summary),
        opening,
      ]);

    await test.step('before the gateway starts, the chat and what 2026.7 archived are there', async () => {
      await expect(sessionRow(page, 'Ilse')).toContainText('Expired');
      expect(await archived()).toEqual([[ILSE, 'Likely daily', 'Buy marzipan']]);
      expect(await hitsOf('marzip')).toEqual([ILSE]);
      await sessionRow(page, 'Ilse').click();
      await expect(sidePane(page)).toContainText('My bicycle is green');
    });

    await openclaw.start();
    await expect(page.getByText('Attached to OpenClaw')).toBeVisible();
    const other = await Operator.connect(openclaw);
    operator = other;

    await test.step('a daily reset shows with its cause, and just what the model was given is marked', async () => {
      await writeTo(telegram, 31, 'What colour is my bicycle?');
      await expect(sidePane(page)).toContainText(/Which ferry.*Daily reset.*What colour is my bicycle\?.*Noted/);
      const lines = model.requests.at(-1)?.messages.flatMap(({ text }) => text.split('\n')) ?? [];
      const given = SAID_YESTERDAY.filter((text) => lines.includes(text));
      expect(given).not.toContain(SAID_YESTERDAY[0]);

      for (const byAddress of [false, true]) {
        if (byAddress) await app.call('desktop.connect', { url: openclaw.url, kind: 'token', secret: openclaw.token });
        const { items } = await app.call('transcript.page', { conversation: { key: ILSE } });
        const kept = items.flatMap(
          (item) => (item.kind === 'message' && item.kept && item.speaker === 'person' && item.parts[0]?.text) || [],
        );
        expect(kept).toEqual(given);
        expect(items.filter(({ kind }) => kind === 'reset')).toMatchObject([
          { cause: byAddress ? null : 'daily', keptTail: true },
        ]);
        const { sessions } = await app.call('sessions.listing', {});
        expect(sessions.find(({ key }) => key === ILSE)?.reset).toMatchObject({
          dueAt: resetAt + DAY_MS,
          fresh: true,
          estimated: byAddress,
        });
      }
      await app.answerDialog(openclaw.stateDir);
      await app.call('desktop.openHome', {});
    });

    await test.step('a reset that is undone through a spare fork leaves copies, which count once', async () => {
      await writeTo(telegram, 32, 'The safe word is pomegranate');
      model.always(() => ({ reply: '记住了：无花果。' }));
      await writeTo(telegram, 32, '我的猫叫无花果');
      model.always(() => ({ reply: 'Noted.' }));
      await expect.poll(async () => (await app.call('sessions.list', {})).some(({ busy }) => busy)).toBe(false);
      await app.call('sessions.reset', { key: RAVI });
      const fork = { agentId: 'main', fork: true };
      const spare = await other.request<{ key: string }>('sessions.create', {
        ...fork,
        parentSessionKey: RAVI,
        forkFrom: 'last-completed',
      });
      await other.request('sessions.create', { ...fork, key: RAVI, parentSessionKey: spare.key });
      await other.request('sessions.delete', { key: spare.key });
      await other.say('agent:main:notes', 'A note about quinces');
      await app.call('sessions.delete', { sessions: [{ key: 'agent:main:notes' }] });
      expect([await hitsOf('pomegr'), await hitsOf('无花果')]).toEqual([[RAVI], [RAVI, RAVI]]);
    });

    await test.step('every session that OpenClaw lists is shown, the shelved and the automated too', async () => {
      for (const key of [SHED, HOOK]) await other.say(key, 'Hello');
      const expectedSessionId = (await other.row(SHED))?.sessionId;
      await other.request('sessions.patch', { key: SHED, archived: true, expectedSessionId });
      await expect(sessionRow(page, 'shed')).toContainText('Shelved');
      await expect(page.getByRole('grid')).toContainText('1 automated');
      const theirs = await other.request<{ sessions: Row[] }>('sessions.list', { archived: 'all' });
      const keysOf = (sessions: readonly { key: string }[]) => sessions.map(({ key }) => key).sort();
      expect(keysOf(await app.call('sessions.list', {}))).toEqual(keysOf(theirs.sessions));
    });

    await test.step('a reset by hand leaves no earlier message in context, as its divider says', async () => {
      await app.call('sessions.reset', { key: ILSE });
      await writeTo(telegram, 31, 'Who am I?');
      const { items } = await app.call('transcript.page', { conversation: { key: ILSE } });
      expect(items[0]).toMatchObject({ kind: 'reset', cause: 'manual', keptTail: false });
      expect(JSON.stringify(model.requests.at(-1)?.messages)).not.toMatch(/bicycle|ferry/);
    });

    await test.step("by address, the gateway's own search finds whole words, once", async () => {
      await app.call('desktop.connect', { url: openclaw.url, kind: 'token', secret: openclaw.token });
      await expect.poll(() => hitsOf('pomegranate')).toEqual([RAVI]);
      await app.answerDialog(openclaw.stateDir);
      await app.call('desktop.openHome', {});
    });

    const everything = [
      [ILSE, 'Reset by hand', 'What colour is my bicycle?'],
      ['agent:main:notes', 'Deleted', 'A note about quinces'],
      [RAVI, 'Reset by hand', 'The safe word is pomegranate'],
      [ILSE, 'Daily reset', 'My bicycle is green'],
      [ILSE, 'Likely daily', 'Buy marzipan'],
    ];
    await test.step('the Archive has every conversation that ended', async () => {
      expect(await archived()).toEqual(everything);
      await showScreen(app, 'Archive');
      await page.getByRole('searchbox').fill('quinc');
      await page.getByText('A note about').first().click();
      await expect(page.getByRole('region', { name: 'Conversation' })).toContainText(/quinces.*Noted/);
    });

    await test.step('once the gateway has stopped it is all still there, and reading it changes nothing', async () => {
      other.close();
      await openclaw.stop();
      await expect(page.getByText('Start it with "openclaw gateway run"')).toBeVisible();
      const agents = join(openclaw.stateDir, 'agents');
      const before = digestsIn(agents);
      expect([await archived(), await hitsOf('pomegr')]).toEqual([everything, [RAVI]]);
      expect(digestsIn(agents)).toEqual(before);
    });
  });
}

test('a transcript that a real gateway put in cold storage is searched where it lies', async ({ sandbox }) => {
  const maintenance = { mode: 'warn', coldStorage: { enabled: true, afterDays: 2 } };
  const config = { session: { dmScope: 'per-channel-peer', maintenance } };
  openclaw = await ScratchOpenClaw.create('sqlite', { modelUrl: model.url, config });
  writeOldHome(openclaw.stateDir, 10);
  expect(await openclaw.run('doctor', '--fix', '--non-interactive')).toMatchObject({ code: 0 });
  // The import counts as activity.
  const database = await AgentDatabase.open(openclaw.stateDir);
  await database.run(['UPDATE session_windows SET updated_at = created_at, transcript_updated_at = created_at']);
  await openclaw.start();
  await expect.poll(() => database.run(['SELECT count(*) AS events FROM transcript_events'])).toEqual([{ events: 0 }]);
  await database.stop();

  const { node } = openclaw.installation;
  const { stdout } = await new CommandLine(sandbox, openclaw.stateDir).run(['sessions', 'search', 'bicyc', '--json'], {
    node,
  });
  expect(JSON.parse(stdout)).toMatchObject({ hits: [{ sessionKey: ILSE, file: null }], problems: [] });
});

test('a new 2026.8.1, whose databases have their versions only in their logs, is read from them', async ({
  sandbox,
}) => {
  openclaw = await ScratchOpenClaw.create('sqlite', { version: '2026.8.1', modelUrl: model.url });
  await openclaw.start();
  operator = await Operator.connect(openclaw);
  await operator.say(SHED, 'Plan the shed');
  const { node } = openclaw.installation;
  const found = await new CommandLine(sandbox, openclaw.stateDir).run(['sessions', 'search', 'the sh'], { node });
  expect(found).toMatchObject({ stdout: expect.stringContaining('1 match.'), stderr: '' });
});
