import { chmodSync } from 'node:fs';
import { ActingGateway } from '../electron/attach/testing/acting-gateway';
import { RECORDED_TOKEN } from '../electron/attach/testing/recording';
import { usageFigures } from '../electron/attach/testing/usage-figures';
import { AgentDatabase } from '../electron/sources/sqlite/testing/agent-database';
import { LIVED_IN_CONFIG, liveIn } from '../electron/sources/sqlite/testing/lived-in';
import { TempHome } from '../electron/testing/temp-home';
import { HOUR_MS } from '../shared/time/units';
import { expect, test } from './support';
import { sessionRow } from './support/lived-in-home';
import { setupRow } from './support/services';
import { Tour } from './support/tour';

const SMALLEST = [960, 600] as const;

for (const language of ['en', 'zh'] as const) {
  for (const theme of ['light', 'dark'] as const) {
    test(`every screen of the demo is accessible, worded and fits at 960×600: ${language}, ${theme}`, async ({
      launch,
    }) => {
      const app = await launch({ demo: true, language, theme, size: SMALLEST });
      const tour = new Tour(app, language);
      const { main, dialog, t } = tour;

      await tour.check('Put it all in one list?');
      await tour.tab('sessions.tab.context');
      await tour.check(t('context.systemPrompt'));
      await tour.tab('sessions.tab.lifecycle');
      await tour.check('grandmother’s recipe');
      await tour.see('screen.schedule', 'session.resetByType.thread');
      await tour.see('screen.usage', t('waste.fix.isolate'));
      await main.getByRole('table').getByRole('button').first().click();
      await tour.check('[Heartbeat]', dialog);
      await app.page.keyboard.press('Escape');
      await tour.visit('screen.archive');
      await main.getByRole('region', { name: t('archive.list') }).press('End');
      await tour.check('Low water is at 11:25');
      await tour.see('screen.cleanup', t('cleanupScreen.group.leftovers'));
      await tour.visit('screen.rules');
      await main.getByText(t('rules.scope.main')).click();
      await tour.check(t('rules.effect.share'));
      await tour.see('screen.gateway', 'Morning brief');
      await tour.see('screen.health', t('health.fix.repair'));
      await app.page.getByRole('button', { name: t('shell.preferences') }).click();
      await tour.check(t('preferences.modelMade'), dialog);
    });
  }
}

const CHINESE = { language: 'zh', size: SMALLEST } as const;

test('every screen fits a stopped database, and offers nothing of our own gateway', async ({ launch }) => {
  const home = new TempHome({ config: LIVED_IN_CONFIG });
  const database = await AgentDatabase.open(home.dir);
  await liveIn(database, Date.now() - HOUR_MS);
  await database.stop();
  chmodSync(home.dir, 0o755);
  const app = await launch({ home: home.dir, theme: 'dark', ...CHINESE });
  const tour = new Tour(app, 'zh');
  const { main, dialog, t } = tour;

  await sessionRow(app.page, 'Ilse').click();
  await tour.check('What colour is my bicycle?');
  await tour.tab('sessions.tab.context');
  await tour.check('5,800');
  await tour.tab('sessions.tab.lifecycle');
  await tour.check('My bicycle is green');
  await app.page.keyboard.press('ControlOrMeta+r');
  await tour.check(t('home.sqliteStopped'), dialog);
  await expect(dialog).not.toContainText('撤销');
  await app.page.keyboard.press('Escape');
  await tour.see('screen.schedule', 'session.reset');
  await tour.see('screen.usage', 'Ravi');
  await tour.see('screen.archive', 'marzipan');
  await tour.see('screen.cleanup', t('cleanupScreen.openClawEnforces'));
  await tour.tab('cleanupScreen.tab.kept');
  await tour.check(t('cleanup.kept.direct'));
  await tour.see('screen.rules', t('rules.maintenance.about.shelving'));
  await tour.see('screen.gateway', t('openclaw.listedWhenAttached'));
  await expect(main.getByRole('switch')).toBeHidden();
  await tour.see('screen.health', t('attach.no.files'));
  await app.close();
  home.remove();
});

test('every screen fits a gateway by address, and offers to pause no job that OpenClaw keeps to itself', async ({
  launch,
}) => {
  const gateway = await new ActingGateway().start();
  gateway.converse('agent:main:notes', 'Order more rope');
  gateway.change('agent:main:notes', { totalTokens: 5800, totalTokensFresh: true, contextTokens: 64_000 });
  const schedule = { kind: 'every', everyMs: HOUR_MS };
  const jobs = [
    { id: 'digest', name: 'Digest', schedule },
    { id: 'beat', name: 'Heartbeat (main)', declarationKey: 'heartbeat:main', schedule },
  ];
  const figures = usageFigures(new Date().toISOString().slice(0, 10), 22_700, 'fresh');
  Object.assign(gateway.answers, {
    // Just under a day, which is the longest that a countdown gets.
    'config.get': { config: { session: { reset: { mode: 'idle', idleMinutes: 1430 } } } },
    'channels.status': { channelAccounts: { telegram: [{ running: true }] } },
    'cron.list': { jobs },
    'usage.cost': figures,
    'sessions.usage': figures,
  });
  const env = { TIDEWATCH_LAUNCH_TOKEN: RECORDED_TOKEN };
  const app = await launch({ args: [`--url=${gateway.url}`], env, theme: 'light', ...CHINESE });
  const tour = new Tour(app, 'zh');
  const { t } = tour;

  await sessionRow(app.page, 'notes').click();
  await tour.check('Order more rope');
  await tour.tab('sessions.tab.context');
  await tour.check('5,800');
  await tour.tab('sessions.tab.lifecycle');
  await tour.check(t('attach.no.archive'));
  await tour.see('screen.schedule', 'notes');
  await tour.see('screen.usage', '22,700');
  await tour.see('screen.archive', t('archive.searchOnly'));
  await tour.see('screen.cleanup', t('cleanupScreen.openClawEnforces'));
  await tour.see('screen.rules', t('rules.maintenance.about.shelving'));
  await tour.see('screen.gateway', t('openclaw.builtIn'));
  await expect(setupRow(app, 'Digest').getByRole('button')).toHaveText(t('waste.pause.pause'));
  await expect(setupRow(app, 'Heartbeat (main)').getByRole('button')).toBeHidden();
  await tour.see('screen.health', t('audit.filesUnchecked'));
  await app.close();
  await gateway.stop();
});
