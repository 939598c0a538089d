import { ActingGateway } from '../electron/attach/testing/acting-gateway';
import { RECORDED_TOKEN } from '../electron/attach/testing/recording';
import { AgentDatabase } from '../electron/sources/sqlite/testing/agent-database';
import { turn } from '../electron/sources/sqlite/testing/events';
import { TempHome } from '../electron/testing/temp-home';
import { asked, called } from '../electron/usage/testing/spending';
import { DAY_MS, HOUR_MS } from '../shared/time/units';
import { test as base, expect } from './support';
import { showScreen } from './support/services';

const test = base.extend<{ openclaw: { home: TempHome; database: AgentDatabase; gateway: ActingGateway } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async openclaw({}, use) {
    const home = new TempHome();
    const database = await AgentDatabase.open(home.dir);
    const gateway = await new ActingGateway(home.dir).start();
    gateway.answers['channels.status'] = { channelAccounts: {} };
    home.writeConfig({ gateway: { port: gateway.port, auth: { token: RECORDED_TOKEN } } });
    await use({ home, database, gateway });
    await gateway.stop();
    await database.stop();
    home.remove();
  },
});

test('a dear job that OpenClaw keeps to itself says why it cannot be paused', async ({
  launch,
  openclaw: { home, database, gateway },
}) => {
  const jobs = [
    { id: 'review', name: 'Review', declarationKey: 'skill-collection-review:main' },
    { id: 'digest', name: 'Digest' },
  ];
  gateway.answers['cron.list'] = { jobs };
  for (const { id, name } of jobs) {
    const runs = [3, 2, 1, 0].flatMap((hours) => {
      const atMs = Date.now() - hours * HOUR_MS;
      return [asked(atMs, `[cron:${id} ${name}] Go on`), called(atMs, { input: 80_000, cost: 1.5 })];
    });
    await database.session(`agent:main:cron:${id}`, { sessionId: id, updatedAt: Date.now() }, runs);
  }

  const app = await launch({ home: home.dir, size: [960, 600] });
  await showScreen(app, 'Usage');
  const findings = app.page.getByRole('region', { name: 'Waste' }).getByRole('article');
  const [builtIn, ordinary] = ['Review', 'Digest'].map((hasText) => findings.filter({ hasText }));
  await expect(ordinary.getByRole('button')).toHaveText(['See turns', 'Pause the job…']);
  await expect(builtIn).toContainText('Cron runs of Review carry a large context');
  await expect(builtIn).toContainText('lets no other program pause it');
  await expect(builtIn.getByRole('button')).toHaveText(['See turns']);
  await builtIn.scrollIntoViewIfNeeded();
  await app.screenshot('pause-refused');
});

test('the question before a cleanup is withdrawn when its plan is replaced', async ({
  launch,
  openclaw: { home, database, gateway },
}) => {
  const longAgo = Date.now() - 90 * DAY_MS;
  await database.session('agent:main:notes', { sessionId: 'notes', updatedAt: longAgo }, turn(longAgo, 'Quinces'));

  const app = await launch({ home: home.dir });
  const { page } = app;
  await showScreen(app, 'Cleanup');
  await page.getByRole('button', { name: 'Apply', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('1 session shelved');

  await database.session('agent:main:shed', { sessionId: 'shed', updatedAt: longAgo }, turn(longAgo, 'Rakes'));
  // A gateway that comes back in another time zone has everything read again.
  await gateway.stop();
  gateway.answers['logs.tail'] = { lines: ['{"time":"2026-01-01T00:00:00.000-09:30"}'] };
  await gateway.start();
  await expect(page.getByText('2 sessions to shelve')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
});
