import type { Locator, Page } from '@playwright/test';
import { type Language, say, type WordCode } from '../../shared/words';
import { catalogue } from '../../shared/words/catalogue';
import { type App, expect, test } from '.';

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

type ScreenName = Extract<WordCode, `screen.${string}`>;

/** Walks the window in one language. Each stop waits for some text of the home's, and then checks the whole page. */
export class Tour {
  constructor(
    private readonly app: App,
    private readonly language: Language,
  ) {}

  get main(): Locator {
    return this.app.page.getByRole('main');
  }

  get dialog(): Locator {
    return this.app.page.getByRole('dialog');
  }

  readonly t = (code: WordCode): string => say({ code }, this.language);

  async visit(screen: ScreenName): Promise<void> {
    const name = this.t(screen);
    await this.app.page.getByRole('navigation').getByText(name, { exact: true }).click();
    await this.app.page.getByRole('heading', { level: 1, name }).waitFor();
  }

  async see(screen: ScreenName, shown: string): Promise<void> {
    await this.visit(screen);
    await this.check(shown);
  }

  tab(code: WordCode): Promise<void> {
    return this.app.page.getByRole('tab', { name: this.t(code) }).click();
  }

  /** Once `shown` is there, the page is worded, fits and is accessible. */
  check(shown: string, within = this.main): Promise<void> {
    return test.step(shown, async () => {
      await expect(within).toContainText(shown);
      const text = await wording(this.app.page);
      expect(text.match(/[\w-]+(\.[\w-]+)+/g)?.filter((name) => Object.hasOwn(catalogue, name)) ?? []).toEqual([]);
      expect(text).not.toMatch(/undefined|NaN|\[object /);
      if (this.language === 'zh') expect(ENGLISH.filter((sentence) => text.split('\n').includes(sentence))).toEqual([]);
      expect(await overflowing(this.app.page)).toEqual([]);
      await this.app.expectAccessible();
    });
  }
}
