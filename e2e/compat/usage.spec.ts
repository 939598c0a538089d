import { HOUR_MS } from '../../shared/time/units';
import { digits } from '../../shared/words/word';
import { expect } from '../support';
import { sessionRow, sidePane } from '../support/lived-in-home';
import { setupRow, showScreen } from '../support/services';
import type { Row } from './openclaw/operator';
import { test } from './openclaw/stage';
import { ILSE, RAVI, writeTo } from './openclaw/with-telegram';

for (const [generation, version] of [
  ['sqlite', '2026.9.6'],
  ['sqlite', '2026.8.1'],
  ['json', '2026.7.35'],
] as const) {
  test(`usage, waste and rewind on a real ${version}`, async ({ start, model, telegram }) => {
    const { app, openclaw, operator, writes } = await start(generation, {
      version,
      resetAt: Date.now() + 12 * HOUR_MS,
    });
    const { page } = app;
    const dialog = page.getByRole('dialog');
    const toast = (text: string) => page.getByRole('listitem').filter({ hasText: text });
    const isIdle = async () =>
      !(await operator.request<{ sessions: Row[] }>('sessions.list', {})).sessions.some((row) => row.hasActiveRun);
    const converse = async (from: 31 | 32, text: string) => {
      await writeTo(telegram, from, text);
      await expect.poll(isIdle).toBe(true);
    };
    /** The lines of the model's latest prompt. OpenClaw also quotes some earlier messages in a header, within other lines. */
    const given = () =>
      model.requests
        .at(-1)
        ?.messages.flatMap(({ text }) => text.split('\n').map((line) => line.replace(/^\[.*?\] /, ''))) ?? [];
    const billed = () => model.billed.reduce((sum, { input, output }) => sum + input + output, 0);
    const rewindButton = (text: string) =>
      sidePane(page).getByRole('article').filter({ hasText: text }).getByRole('button', { name: 'Rewind to here…' });

    await converse(31, 'Before the reset');
    await app.call('sessions.reset', { key: ILSE });
    for (const text of ['My bicycle is green', 'A wrong turn']) await converse(31, text);
    await sessionRow(page, 'Ilse').click();

    if (generation === 'json') await expect(rewindButton('A wrong turn')).toBeDisabled();
    else {
      await test.step('a rewind takes a message out of the next turn, and Undo puts it back', async () => {
        await rewindButton('A wrong turn').press('Enter');
        await expect(dialog).toContainText('this message and the one after it');
        await dialog.getByRole('button', { name: 'Rewind' }).click();
        await toast('was rewound').hover();
        await expect(sidePane(page)).not.toContainText('A wrong turn');
        await converse(31, 'After the rewind');
        expect([given().includes('My bicycle is green'), given().includes('A wrong turn')]).toEqual([true, false]);
        expect(JSON.stringify(model.requests.at(-1)?.body), 'nor quoted in a header').not.toContain('A wrong turn');
        await toast('was rewound').getByRole('button', { name: 'Undo' }).click();
        await expect(toast('has its earlier conversation back')).toContainText('What was said since is in the Archive');
        await converse(31, 'After the Undo');
        expect([given().includes('A wrong turn'), given().includes('After the rewind')]).toEqual([true, false]);
        expect((await app.call('search.run', { text: 'After the rewind' })).hits).toHaveLength(1);
      });
      await app.call('archive.restore', { key: ILSE, sessionId: 'previous' });
      await converse(31, 'After the restore');
    }

    await test.step('Keep says why it cannot be had, and leads to Rules', async () => {
      await sidePane(page).getByRole('button', { name: 'Keep Ilse…' }).click();
      await expect(dialog.getByRole('button', { name: 'Keep', exact: true })).toBeDisabled();
      await dialog.getByRole('button', { name: 'Edit the reset rules' }).click();
      await expect(page.getByRole('heading', { level: 1 })).toHaveText('Rules');
    });

    await test.step('a chat is nearly full before its bar is, where OpenClaw will compact', async () => {
      model.next({
        reply: 'Noted.',
        usage: { input: generation === 'sqlite' && version !== '2026.8.1' ? 44_000 : 40_000, output: 5 },
      });
      await converse(32, 'A long story');
      await showScreen(app, 'Sessions');
      await expect(page.getByRole('button', { name: '1 nearly full' })).toBeVisible();
      const ravi = (await app.call('sessions.list', {})).find(({ key }) => key === RAVI);
      expect(ravi?.context.compactsAt).toBe(version === '2026.9.6' ? 48_000 : 44_000);
      await app.call('sessions.delete', { sessions: [{ key: RAVI }] });
    });

    await test.step('a cron job with a large context is found, paused and resumed', async () => {
      model.always(() => ({ reply: 'Noted.', usage: { input: 25_000, output: 5 } }));
      const { id } = await operator.request<{ id: string }>('cron.add', {
        ...{ name: 'Morning digest', agentId: 'main', sessionTarget: 'isolated', wakeMode: 'now' },
        ...{ schedule: { kind: 'cron', expr: '0 8 1 1 *' }, delivery: { mode: 'none' } },
        payload: { kind: 'agentTurn', message: 'Sum up the news' },
      });
      for (let run = 1; run <= 3; run++) {
        await operator.request('cron.run', { id, mode: 'force' });
        await expect
          .poll(async () => (await operator.request<{ entries: unknown[] }>('cron.runs', { id })).entries)
          .toHaveLength(run);
      }
      await showScreen(app, 'Usage');
      const finding = page.getByRole('article', { name: 'Cron runs of Morning digest carry a large context' });
      await finding.getByRole('button', { name: 'Pause the job…' }).click();
      await dialog.getByRole('button', { name: 'Pause' }).click();
      await expect(page.getByRole('region', { name: 'Waste' })).toContainText('None found');
      const isEnabled = async () => (await operator.request<{ enabled: boolean }>('cron.get', { id })).enabled;
      expect(await isEnabled()).toBe(false);
      await showScreen(app, 'Gateway');
      await setupRow(app, 'Morning digest').getByRole('button', { name: 'Resume' }).click();
      await expect.poll(isEnabled).toBe(true);
    });

    await test.step("the totals are the model's own", async () => {
      await showScreen(app, 'Usage');
      await expect(page.getByRole('group', { name: 'Totals' })).toContainText(digits(billed()));
      const { groups } = await app.call('usage.report', { by: 'source' });
      expect(groups.find(({ id }) => id === 'cron')).toMatchObject({ calls: 3 });
    });

    await test.step('a heartbeat on a chat that nobody uses is found, and once isolated runs without its history', async () => {
      await operator.say('agent:main:main', 'The whole catalogue');
      const hasHistory = () => given().includes('The whole catalogue');
      model.always(() => ({ reply: 'HEARTBEAT_OK', usage: { input: hasHistory() ? 30_000 : 3000, output: 2 } }));
      const beatEvery = async (every: string) => {
        const edits = [{ path: ['agents', 'defaults', 'heartbeat', 'every'], value: every }];
        await app.call('rules.save', { edits, ...(await app.call('rules.diff', { edits })) });
      };
      await beatEvery('30s');
      const finding = page.getByRole('article', { name: 'The heartbeat carries a large context' });
      await expect(finding).toContainText('about 30,000 tokens', { timeout: 300_000 });
      await finding.getByRole('button', { name: 'Isolate the heartbeat…' }).click();
      await expect(dialog).toContainText('isolatedSession');
      await dialog.getByRole('button', { name: 'Save' }).click();
      await expect(toast('The heartbeat was changed')).toBeVisible();
      await expect.poll(hasHistory).toBe(false);
      await beatEvery('0m');
      await expect.poll(isIdle).toBe(true);
      await expect.poll(async () => (await app.call('usage.report', {})).totals.totalTokens - billed()).toBe(0);
    });

    await test.step("by address the figures are OpenClaw's, and named as such", async () => {
      await app.call('desktop.connect', { url: openclaw.url, kind: 'token', secret: openclaw.token });
      await showScreen(app, 'Usage');
      await expect(page.getByText('These are OpenClaw’s own figures')).toBeVisible();
      for (const by of ['day', 'session', 'model'] as const) {
        const { totals, groups } = await app.call('usage.report', { by });
        expect(groups.reduce((sum, { totalTokens }) => sum + totalTokens, 0)).toBe(totals.totalTokens);
        await expect(page.getByRole('group', { name: 'Totals' })).toContainText(digits(totals.totalTokens));
      }
      if (generation === 'json') return;
      await showScreen(app, 'Sessions');
      await sessionRow(page, 'Ilse').filter({ hasNotText: 'replaced' }).click();
      await rewindButton('After the restore').press('Enter');
      await expect(dialog).toContainText('The model forgets');
      await dialog.getByRole('button', { name: 'Rewind' }).click();
      await expect(toast('Ilse was rewound')).toBeVisible();
      await converse(31, 'Still there?');
      expect([given().includes('Before the reset'), given().includes('After the restore')]).toEqual([true, false]);
    });

    expect(writes.paths().filter((path) => path.startsWith(openclaw.stateDir))).toEqual([]);
  });
}
