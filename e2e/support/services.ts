import type { Locator } from '@playwright/test';
import { type DiscordServer, startDiscordServer } from '../../electron/testing/discord-server';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import { startTelegramServer, type TelegramServer } from '../../electron/testing/telegram-server';
import { TempHome } from '../../electron/testing/temp-home';
import { type App, test as base } from '.';

/** The outside world on loopback, and a home that is set up for it. Ada is 11 on Telegram and 22 on Discord. */
export type Services = Readonly<{
  model: ModelServer;
  telegram: TelegramServer;
  discord: DiscordServer;
  home: TempHome;
}>;

export const test = base.extend<{ services: Services }>({
  // Automatic, and so set up first: they close only after the app has.
  services: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const [model, telegram, discord] = await Promise.all([
        startModelServer(),
        startTelegramServer(),
        startDiscordServer(),
      ]);
      const config = {
        ...model.config,
        session: {
          dmScope: 'per-peer',
          identityLinks: { ada: ['telegram:11', 'discord:22'] },
          reset: { mode: 'idle', idleMinutes: 10 },
        },
        channels: {
          telegram: { ...telegram.config, allowFrom: ['11'] },
          discord: { token: discord.token, allowFrom: ['22'] },
        },
      };
      const own = JSON.stringify({ version: 1, discordApiRoot: discord.apiRoot });
      const home = new TempHome({ config, files: { 'tidewatch/channels.json': own } });
      await use({ model, telegram, discord, home });
      await Promise.all([model.close(), telegram.close(), discord.close()]);
      home.remove();
    },
    { auto: true },
  ],
});

/** Rewrites these top-level keys of the config. */
export function changeConfig(home: TempHome, change: object): void {
  home.writeConfig({ ...JSON.parse(home.snapshot()['openclaw.json'] ?? '{}'), ...change });
}

/** The old screen stays while the new one's code loads, so this waits for the heading. */
export async function showScreen({ page }: App, name: string): Promise<void> {
  await page.getByRole('navigation').getByRole('button', { name }).click();
  await page.getByRole('heading', { level: 1, name }).waitFor();
}

/** A row of the Gateway screen. */
export function setupRow({ page }: App, name: string): Locator {
  return page.getByRole('listitem', { name, exact: true });
}
