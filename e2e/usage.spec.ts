import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { header } from '../electron/sources/sqlite/testing/events';
import { asked, called, linesOf } from '../electron/usage/testing/spending';
import { HOUR_MS } from '../shared/time/units';
import { digits } from '../shared/words/word';
import { expect } from './support';
import { CommandLine } from './support/command-line';
import { sessionNames, sessionRow, sidePane } from './support/lived-in-home';
import { changeConfig, showScreen, test } from './support/services';

const ADA = 'agent:main:direct:ada';

test('totals equal what the model counted, across resets, restores, rewinds, a compaction and deletions', async ({
  launch,
  sandbox,
  services: { home, model, telegram },
}) => {
  changeConfig(home, { channels: { telegram: { ...telegram.config, allowFrom: ['11', '12'] } } });
  const app = await launch({ home: home.dir, size: [1440, 900] });
  const { page } = app;
  await app.call('serve.set', { on: true, port: 0 });
  const write = async (from: number, text: string) => {
    const reply = telegram.nextSent();
    telegram.post({ from, name: from === 11 ? 'Ada' : '=Bo', text });
    await reply;
    await expect.poll(() => app.call('chat.running', {})).toEqual([]);
  };
  const given = () => model.requests.at(-1)?.messages.flatMap(({ role, text }) => (role === 'user' ? text : []));
  const toast = (text: string) => page.getByRole('listitem').filter({ hasText: text });
  model.always(() => ({ reply: 'Noted.', usage: { input: 9000 + model.requests.length, output: 50, cacheRead: 700 } }));

  await write(11, 'The locker code is walrus');
  const { previousSessionId } = await app.call('sessions.reset', { key: ADA });
  await write(11, 'Between');
  await app.call('archive.restore', { key: ADA, sessionId: previousSessionId ?? '' });
  model.next({ reply: 'That is long.', usage: { input: 90_000, output: 50 } });
  await write(11, `Server log ${'x'.repeat(60_000)}`);
  await write(11, 'And then?');

  await test.step('the largest thing opens at its place, and a rewind takes it out', async () => {
    await sessionRow(page, 'Ada').click();
    await page.getByRole('tab', { name: 'Context' }).click();
    await expect(sidePane(page)).toContainText('Compaction starts at about 112,000.');
    await page.getByRole('region', { name: 'Largest things' }).getByRole('button').first().click();
    const sought = sidePane(page).locator('article[aria-current]');
    await expect(sought).toContainText('Server log');
    await sought.getByRole('button', { name: 'Rewind to here…' }).press('Enter');
    await expect(page.getByRole('dialog')).toContainText('this message and the 3 after it: about 15K tokens');
    await page.getByRole('dialog').getByRole('button', { name: 'Rewind' }).click();
    await toast('was rewound').hover();
    await expect(sidePane(page).getByRole('article')).toHaveCount(2);
    await write(11, 'After the rewind');
    expect(given()).toEqual(['The locker code is walrus', 'After the rewind']);
    await toast('was rewound').getByRole('button', { name: 'Undo' }).click();
    await expect(sidePane(page)).toContainText('And then?');
  });

  await app.call('chat.compact', { key: ADA });
  await write(12, 'Hello');
  await app.call('sessions.delete', { sessions: [{ key: 'agent:main:direct:12' }] });
  await write(12, 'Hello again');

  const sum = (kind: 'input' | 'output' | 'cacheRead') =>
    model.billed.reduce((all, usage) => all + (usage[kind] ?? 0), 0);
  const totalTokens = sum('input') + sum('output') + sum('cacheRead');
  const cost = (2 * sum('input') + 10 * sum('output') + sum('cacheRead')) / 1e6;
  expect(model.billed).toHaveLength(8);

  await test.step('the table sorts by cost, and the Usage screen and the command agree with the model', async () => {
    await expect(sessionRow(page, '=Bo')).toContainText('$0.04');
    await page.getByRole('button', { name: '30-day cost' }).click();
    await expect(sessionNames(page)).toHaveText(['Ada', '=Bo']);
    await showScreen(app, 'Usage');
    await expect(page.getByRole('group', { name: 'Totals' })).toContainText(
      `$${cost.toFixed(2)}8 callsTokens${digits(totalTokens)}`,
    );
    await app.expectAccessible();
    const cli = new CommandLine(sandbox, home.dir);
    expect((await cli.json('usage', '--by', 'session')).totals).toEqual({
      ...{ calls: 8, input: sum('input'), output: sum('output'), cacheRead: sum('cacheRead'), cacheWrite: 0 },
      ...{ totalTokens, cost: expect.closeTo(cost, 9), unpricedCalls: 0 },
    });
    expect((await cli.run(['usage', '--by', 'source', '--csv'])).stdout).toContain('\nperson,People,8,');
  });

  await test.step('a range that is typed is counted', async () => {
    await page.getByRole('radio', { name: 'Dates' }).click();
    for (const end of ['From', 'To']) await page.getByLabel(end, { exact: true }).pressSequentially('01022020');
    await expect(page.getByText('No model calls in this period')).toBeVisible();
    await expect(page.getByLabel('To', { exact: true })).toHaveValue('2020-01-02');
    await page.getByRole('radio', { name: '7 days' }).click();
  });

  await test.step('the export keeps a name as text', async () => {
    const path = join(sandbox.dir, 'usage.csv');
    await app.answerDialog(path);
    await page.getByRole('button', { name: 'Export CSV…' }).click();
    await expect(toast('The usage was exported')).toBeVisible();
    expect(readFileSync(path, 'utf8')).toContain("\nagent:main:direct:12,'=Bo,2,");
  });

  await test.step('a chat leads to its dearest turn in the session, and a day to one that has ended', async () => {
    await page.getByRole('table').getByRole('button', { name: 'Ada' }).click();
    await page.getByRole('dialog').getByRole('listitem').first().click();
    await expect(sidePane(page).locator('article[aria-current]')).toContainText('Server log');
    await showScreen(app, 'Usage');
    await page.getByRole('radio', { name: 'Today' }).click();
    await expect(page.locator('.recharts-bar-rectangle')).toHaveCount(2);
    await page.locator('.recharts-bar-rectangle').first().hover();
    await expect(page.locator('.recharts-tooltip-wrapper')).toContainText('Ada');
    await page.locator('.recharts-bar-rectangle').first().click();
    await page.getByRole('dialog').getByText('Between').click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Archive');
    await expect(page.locator('article[aria-current]')).toContainText('Between');
  });
});

