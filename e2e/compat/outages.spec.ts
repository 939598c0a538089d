import { HOUR_MS } from '../../shared/time/units';
import { expect } from '../support';
import { sessionRow, sidePane } from '../support/lived-in-home';
import { setupRow, showScreen } from '../support/services';
import { answerPlainly, loop, test } from './openclaw/stage';
import { ILSE, writeTo } from './openclaw/with-telegram';

for (const generation of ['sqlite', 'json'] as const) {
  test(`a real ${generation} gateway that is down says so`, async ({ start, model, telegram }) => {
    const { app, openclaw, operator, writes } = await start(generation, { resetAt: Date.now() + 12 * HOUR_MS });
    const { page } = app;
    const topBar = page.getByRole('banner');
    await writeTo(telegram, 31, 'Hello');

    if (generation === 'json') {
      await test.step("a channel's turn cannot be stopped, and is not said to be; the operator's own can", async () => {
        loop(model);
        telegram.post({ from: 31, name: 'Ilse', text: 'Find my notes' });
        const bar = sidePane(page).getByRole('region', { name: 'Running turn' });
        await expect(bar).toContainText(/[2-9] tool calls/);
        await bar.getByRole('button', { name: 'Stop' }).click();
        await expect(page.getByText('The turn is still running')).toBeVisible();
        await writeTo(telegram, 31, '/stop');
        await expect(sessionRow(page, 'Ilse')).toContainText('Stopped');

        const turn = app.call('chat.send', { key: ILSE, text: 'Look once more' });
        await expect(bar).toContainText(/[2-9] tool calls/);
        expect(await app.call('chat.stop', { key: ILSE })).toEqual({ sessionKey: ILSE, stopped: true });
        expect(await turn).toMatchObject({ stopped: true, reply: null });
        answerPlainly(model);
        expect(await app.call('chat.send', { key: ILSE, text: 'Never mind' })).toMatchObject({
          reply: { text: 'Noted.' },
        });
      });
    }

    await test.step('a billing error reaches the row, the top bar and one notification', async () => {
      model.always(() => ({ fail: 402, reply: 'Your credit balance is too low' }));
      await writeTo(telegram, 31, 'Are you there?');
      await writeTo(telegram, 32, 'Hello?');
      await expect(sessionRow(page, 'Ilse')).toContainText(/Failed: .*(billing|credit)/);
      await expect(topBar).toContainText('Turns are failing');
      await expect
        .poll(() => app.nativeCalls('notification'))
        .toMatchObject([{ detail: { title: 'Turns are failing', body: expect.stringMatching(/billing|credit/) } }]);
    });

    await test.step('so do a failing cron job and a disconnected channel, on the Gateway screen and in Health', async () => {
      const { id } = await operator.request<{ id: string }>('cron.add', {
        ...{ name: 'Morning digest', agentId: 'main', sessionTarget: 'isolated', wakeMode: 'now' },
        schedule: { kind: 'cron', expr: '0 8 1 1 *' },
        payload: { kind: 'agentTurn', message: 'Sum up the news' },
        delivery: { mode: 'none' },
      });
      await showScreen(app, 'Gateway');
      await expect(setupRow(app, 'Telegram')).toContainText('Connected');
      await operator.request('cron.run', { id, mode: 'force' });
      await expect(setupRow(app, 'Morning digest')).toContainText(/0 8 1 1 \*.*failed.*billing/i);
      telegram.refuse('getUpdates', ...Array(50).fill({ status: 401, description: 'Unauthorized' }));
      telegram.dropConnections();
      await expect(setupRow(app, 'Telegram')).toContainText('Unauthorized');
      await topBar.getByRole('button', { name: 'Telegram is down, and 2 more' }).click();
      for (const name of ['Telegram is down', 'Turns are failing', 'A cron job is failing'])
        await expect(page.getByRole('article', { name })).toContainText(/Unauthorized|billing|credit/);
      await showScreen(app, 'Sessions');
      await expect(sessionRow(page, 'Ravi')).toContainText('Telegram is down: Unauthorized');
      expect(await app.nativeCalls('notification')).toHaveLength(1);
    });
    expect(writes.paths().filter((path) => path.startsWith(openclaw.stateDir))).toEqual([]);
  });
}
