import { setTimeout as delay } from 'node:timers/promises';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import { startTelegramServer, type TelegramServer } from '../../electron/testing/telegram-server';
import { HOUR_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { type App, expect, test } from '../support';
import { CommandLine } from '../support/command-line';
import { sessionRow, sidePane } from '../support/lived-in-home';
import { setupRow, showScreen } from '../support/services';
import { LoggedWrites } from './openclaw/logged-writes';
import { Operator, type Row } from './openclaw/operator';
import type { ScratchOpenClaw } from './openclaw/scratch';
import { ILSE, openClawWithTelegram, RAVI, writeOldHome, writeTo } from './openclaw/with-telegram';

let model: ModelServer;
let telegram: TelegramServer;
let openclaw: ScratchOpenClaw;
let operator: Operator;

const answerPlainly = () => model.always(() => ({ reply: 'Noted.', usage: { input: 16_000, output: 5 } }));
const loop = () =>
  model.always(() => ({
    reply: 'Looking again',
    until: delay(700),
    toolCall: { name: 'read', input: { path: `notes-${model.requests.length}.md` } },
  }));
/** The lines of the model's latest prompt. OpenClaw also quotes some earlier messages in a header, within other lines. */
const given = () =>
  model.requests
    .at(-1)
    ?.messages.flatMap(({ text }) => text.split('\n').map((line) => line.replace(/^\[.*?\] /, ''))) ?? [];
const rows = async () => (await operator.request<{ sessions: Row[] }>('sessions.list', { archived: 'all' })).sessions;

test.beforeEach(async () => {
  [model, telegram] = await Promise.all([startModelServer(), startTelegramServer()]);
  answerPlainly();
});
test.afterEach(async () => {
  operator?.close();
  await openclaw.dispose();
  await Promise.all([model.close(), telegram.close()]);
});

async function attach(app: App, writes: LoggedWrites): Promise<void> {
  await writes.watch(app);
  await openclaw.start();
  await app.answerDialog(openclaw.stateDir);
  await app.call('desktop.openHome', {});
  await expect(app.page.getByText('Attached to OpenClaw')).toBeVisible();
  operator = await Operator.connect(openclaw);
}

/** Resolves with the bot's reply once the gateway has ended the turn. */
async function converse(from: 31 | 32, text: string) {
  const reply = await writeTo(telegram, from, text);
  await expect.poll(async () => (await rows()).some((row) => row.hasActiveRun)).toBe(false);
  return reply;
}

for (const version of ['2026.9.6', '2026.8.1']) {
  test(`restore, Undo and Stop on a real ${version}`, async ({ launch, sandbox }) => {
    openclaw = await openClawWithTelegram('sqlite', {
      model,
      telegram,
      version,
      resetAt: Date.now() - (Date.now() % HOUR_MS),
    });
    writeOldHome(openclaw.stateDir);
    expect(await openclaw.run('doctor', '--fix', '--non-interactive')).toMatchObject({ code: 0 });
    const writes = new LoggedWrites(sandbox.dir);
    const app = await launch({ env: { ...writes.env, TZ: 'UTC' } });
    const { page } = app;
    await attach(app, writes);
    const archived = async () =>
      (await app.call('archive.list', {})).conversations.map(({ ended, opening, cannotRestore }) =>
        [opening, say(ended.summary), cannotRestore?.code].filter(Boolean).join(' / '),
      );
    const forks = async () => (await rows()).filter(({ key }) => ![ILSE, RAVI].includes(key));
    const toast = (text: string) => page.getByRole('listitem').filter({ hasText: text });

    await test.step('a phrase from before the daily reset is found and restored, and the next message continues it', async () => {
      await converse(31, 'Good morning');
      expect(given()).not.toContain('My bicycle is green');
      await showScreen(app, 'Archive');
      await page.getByRole('searchbox').fill('bicycle is');
      await page.getByText('bicycle is').first().click();
      await page.getByRole('button', { name: 'Restore…' }).click();
      await expect(page.getByRole('dialog')).toContainText('as a shelved session');
      await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
      await toast('Undo').hover();

      expect(await converse(31, 'What colour is it?')).toEqual({ chatId: '31', text: 'Noted.' });
      expect(given()).toEqual(
        expect.arrayContaining(['My bicycle is green', 'Which ferry leaves first?', 'What colour is it?']),
      );
      expect(given()).not.toContain('Good morning');
      expect(await forks()).toMatchObject([{ archived: true, label: expect.stringMatching(/^Ilse \(replaced /) }]);
      expect(await archived()).toEqual([
        'Good morning / Replaced by a restore',
        'My bicycle is green / Daily reset',
        'Buy marzipan / Likely daily / restore.no.oldFile',
      ]);
    });

    await test.step('Undo takes it back, and keeps what was said since', async () => {
      await toast('Undo').getByRole('button', { name: 'Undo' }).click();
      await expect(toast('has its earlier conversation back')).toContainText('What was said since is in the Archive');
      expect(await converse(31, 'Still there?')).toEqual({ chatId: '31', text: 'Noted.' });
      expect(given()).toContain('Good morning');
      expect(given()).not.toContain('What colour is it?');
      expect(await archived()).toEqual([
        'My bicycle is green / Replaced by a restore',
        'My bicycle is green / Daily reset',
        'Buy marzipan / Likely daily / restore.no.oldFile',
      ]);
      expect((await forks()).map(({ archived }) => archived)).toEqual([true, true]);
    });

    await test.step('what 2026.7 archived cannot be restored, says why, and can be exported', async () => {
      await page.getByRole('searchbox').fill('marzipan');
      await page.getByText('marzipan').first().click();
      await expect(page.getByText('is not in the database')).toBeVisible();
      await expect(page.getByRole('button', { name: 'Restore…' })).toBeDisabled();
      await expect(page.getByRole('button', { name: 'Export…' })).toBeEnabled();
    });

    await test.step('a new conversation on another model is undone, with no fork left over', async () => {
      await converse(32, 'The safe word is pomegranate');
      const { undoId = '' } = await app.call('sessions.reset', { key: RAVI, model: 'large' });
      await app.call('sessions.undo', { undoId });
      await converse(32, 'What is it?');
      expect([model.requests.at(-1)?.model, given()]).toEqual([
        'small',
        expect.arrayContaining(['The safe word is pomegranate']),
      ]);
      expect(await forks()).toHaveLength(2);
    });

    await test.step('a looping turn shows what it does, bars a restore, and is stopped', async () => {
      await showScreen(app, 'Sessions');
      await sessionRow(page, 'Ravi').click();
      loop();
      telegram.post({ from: 32, name: 'Ravi', text: 'Find my notes' });
      const bar = sidePane(page).getByRole('region', { name: 'Running turn' });
      await expect(bar).toContainText(/\d:\d\d · [3-9] tool calls.*read notes-\d+\.md/);
      await expect(sessionRow(page, 'Ravi')).toContainText(/\d:\d\d · \d+ tool calls · Looking/);
      await expect(
        app.call('archive.restore', {
          key: RAVI,
          sessionId:
            (await app.call('archive.list', { session: { key: RAVI } })).conversations[0]?.conversationId ?? '',
        }),
      ).rejects.toThrow('A turn is running');
      await bar.getByRole('button', { name: 'Stop' }).click();
      await expect(toast('Stopped the turn')).toBeVisible();
      const calls = model.requests.length;
      await expect(sessionRow(page, 'Ravi')).toContainText('Stopped');
      await delay(2000);
      expect(model.requests).toHaveLength(calls);
      answerPlainly();
    });

    await test.step("the composer's message joins the context and streams, and the chat's name and route stay", async () => {
      const chatOf = async () =>
        (await app.call('sessions.list', {}))
          .filter(({ key }) => key === RAVI)
          .map(({ name, route }) => ({ name, route }));
      const [before, sent] = [await chatOf(), telegram.sent.length];
      const finish = model.hold({ reply: 'Quietly noted' });
      await sidePane(page).getByRole('textbox', { name: 'Message' }).fill('Ravi prefers tea');
      await page.keyboard.press('Enter');
      await expect(sidePane(page).locator('article[aria-busy]')).toContainText('Quietly');
      finish();
      await expect(sidePane(page)).toContainText(/Ravi prefers tea.*Quietly noted/);
      await expect(sidePane(page).getByRole('region', { name: 'Running turn' })).toBeHidden();
      expect([await chatOf(), telegram.sent.length]).toEqual([before, sent]);
    });

    await test.step('the model changes, and nothing is forgotten', async () => {
      await sidePane(page).getByRole('button', { name: 'Model' }).click();
      await page.getByRole('dialog').getByRole('combobox', { name: 'Model' }).click();
      await page.getByRole('option', { name: 'large' }).click();
      await page.getByRole('dialog').getByRole('button', { name: 'Change' }).click();
      await expect(sidePane(page)).toContainText('mock/large');
      await converse(31, 'And mine?');
      expect(model.requests.at(-1)?.model).toBe('small');
      expect(await converse(32, 'What do I drink?')).toMatchObject({ chatId: '32' });
      expect([model.requests.at(-1)?.model, given()]).toEqual(['large', expect.arrayContaining(['Ravi prefers tea'])]);
    });

    await test.step('by address, the conversation from before the last reset is restored, though the chat has expired', async () => {
      await converse(32, '/new');
      await converse(32, 'Starting over');
      await app.call('desktop.connect', { url: openclaw.url, kind: 'token', secret: openclaw.token });
      const edits = [{ path: ['session', 'reset'], value: { mode: 'idle', idleMinutes: 1 } }];
      await app.call('rules.save', { edits, ...(await app.call('rules.diff', { edits })) });
      await sessionRow(page, 'Ravi').click();
      await expect(sessionRow(page, 'Ravi')).toContainText('Expired');
      await showScreen(app, 'Archive');
      for (const [words, offer] of [
        ['Starting over', 'Open session'],
        ['drink', 'Restore…'],
      ]) {
        await page.getByRole('searchbox').fill(words);
        await page.getByText(words).first().click();
        // 2026.8 opens no message from before a reset.
        const enabled = version !== '2026.8.1' || offer === 'Open session';
        await expect(page.getByRole('button', { name: offer })).toBeEnabled({ enabled });
      }
      await showScreen(app, 'Sessions');
      await sidePane(page).getByRole('tab', { name: 'Lifecycle' }).click();
      await sidePane(page).getByRole('button', { name: 'from before the last reset' }).click();
      await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
      await expect(toast('Undo')).toBeVisible();
      await converse(32, 'Back again');
      expect(given()).toEqual(expect.arrayContaining(['The safe word is pomegranate', 'What do I drink?']));
      expect(given()).not.toContain('Starting over');
    });

    await test.step('the command line writes in an expired chat, whose conversation can still be restored', async () => {
      const cli = new CommandLine(sandbox, openclaw.stateDir);
      const json = async (...args: string[]) => {
        const { stdout, stderr } = await cli.run(['sessions', ...args, '--json'], {
          ...writes.options,
          node: openclaw.installation.node,
        });
        expect(stderr).toBe('');
        return JSON.parse(stdout);
      };
      expect(await json('send', ILSE, 'Anybody there?')).toMatchObject({
        sessionKey: ILSE,
        reply: 'Noted.',
        reset: 'idle',
      });
      expect(given()).not.toContain('Still there?');
      expect(await json('stop', ILSE)).toEqual({ sessionKey: ILSE, stopped: false });
      const { hits } = await json('search', 'Still there');
      await json('restore', ILSE, hits[0].conversationId);
      await converse(31, 'And now?');
      expect(given()).toEqual(expect.arrayContaining(['Good morning', 'Still there?']));
    });

    expect((await forks()).filter(({ archived }) => !archived)).toEqual([]);
    expect(writes.paths().some((path) => path.includes('attached.json'))).toBe(true);
    expect(writes.paths().filter((path) => path.startsWith(openclaw.stateDir))).toEqual([]);
  });
}

for (const generation of ['sqlite', 'json'] as const) {
  test(`a real ${generation} gateway that is down says so`, async ({ launch, sandbox }) => {
    openclaw = await openClawWithTelegram(generation, { model, telegram, resetAt: Date.now() + 12 * HOUR_MS });
    const writes = new LoggedWrites(sandbox.dir);
    const app = await launch({ env: { ...writes.env, TZ: 'UTC', TMPDIR: openclaw.env.TMPDIR ?? '' } });
    const { page } = app;
    await attach(app, writes);
    const topBar = page.getByRole('banner');
    await writeTo(telegram, 31, 'Hello');

    if (generation === 'json') {
      await test.step("a channel's turn cannot be stopped, and is not said to be; the operator's own can", async () => {
        loop();
        telegram.post({ from: 31, name: 'Ilse', text: 'Find my notes' });
        const bar = sidePane(page).getByRole('region', { name: 'Running turn' });
        await expect(bar).toContainText(/[2-9] tool calls/);
        await bar.getByRole('button', { name: 'Stop' }).click();
        await expect(page.getByText('The turn is still running')).toBeVisible();
        await writeTo(telegram, 31, '/stop');
        await expect(sessionRow(page, 'Ilse')).toContainText('Stopped');

        const turn = app.call('chat.send', { key: ILSE, text: 'Look once more' });
        await expect(bar).toContainText(/[2-9] tool calls/);
        expect(await app.call('chat.stop', { key: ILSE })).toEqual({ sessionKey: ILSE, stopped: true });
        expect(await turn).toMatchObject({ stopped: true, reply: null });
        answerPlainly();
        expect(await app.call('chat.send', { key: ILSE, text: 'Never mind' })).toMatchObject({
          reply: { text: 'Noted.' },
        });
      });
    }

    await test.step('a billing error reaches the row, the top bar and one notification', async () => {
      model.always(() => ({ fail: 402, reply: 'Your credit balance is too low' }));
      await writeTo(telegram, 31, 'Are you there?');
      await writeTo(telegram, 32, 'Hello?');
      await expect(sessionRow(page, 'Ilse')).toContainText(/Failed: .*(billing|credit)/);
      await expect(topBar).toContainText('Turns are failing');
      await expect
        .poll(() => app.nativeCalls('notification'))
        .toMatchObject([{ detail: { title: 'Turns are failing', body: expect.stringMatching(/billing|credit/) } }]);
    });

    await test.step('so do a failing cron job and a disconnected channel, on the Gateway screen and in Health', async () => {
      const { id } = await operator.request<{ id: string }>('cron.add', {
        ...{ name: 'Morning digest', agentId: 'main', sessionTarget: 'isolated', wakeMode: 'now' },
        schedule: { kind: 'cron', expr: '0 8 1 1 *' },
        payload: { kind: 'agentTurn', message: 'Sum up the news' },
        delivery: { mode: 'none' },
      });
      await showScreen(app, 'Gateway');
      await expect(setupRow(app, 'Telegram')).toContainText('Connected');
      await operator.request('cron.run', { id, mode: 'force' });
      await expect(setupRow(app, 'Morning digest')).toContainText(/0 8 1 1 \*.*failed.*billing/i);
      telegram.refuse('getUpdates', ...Array(50).fill({ status: 401, description: 'Unauthorized' }));
      telegram.dropConnections();
      await expect(setupRow(app, 'Telegram')).toContainText('Unauthorized');
      await topBar.getByRole('button', { name: 'Telegram is down, and 2 more' }).click();
      for (const name of ['Telegram is down', 'Turns are failing', 'A cron job is failing'])
        await expect(page.getByRole('article', { name })).toContainText(/Unauthorized|billing|credit/);
      await showScreen(app, 'Sessions');
      await expect(sessionRow(page, 'Ravi')).toContainText('Telegram is down: Unauthorized');
      expect(await app.nativeCalls('notification')).toHaveLength(1);
    });
    expect(writes.paths().filter((path) => path.startsWith(openclaw.stateDir))).toEqual([]);
  });
}
