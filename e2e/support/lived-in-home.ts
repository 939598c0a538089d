import type { Locator, Page } from '@playwright/test';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import { type TempHome, transcriptText } from '../../electron/testing/temp-home';
import { routeFields } from '../../shared/routing/reply-route';
import type { SessionRow } from '../../shared/sessions/row';
import { test as base, chatRow } from './small-home';

export const MAYA = 'agent:main:telegram:direct:maya';

/** One row under `key`, last used `quietMinutes` ago. */
export function rowAt(
  key: string,
  label: string,
  quietMinutes = 1,
  fields: SessionRow = {},
): Record<string, SessionRow> {
  return { [key]: Object.values(chatRow(label, quietMinutes, fields))[0] as SessionRow };
}

function onTelegram(id: string, totalTokens?: number): SessionRow {
  const origin = { provider: 'telegram', from: `telegram:${id}` };
  return { ...routeFields({ channel: 'telegram', to: `telegram:${id}`, accountId: 'default' }), origin, totalTokens };
}

/**
 * Adds `home`: four chats that reset after two quiet hours, two automated sessions, and a `model` that answers.
 * Maya is nearly full, resets within the hour and is linked to Discord; Tomás has expired.
 */
export const test = base.extend<{ home: TempHome; model: ModelServer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async model({}, use) {
    const model = await startModelServer();
    await use(model);
    await model.close();
  },

  async home({ homeWith, model }, use) {
    const home = homeWith(
      rowAt('agent:main:cron:digest', 'Digest'),
      rowAt('agent:main:hook:deploys', 'Deploys'),
      rowAt('agent:main:telegram:direct:222', 'Tomás', 300, onTelegram('222')),
      rowAt(MAYA, 'Maya', 80, onTelegram('111', 115_200)),
      rowAt('agent:main:telegram:group:-5', 'Book club', 5, onTelegram('-5', 12_800)),
      rowAt('agent:main:main', 'Main', 10, { label: undefined }),
    );
    const session = {
      dmScope: 'per-channel-peer',
      reset: { mode: 'idle', idleMinutes: 120 },
      identityLinks: { maya: ['telegram:111', 'discord:999'] },
    };
    home.writeConfig({ ...model.config, session });
    const startedAt = home.rows()[MAYA]?.sessionStartedAt ?? 0;
    home.writeTranscript('maya.jsonl', transcriptText('maya', startedAt, ['Remember the blue kayak', 'I will.']));
    await use(home);
  },
});

export function sessionRow(page: Page, name: string): Locator {
  return page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) });
}

/** The names in the table, from the top. */
export function sessionNames(page: Page): Locator {
  return page.getByRole('grid').locator('bdi');
}

export function sidePane(page: Page): Locator {
  return page.getByRole('region', { name: 'Session details' });
}
