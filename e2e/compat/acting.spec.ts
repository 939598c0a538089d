import { setTimeout as delay } from 'node:timers/promises';
import { OutsideNotes } from '../../electron/home/outside-notes';
import { HOUR_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { expect } from '../support';
import { CommandLine } from '../support/command-line';
import { sessionRow, sidePane } from '../support/lived-in-home';
import { showScreen } from '../support/services';
import type { Row } from './openclaw/operator';
import { answerPlainly, loop, test } from './openclaw/stage';
import { ILSE, RAVI, writeOldHome, writeTo } from './openclaw/with-telegram';

for (const version of ['2026.9.6', '2026.8.1']) {
  test(`restore, Undo and Stop on a real ${version}`, async ({ start, sandbox, model, telegram }) => {
    const { app, openclaw, operator, writes } = await start('sqlite', {
      version,
      resetAt: Date.now() - (Date.now() % HOUR_MS),
      async prepare(old) {
        writeOldHome(old.stateDir);
        expect(await old.run('doctor', '--fix', '--non-interactive')).toMatchObject({ code: 0 });
      },
    });
    const { page } = app;
    const rows = async () =>
      (await operator.request<{ sessions: Row[] }>('sessions.list', { archived: 'all' })).sessions;
    /** The lines of the model's latest prompt. OpenClaw also quotes some earlier messages in a header, within other lines. */
    const given = () =>
      model.requests
        .at(-1)
        ?.messages.flatMap(({ text }) => text.split('\n').map((line) => line.replace(/^\[.*?\] /, ''))) ?? [];
    const converse = async (from: 31 | 32, text: string) => {
      const reply = await writeTo(telegram, from, text);
      await expect.poll(async () => (await rows()).some((row) => row.hasActiveRun)).toBe(false);
      return reply;
    };
    const archived = async () =>
      (await app.call('archive.list', {})).conversations.map(({ ended, opening, cannotRestore }) =>
        [opening, say(ended.summary), cannotRestore?.code].filter(Boolean).join(' / '),
      );
    const forks = async () => (await rows()).filter(({ key }) => ![ILSE, RAVI].includes(key));
    const toast = (text: string) => page.getByRole('listitem').filter({ hasText: text });

    await test.step('a model that is chosen for an expired chat answers after its daily reset', async () => {
      await app.call('sessions.setModel', { key: ILSE, model: 'large' });
      await converse(31, 'Good morning');
      expect(given()).not.toContain('My bicycle is green');
      expect(model.requests.at(-1)?.model).toBe('large');
      await app.call('sessions.setModel', { key: ILSE, model: 'small' });
    });

    await test.step('a phrase from before the daily reset is found and restored, and the next message continues it', async () => {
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
      loop(model);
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
      answerPlainly(model);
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

    await test.step('the model and the thinking level change, and nothing is forgotten', async () => {
      await sidePane(page).getByRole('button', { name: 'Model' }).click();
      await page.getByRole('dialog').getByRole('combobox', { name: 'Model' }).click();
      await page.getByRole('option', { name: 'large' }).click();
      await page.getByRole('dialog').getByRole('combobox', { name: 'Thinking' }).click();
      await page.getByRole('option', { name: 'High', exact: true }).click();
      await page.getByRole('dialog').getByRole('button', { name: 'Change' }).click();
      await expect(sidePane(page)).toContainText('mock/large');
      await converse(31, 'And mine?');
      expect(model.requests.at(-1)?.model).toBe('small');
      expect(await converse(32, 'What do I drink?')).toMatchObject({ chatId: '32' });
      expect([model.requests.at(-1)?.model, given()]).toEqual(['large', expect.arrayContaining(['Ravi prefers tea'])]);
      expect(model.requests.at(-1)?.body.reasoning_effort).toBe('high');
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

    await test.step('the forks of a restore that is killed half-way are gone after the next command', async () => {
      await converse(31, '/new');
      await converse(31, 'Afresh');
      await app.call('desktop.closeHome', {});
      const cli = new CommandLine(sandbox, openclaw.stateDir);
      const options = { ...writes.options, node: openclaw.installation.node };
      const killed = cli.run(['sessions', 'restore', ILSE, 'previous'], options);
      const notes = () => new OutsideNotes(sandbox.userDataDir).read().forks;
      await expect.poll(() => notes()[0]?.temporary.length, { intervals: [5] }).toBeGreaterThan(0);
      process.kill(notes()[0].pid, 'SIGKILL');
      await killed;
      expect((await forks()).filter(({ archived }) => !archived)).not.toEqual([]);
      await cli.run(['status'], options);
      expect(notes()).toEqual([]);
    });

    expect((await forks()).filter(({ archived }) => !archived)).toEqual([]);
    expect(writes.paths().some((path) => path.includes('attached.json'))).toBe(true);
    expect(writes.paths().filter((path) => path.startsWith(openclaw.stateDir))).toEqual([]);
  });
}
