import { setTimeout as delay } from 'node:timers/promises';
import { type ModelServer, startModelServer } from '../../../electron/testing/model-server';
import { startTelegramServer, type TelegramServer } from '../../../electron/testing/telegram-server';
import type { Generation } from '../../../shared/config/schema';
import { type App, test as base, expect } from '../../support';
import { LoggedWrites } from './logged-writes';
import { Operator } from './operator';
import type { ScratchOpenClaw } from './scratch';
import { openClawWithTelegram } from './with-telegram';

type Started = Readonly<{ app: App; openclaw: ScratchOpenClaw; operator: Operator; writes: LoggedWrites }>;
type Setting = Readonly<{ version?: string; resetAt: number; prepare?(openclaw: ScratchOpenClaw): Promise<void> }>;

type Fixtures = Readonly<{
  model: ModelServer;
  telegram: TelegramServer;
  /** Starts a real gateway on the two mocks, and opens its home in a window whose writes are logged. */
  start(generation: Generation, setting: Setting): Promise<Started>;
}>;

export function answerPlainly(model: ModelServer): void {
  model.always(() => ({ reply: 'Noted.', usage: { input: 16_000, output: 5 } }));
}

export function loop(model: ModelServer): void {
  model.always(() => ({
    reply: 'Looking again',
    until: delay(700),
    toolCall: { name: 'read', input: { path: `notes-${model.requests.length}.md` } },
  }));
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async model({}, use) {
    const model = await startModelServer();
    answerPlainly(model);
    await use(model);
    await model.close();
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  async telegram({}, use) {
    const telegram = await startTelegramServer();
    await use(telegram);
    await telegram.close();
  },

  async start({ launch, sandbox, model, telegram }, use) {
    let openclaw: ScratchOpenClaw | undefined;
    let operator: Operator | undefined;
    await use(async (generation, { prepare, ...setting }) => {
      openclaw = await openClawWithTelegram(generation, { model, telegram, ...setting });
      await prepare?.(openclaw);
      const writes = new LoggedWrites(sandbox.dir);
      const app = await launch({ env: { ...writes.env, TZ: 'UTC', TMPDIR: openclaw.env.TMPDIR ?? '' } });
      await writes.watch(app);
      await openclaw.start();
      await app.answerDialog(openclaw.stateDir);
      await app.call('desktop.openHome', {});
      await expect(app.page.getByText('Attached to OpenClaw')).toBeVisible();
      operator = await Operator.connect(openclaw);
      return { app, openclaw, operator, writes };
    });
    operator?.close();
    await openclaw?.dispose();
  },
});
