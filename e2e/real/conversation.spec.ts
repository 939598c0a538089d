import { expect } from '../support';
import { setupRow, showScreen } from '../support/services';
import { test } from './servers';
import { ANSWER, WORD } from './tiny-model';

const WINDOW = 4096;
const WORDS = 800;
const TURNS = Math.ceil((3 * WINDOW) / WORDS);

for (const kind of ['Ollama', 'llama.cpp'] as const) {
  test(`from a new home, ${kind} and a bot hold a conversation of three windows`, async ({
    emulator,
    start,
    launch,
  }) => {
    const server = await start(kind);
    const app = await launch({ size: [1280, 800] });
    const { page } = app;
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    await page.getByRole('button', { name: 'Start a new home' }).click();
    await press('Start here');
    await showScreen(app, 'Gateway');

    await press('Add provider');
    await page.getByLabel('Service').click();
    await page.getByRole('option', { name: kind }).click();
    const usual = await page.getByLabel('Address').inputValue();
    await page.getByLabel('Address').fill(usual.replace(/^http:\/\/[^/]+/, server.url));
    await press('List the server’s models');
    await page.getByRole('checkbox', { name: server.modelId }).click();
    await app.screenshot(`real-${kind}-provider`);
    await press('Save');
    await press('Test model');
    await expect(setupRow(app, server.modelId)).toContainText(new RegExp(`4\\.1K.*Answered in .*${ANSWER}`));

    await page.getByRole('switch', { name: 'Serve' }).click();
    await press('Add channel');
    await page.getByRole('menuitem', { name: 'Telegram' }).click();
    await page.getByLabel('Bot token').fill(emulator.token);
    await page.getByLabel('API address').fill(emulator.url);
    await press('Save');
    await expect(setupRow(app, 'Telegram')).toContainText('Connected');
    await emulator.write('/start');
    await setupRow(app, 'Ada').getByRole('button', { name: 'Allow' }).click();
    await expect(setupRow(app, 'Telegram')).toContainText('1 person');
    await emulator.write('/start');
    await expect.poll(() => emulator.sent()[0]?.text).toContain('Hello!');

    await showScreen(app, 'Sessions');
    const row = page.getByRole('row').filter({ hasText: 'Telegram' });
    let before = { used: 0, compactions: 0 };
    for (let turn = 1; turn <= TURNS; turn++) {
      await emulator.write(WORD.repeat(WORDS));
      await expect.poll(() => emulator.sent()[turn]?.text).toBe(ANSWER);
      const [{ key = '', context } = {}] = (await app.call('sessions.list', {})).filter(({ automated }) => !automated);
      const now = {
        used: context?.used ?? 0,
        compactions: (await app.call('sessions.detail', { key })).row.compactionCount ?? 0,
      };
      expect(context).toMatchObject({ window: WINDOW, source: 'store' });
      expect(context).not.toHaveProperty('windowGuessed');
      // A server that dropped a turn would count less than was added.
      if (now.compactions === before.compactions) expect(now.used - before.used).toBeGreaterThanOrEqual(WORDS);
      expect(now.used).toBeLessThan(WINDOW);
      await expect(row).toContainText(`${Math.round((now.used / WINDOW) * 100)}%`);
      before = now;
    }
    expect(before.compactions).toBeGreaterThanOrEqual(3);
    expect((await app.call('chat.activity', {})).filter(({ kind }) => kind.endsWith('-failed'))).toEqual([]);
    await row.click();
    await page.getByRole('tab', { name: 'Context' }).click();
    await expect(page.getByText(`of ${WINDOW.toLocaleString('en')} tokens`)).toBeVisible();
    await app.screenshot(`real-${kind}-context`);
  });
}
