import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Bridge, WindowEvent } from '../../shared/api/bridge';
import { type App, expect } from '../support';
import { isDirectChat, keyOf, peerOf } from './content';
import { report } from './figures';
import { test } from './homes';

const ROWS = 5000;
const MESSAGE_EVERY_MS = 100;
const MOST_TASK_MS = 50;
/** A person's pace: between two keys or turns of the wheel, and between two clicks. */
const PACE_MS = { quick: 60, slow: 400 };

type Watch = { longTasksMs: number[]; changedKeys: string[]; eventBytes: number };
type MainWatch = { answerBytes: number; longestStallMs(): number };
declare global {
  var watch: Watch;
  var mainWatch: MainWatch;
}

/** Chromium reports each task of the page that takes over 50 ms. */
async function watchPage(page: Page): Promise<void> {
  await page.evaluate(() => {
    globalThis.watch = { longTasksMs: [], changedKeys: [], eventBytes: 0 };
    new PerformanceObserver((list) =>
      watch.longTasksMs.push(...list.getEntries().map((task) => task.duration)),
    ).observe({
      type: 'longtask',
    });
    (window as unknown as { tidewatch: Bridge }).tidewatch.subscribe((text) => {
      const event: WindowEvent = JSON.parse(text);
      watch.eventBytes += text.length;
      if (event.name === 'sessions.changed') watch.changedKeys.push(...event.payload.changed.map(({ key }) => key));
    });
    // One on purpose, to show that it would be seen.
    setTimeout(() => {
      for (const endMs = performance.now() + 60; performance.now() < endMs; );
    });
  });
  await page.waitForFunction(() => watch.longTasksMs.splice(0).length > 0);
}

async function watchMainProcess({ electron }: App): Promise<void> {
  await electron.evaluate(({ ipcMain }) => {
    const delay = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    globalThis.mainWatch = { answerBytes: 0, longestStallMs: () => delay.max / 1e6 };
    // Electron has no public way to see the answers to the page's calls.
    type Handler = (...args: unknown[]) => Promise<string>;
    const handlers = (ipcMain as unknown as { _invokeHandlers: Map<string, Handler> })._invokeHandlers;
    for (const [channel, handle] of handlers) {
      handlers.set(channel, async (...args) => {
        const answer = await handle(...args);
        mainWatch.answerBytes += answer.length;
        return answer;
      });
    }
  });
}

/** With CSS selectors and the mouse, since Playwright's search by role is itself a long task in the page. */
async function scrollSortAndFilter(page: Page): Promise<void> {
  const grid = page.locator('[role=grid]');
  await grid.hover();
  for (let turn = 0; turn < 40; turn++) await page.mouse.wheel(0, 900).then(() => sleep(PACE_MS.quick));
  expect(await grid.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(20_000);

  for (const heading of await grid.locator('[role=columnheader]').filter({ hasText: /\w/ }).all()) {
    if ((await heading.locator('button:not([role])').count()) === 0) continue;
    for (let click = 0; click < 2; click++) {
      const before = await heading.getAttribute('aria-sort');
      await heading.locator('button').click();
      await expect.poll(() => heading.getAttribute('aria-sort')).not.toBe(before);
      await sleep(PACE_MS.slow);
    }
  }

  const filter = page.locator('main input[type=search]');
  await filter.pressSequentially('dorte hazel 4568', { delay: PACE_MS.quick });
  await expect(grid.locator('bdi')).toHaveText(['Dörte Hazel 4568']);
  await filter.fill('');
  await sleep(PACE_MS.slow);
}

test('table under traffic', async ({ makeHome, launch }) => {
  const { dir, telegram } = await makeHome({ rows: ROWS, served: true });
  const app = await launch({ home: dir, size: [1440, 900] });
  const { page } = app;
  await page.locator('[role=grid] bdi').first().waitFor();
  await app.call('serve.set', { on: true, port: 0 });

  const writers = Array.from({ length: 200 }, (_, index) => index * 7).filter(isDirectChat);
  let sent = 0;
  const send = (): void => telegram.post({ from: peerOf(writers[sent % writers.length] ?? 0), text: `ping ${++sent}` });
  const allAnswered = (): Promise<void> => expect.poll(() => telegram.sent.length, { timeout: 300_000 }).toBe(sent);
  send();
  await allAnswered();
  await page.locator('article').first().waitFor();

  await watchPage(page);
  await watchMainProcess(app);
  const traffic = setInterval(send, MESSAGE_EVERY_MS);
  try {
    for (let pass = 0; pass < 2; pass++) await scrollSortAndFilter(page);
  } finally {
    clearInterval(traffic);
  }
  await allAnswered();

  const { longTasksMs, changedKeys, eventBytes } = await page.evaluate(() => watch);
  const [stallMs = 0, answerBytes = 0] = await app.electron.evaluate(() => [
    mainWatch.longestStallMs(),
    mainWatch.answerBytes,
  ]);
  const listBytes = JSON.stringify(await app.call('sessions.list', {})).length;
  expect(await app.electron.evaluate(() => mainWatch.answerBytes)).toBeGreaterThan(listBytes);
  const written = new Set(writers.slice(0, sent).map(keyOf));
  expect(new Set(changedKeys).size).toBeGreaterThanOrEqual(written.size - 1);
  const others = changedKeys.filter((key) => !written.has(key)).length;

  const target = `none over ${MOST_TASK_MS} ms`;
  report({
    ...{ work: 'Scroll, sort and filter 5,000 rows under traffic: long tasks in the page', unit: 'tasks' },
    ...{ tidewatch: longTasksMs.length, target, met: longTasksMs.length === 0 },
    result: longTasksMs.length > 0 ? `longest ${Math.max(...longTasksMs)} ms` : '',
  });
  const work = "The main process's longest stall meanwhile";
  report({ work, unit: 'ms', tidewatch: stallMs, target, met: stallMs <= MOST_TASK_MS });
  report({
    ...{
      work: 'Sent over IPC for each message meanwhile',
      unit: 'KB',
      tidewatch: (eventBytes + answerBytes) / sent / 1000,
    },
    result: `${others} other rows in ${sent} messages`,
    target: 'only changed rows',
    met: others === 0 && answerBytes < listBytes,
  });
});
