import type { BrowserContext, Page } from '@playwright/test';
import { watchForClippedText } from './clipped-text';

/** What went wrong in an app's pages: uncaught errors, console errors, failed requests and clipped text. */
export class PageFaults {
  #found: string[] = [];

  /** `firstPage` began to load before anything could listen, so its console is also read back. */
  async watch(context: BrowserContext, firstPage: Page): Promise<void> {
    context.on('weberror', (failure) => this.#found.push(String(failure.error().stack)));
    context.on('requestfailed', (request) => {
      const cause = request.failure()?.errorText;
      // A page that closes, or is crashed on purpose, gives up what it was loading.
      if (cause !== 'net::ERR_ABORTED') this.#found.push(`${cause}: ${request.url()}`);
    });
    context.on(
      'response',
      (response) => response.status() >= 400 && this.#found.push(`${response.status()}: ${response.url()}`),
    );
    context.on('console', (message) => message.type() === 'error' && this.#found.push(message.text()));
    for (const message of await firstPage.consoleMessages())
      if (message.type() === 'error') this.#found.push(`${message.text()} ${message.location().url}`);
    for (const error of await firstPage.pageErrors()) this.#found.push(String(error.stack));
  }

  async watchLayout(context: BrowserContext, firstPage: Page): Promise<void> {
    await context.addInitScript(watchForClippedText);
    await firstPage.evaluate(watchForClippedText);
  }

  /** Hands over those found so far. A journey that provokes some takes them, and the rest fail it. */
  take(): string[] {
    return [...new Set(this.#found.splice(0))];
  }
}