test('waste is found and mended, and a budget is told of, also after a restart', async ({
  launch,
  services: { home },
}) => {
  const runs = [3, 2, 1, 0].flatMap((hours) => {
    const atMs = Date.now() - hours * HOUR_MS;
    return [asked(atMs, '[OpenClaw heartbeat poll]'), called(atMs, { input: 80_000, cost: 1.5 })];
  });
  home.writeRows({ 'agent:main:main': { sessionId: 'main', updatedAt: Date.now() } });
  home.writeTranscript('main.jsonl', linesOf([header('main', 0), ...runs]));
  let app = await launch({ home: home.dir });
  await showScreen(app, 'Usage');
  const finding = app.page.getByRole('article', { name: 'The heartbeat carries a large context' });
  await expect(finding).toContainText('About $1,080.00 a month');
  await finding.getByRole('button', { name: 'Isolate the heartbeat…' }).click();
  await expect(app.page.getByRole('dialog')).toContainText('isolatedSession');
  await app.page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(app.page.getByRole('region', { name: 'Waste' })).toContainText('None found');
  expect(home.snapshot()['openclaw.json']).toContain('"isolatedSession": true');

  await app.page.getByRole('button', { name: 'Set…' }).click();
  await app.page.getByLabel('US dollars a day').fill('1,000');
  await expect(app.page.getByRole('dialog').getByRole('button', { name: 'Save' })).toBeDisabled();
  await app.page.getByLabel('US dollars a day').fill(' $1,25');
  await app.page.keyboard.press('Enter');
  await expect(app.page.getByRole('article', { name: 'over the daily budget' })).toContainText('the budget is $1.25');
  await app.close();

  app = await launch({ home: home.dir });
  await expect
    .poll(() => app.nativeCalls('notification'))
    .toMatchObject([{ detail: { title: 'Today is over the daily budget' } }]);
  await app.electron.evaluate(() => native.notification?.emit('click'));
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText('Usage');

  await test.step('a budget that is tried out in the demo stays there', async () => {
    const totals = app.page.getByRole('group', { name: 'Totals' });
    await app.call('desktop.openDemo', {});
    await expect(app.page.getByText('Demo: nothing is kept')).toBeVisible();
    await showScreen(app, 'Usage');
    await expect(totals).toContainText('None');
    await app.call('desktop.setPreferences', { dailyBudget: 99 });
    await expect(totals).toContainText('$99.00');
    await app.call('desktop.openHome', { recent: home.dir });
    await expect(app.page.getByText('Demo: nothing is kept')).toBeHidden();
    await showScreen(app, 'Usage');
    await expect(totals).toContainText('$1.25');
  });
});

test('a turn that runs unusually long is told of, and the notification leads to Stop', async ({
  launch,
  services: { home, model, telegram },
}) => {
  const app = await launch({ home: home.dir });
  await app.call('serve.set', { on: true, port: 0 });
  await showScreen(app, 'Usage');
  model.hold();
  telegram.post({ from: 11, name: 'Ada', text: 'Check every invoice' });
  await expect.poll(() => model.requests).toHaveLength(1);
  await app.electron.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 6 * 60_000;
  });
  await app.setLook({ theme: 'dark' });
  await expect
    .poll(() => app.nativeCalls('notification'))
    .toMatchObject([{ detail: { title: 'A turn is running unusually long' } }]);
  await app.electron.evaluate(() => native.notification?.emit('click'));
  await sidePane(app.page).getByRole('button', { name: 'Stop' }).click();
  await expect(sessionRow(app.page, 'Ada')).toContainText('Stopped');
});

test('a large workspace file opens in its folder', async ({ launch }) => {
  const app = await launch({ demo: true });
  await app.page.getByRole('tab', { name: 'Context' }).click();
  await app.page.getByRole('region', { name: 'Largest things' }).getByRole('button', { name: 'TOOLS.md' }).click();
  await expect
    .poll(() => app.nativeCalls('reveal'))
    .toMatchObject([{ detail: expect.stringMatching(/workspace.TOOLS\.md$/) }]);
});

test('the chart of a few cents has lines at whole cents, so that their labels are true', async ({
  launch,
  services: { home },
}) => {
  const nowMs = Date.now();
  home.writeRows({ [ADA]: { sessionId: 'ada', updatedAt: nowMs } });
  home.writeTranscript('ada.jsonl', linesOf([header('ada', 0), asked(nowMs, 'Hi'), called(nowMs, { cost: 0.04 })]));
  const app = await launch({ home: home.dir });
  await showScreen(app, 'Usage');
  const chart = app.page.locator('.recharts-wrapper');
  await expect(chart.locator('text', { hasText: '$' })).toHaveText(['$0.00', '$0.02', '$0.04', '$0.06']);
  await app.screenshot('usage-cents');
});
