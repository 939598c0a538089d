import type { Page } from '@playwright/test';
import { say, type WordCode } from '../shared/words';
import { catalogue } from '../shared/words/catalogue';
import { type App, expect, test } from './support';

/** English sentences of ours. Single words are left out, since a chat or a config may hold them too. */
const ENGLISH = Object.values(catalogue).flatMap(({ en, zh }) =>
  typeof en === 'string' && en !== zh && en.includes(' ') ? [en] : [],
);

/** Everything that is read, by eye or aloud. */
function wording(page: Page): Promise<string> {
  return page.evaluate(() => {
    const labels = ['aria-label', 'placeholder', 'title'].flatMap((name) =>
      Array.from(document.querySelectorAll(`[${name}]`), (element) => element.getAttribute(name)),
    );
    // biome-ignore lint/performance/useDomNodeTextContent: only this keeps the lines apart
    return [document.body.innerText, ...labels].join('\n');
  });
}

/** What scrolls sideways, and the controls that the window's edge cuts. */
function overflowing(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    Array.from(document.querySelectorAll('html, body *'))
      .filter((element) => {
        const scrolls = element.matches('html') || /auto|scroll/.test(getComputedStyle(element).overflowX);
        const cut = element.matches('button, input') && element.getBoundingClientRect().right > innerWidth;
        return cut || (scrolls && element.scrollWidth > element.clientWidth);
      })
      .map((element) => element.outerHTML.slice(0, 200)),
  );
}

async function expectFinished(app: App, language: 'en' | 'zh'): Promise<void> {
  const text = await wording(app.page);
  expect(text.match(/[\w-]+(\.[\w-]+)+/g)?.filter((name) => Object.hasOwn(catalogue, name)) ?? []).toEqual([]);
  expect(text).not.toMatch(/undefined|NaN|\[object /);
  if (language === 'zh') expect(ENGLISH.filter((sentence) => text.split('\n').includes(sentence))).toEqual([]);
  expect(await overflowing(app.page)).toEqual([]);
  await app.expectAccessible();
}

for (const language of ['en', 'zh'] as const) {
  for (const theme of ['light', 'dark'] as const) {
    test(`every screen of the demo is accessible, worded and fits at 960×600: ${language}, ${theme}`, async ({
      launch,
    }) => {
      const app = await launch({ demo: true, language, theme, size: [960, 600] });
      const { page } = app;
      const main = page.getByRole('main');
      const t = (code: WordCode): string => say({ code }, language);
      const tab = (code: WordCode) => page.getByRole('tab', { name: t(code) }).click();
      const check = (shown: string, within = main) =>
        test.step(shown, async () => {
          await expect(within).toContainText(shown);
          await expectFinished(app, language);
        });
      const visit = (code: WordCode) => page.getByRole('navigation').getByText(t(code), { exact: true }).click();

      await check('Put it all in one list?');
      await tab('sessions.tab.context');
      await check(t('context.systemPrompt'));
      await tab('sessions.tab.lifecycle');
      await check('grandmother’s recipe');
      await visit('screen.schedule');
      await check('session.resetByType.thread');
      await visit('screen.usage');
      await check(t('waste.fix.isolate'));
      await main.getByRole('table').getByRole('button').first().click();
      await check('[Heartbeat]', page.getByRole('dialog'));
      await page.keyboard.press('Escape');
      await visit('screen.archive');
      await main.getByRole('region', { name: t('archive.list') }).press('End');
      await check('Low water is at 11:25');
      await visit('screen.cleanup');
      await check(t('cleanupScreen.group.leftovers'));
      await visit('screen.rules');
      await main.getByText(t('rules.scope.main')).click();
      await check(t('rules.effect.share'));
      await visit('screen.gateway');
      await check('Morning brief');
      await visit('screen.health');
      await check(t('health.fix.repair'));
      await page.getByRole('button', { name: t('shell.preferences') }).click();
      await check(t('preferences.modelMade'), page.getByRole('dialog'));
    });
  }
}
