import { transcriptText } from '../electron/testing/temp-home';
import { DAY_MS, MINUTE_MS } from '../shared/time/units';
import { say } from '../shared/words';
import { expect } from './support';
import { CommandLine } from './support/command-line';
import { sessionRow, sidePane } from './support/lived-in-home';
import { changeConfig, showScreen, test } from './support/services';

const [ADA, BO] = ['agent:main:direct:ada', 'agent:main:direct:12'];

test('a chat is kept from its notification, an expired one from its row, and both outlast a restart', async ({
  launch,
  sandbox,
  services: { home, model, telegram },
}) => {
  changeConfig(home, {
    session: { dmScope: 'per-peer', identityLinks: { ada: ['telegram:11'] }, reset: { mode: 'idle', idleMinutes: 60 } },
    channels: { telegram: { ...telegram.config, allowFrom: ['11', '12'] } },
  });
  const rowOf = (label: string, agoMs: number) => {
    const atMs = Date.now() - agoMs;
    home.writeTranscript(`${label}.jsonl`, transcriptText(label, atMs, [`${label}'s bicycle is green`, 'Noted.']));
    return {
      label,
      sessionId: label,
      updatedAt: atMs,
      sessionStartedAt: atMs,
      lastInteractionAt: atMs,
      totalTokens: 900,
    };
  };
  home.writeRows({ [ADA]: rowOf('Ada', 50 * MINUTE_MS), [BO]: rowOf('Bo', 40 * DAY_MS) });
  let app = await launch({ home: home.dir });
  const dialog = () => app.page.getByRole('dialog');

  await expect
    .poll(() => app.nativeCalls('notification'))
    .toMatchObject([{ detail: { body: 'Ada resets in 10 min.\nClick to keep it.' } }]);
  await app.electron.evaluate(() => native.notification?.emit('click'));
  await expect(dialog()).toContainText('OpenClaw will not honour it');
  await app.expectAccessible();
  await dialog().getByRole('radio', { name: 'For a week' }).click();
  await dialog().getByRole('button', { name: 'Keep' }).click();
  await expect(sessionRow(app.page, 'Ada')).toContainText(/in (6 d 23 h|7 d)Kept/);

  await sessionRow(app.page, 'Bo').hover();
  await sessionRow(app.page, 'Bo').getByRole('button', { name: 'Keep Bo…' }).click();
  await expect(dialog()).toContainText('the next one continues it');
  await dialog().getByRole('radio', { name: 'Until released' }).click();
  await dialog().getByRole('button', { name: 'Keep' }).click();
  await expect(sessionRow(app.page, 'Bo')).toContainText('Keptuntil released');
  await app.close();

  app = await launch({ home: home.dir });
  const cli = new CommandLine(sandbox, home.dir);
  expect(await cli.json('sessions', 'cleanup', '--dry-run')).toMatchObject({ pruned: 0 });
  await app.call('serve.set', { on: true, port: 0 });
  const reply = telegram.nextSent();
  telegram.post({ from: 12, name: 'Bo', text: 'Which colour?' });
  await reply;
  expect(model.requests.at(-1)?.messages[0]?.text).toBe("Bo's bicycle is green");

  await showScreen(app, 'Schedule');
  await expect(app.page.getByRole('listitem').filter({ hasText: 'Bo' })).toContainText('until released');
  await app.page.getByRole('button', { name: 'Keep Ada…' }).click();
  await dialog().getByRole('button', { name: 'Release' }).click();
  await expect(app.page.getByRole('region', { name: 'Schedule' })).toContainText(/in \d+ min/);

  const { keptUntil, dueAt } = await cli.json('sessions', 'keep', ADA, '--for', '2w');
  expect([dueAt, Math.round((keptUntil - Date.now()) / DAY_MS)]).toEqual([keptUntil, 14]);
  expect(await cli.run(['sessions', 'keep', ADA, '--for', '3'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('with its unit'),
  });
  await app.page.getByRole('region', { name: 'Schedule' }).getByText('Ada', { exact: true }).click();
  await expect(sidePane(app.page)).toContainText('Kept: until');
  await sidePane(app.page).getByRole('button', { name: 'Reset', exact: true }).click();
  await expect(dialog()).toContainText('The keep ends with this conversation.');
  await dialog().getByRole('button', { name: 'Reset' }).click();
  await expect(sessionRow(app.page, 'Ada')).not.toContainText('Kept');
});

test('no turns are foretold for an expired chat, until it is kept', async ({ launch, services: { home, model } }) => {
  const atMs = Date.now() - DAY_MS;
  const row = { label: 'Ada', sessionId: 'a', updatedAt: atMs, lastInteractionAt: atMs, totalTokens: 120_000 };
  home.writeRows({ [ADA]: row });
  home.writeTranscript('a.jsonl', transcriptText('a', atMs, ['My bicycle is green', 'Noted.']));
  const app = await launch({ home: home.dir });
  const pane = sidePane(app.page);
  await pane.getByRole('tab', { name: 'Context' }).click();
  await expect(pane).toContainText('Growth by turn');
  await expect(pane).toContainText(say({ code: 'life.expired' }));
  await expect(pane).not.toContainText('The next turn is likely to reach it');
  await app.call('sessions.keep', { key: ADA });
  await expect(pane).toContainText('The next turn is likely to reach it');
  await app.call('sessions.keep', { key: ADA, release: true });
  await app.call('chat.send', { key: ADA, text: 'Back again' });
  expect(model.requests.at(-1)?.messages.map(({ text }) => text)).toEqual(['Back again']);
});
