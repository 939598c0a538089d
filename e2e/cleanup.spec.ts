import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AgedHome, folderState, withoutStamps } from '../electron/maintenance/testing/aged-home';
import { TempHome } from '../electron/testing/temp-home';
import { type App, expect, ROOT, test } from './support';

let home: AgedHome;
let files: TempHome;

test.beforeEach(() => {
  files = new TempHome();
  home = new AgedHome(files, Date.now());
  home
    .session('main', 'main', 90)
    .session('telegram:group:-100', 'club', 200, { subject: 'Book club' })
    .session('telegram:direct:1', 'maya', 2, { label: 'Maya' })
    .session('telegram:direct:2', 'tomas', 45, { label: 'Tomás' })
    .session('hook:deploy', 'deploy', 60, { systemPromptReport: { text: 'x'.repeat(7000) } })
    .file('deploy.trajectory.jsonl', 60, 'x'.repeat(90_000))
    .chat('lost.jsonl', 70, 'Can you find the recipe we made last spring?')
    .chat('beat.jsonl', 50, '[OpenClaw heartbeat poll]')
    .chat(home.archive('old', 'reset', 40), 40, 'What should we read next?')
    .save();
});
test.afterEach(() => files.remove());

async function openCleanup({ page }: App) {
  await page
    .getByRole('navigation')
    .getByRole('button', { name: /^Cleanup/ })
    .click();
  return {
    plan: page.getByRole('region', { name: 'What goes' }),
    apply: page.getByRole('button', { name: 'Apply', exact: true }),
    box: (name: string) => page.getByRole('checkbox', { name }),
  };
}

const sessionIds = () => Object.values(files.rows()).map(({ sessionId }) => sessionId);

test('previews with reasons, applies what is ticked, and undoes it', async ({ launch }) => {
  const before = folderState(files);
  const app = await launch({ home: files.dir, size: [960, 600] });
  const { page } = app;
  await expect(page.getByRole('navigation').getByRole('button', { name: /^Cleanup/ })).toContainText('5');
  const { plan, apply, box } = await openCleanup(app);

  await expect(plan.getByRole('button', { name: /Tomás/ })).toContainText('Unused for more than 30 days');
  await expect(box('Can you find the recipe')).not.toBeChecked();
  await expect(box('heartbeat poll')).toBeChecked();
  await plan.getByRole('button', { name: /Webhook deploy/ }).click();
  await expect(plan).toContainText('Erasedeploy.trajectory.jsonl');
  await expect(page.getByRole('row', { name: /Trajectories/ })).toHaveText('Trajectories87.9 KB0 B');
  await app.expectAccessible();

  await page.getByRole('tab', { name: /What stays/ }).click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Book club' })).toContainText('kept at any age');
  await page.getByRole('tab', { name: /What goes/ }).click();
  await box('Tomás').press('Space');
  await expect(page.getByText('1 session to remove · 3 files to erase')).toBeVisible();
  expect(folderState(files)).toEqual(before);

  await apply.click();
  await expect(page.getByText('Cleaned up')).toBeVisible();
  expect(sessionIds()).toEqual(['main', 'club', 'maya', 'tomas']);
  expect(withoutStamps(files.fileNames())).toEqual([
    'club.jsonl',
    'deploy.jsonl.deleted.<TS>',
    'lost.jsonl',
    'main.jsonl',
    'maya.jsonl',
    'tomas.jsonl',
  ]);
  await expect(page.getByText('Nothing is ticked')).toBeVisible();

  await page.getByRole('button', { name: 'Undo last' }).click();
  await expect(page.getByText('Put back 1 session and 4 files')).toBeVisible();
  expect(folderState(files)).toEqual(before);
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('region', { name: 'History' })).toContainText('Undone');
  await app.expectAccessible();
});

test('shows the changed plan when a message overtakes the preview, then frees the trash', async ({ launch }) => {
  const app = await launch({ home: files.dir });
  const { page } = app;
  const { apply, box } = await openCleanup(app);
  await expect(box('Tomás')).toBeChecked();
  home.session('telegram:direct:2', 'tomas', 0, { label: 'Tomás' }).save();

  await apply.click();
  await expect(page.getByText('The plan has changed')).toBeVisible();
  await expect(box('Tomás')).toBeHidden();
  expect(sessionIds()).toHaveLength(5);

  await page.getByRole('switch', { name: 'Stranded direct chats' }).click();
  await box('Maya').click();
  await apply.click();
  await expect.poll(sessionIds).toEqual(['main', 'club', 'maya']);

  await page.getByRole('button', { name: 'Free now' }).click();
  await page.getByRole('button', { name: 'Empty the trash' }).click();
  await expect(page.getByRole('region', { name: 'Trash' })).toBeHidden();
  await expect(page.getByRole('button', { name: 'Undo last' })).toBeDisabled();
});

test('finishes a cleanup whose process was killed', async ({ launch, sandbox }) => {
  const killer = files.write(
    'kill-at-trash.mjs',
    `import fs from 'node:fs/promises';
     import { syncBuiltinESMExports } from 'node:module';
     const { rename } = fs;
     fs.rename = (from, to) => (from.endsWith('.trajectory.jsonl') ? process.kill(process.pid, 'SIGKILL') : rename(from, to));
     syncBuiltinESMExports();`,
  );
  const command = [join(ROOT, 'dist/cli/index.js'), 'sessions', 'cleanup', '--state-dir', files.dir];
  spawnSync(process.execPath, ['--import', pathToFileURL(killer).href, ...command], { env: sandbox.env });
  expect(sessionIds()).toEqual(['main', 'club', 'maya']);
  expect(files.fileNames()).toContain('deploy.trajectory.jsonl');

  const app = await launch({ home: files.dir });
  const { apply } = await openCleanup(app);
  await expect(app.page.getByText(/was interrupted\. It can still/)).toBeVisible();
  await expect(apply).toBeDisabled();
  await app.page.getByRole('button', { name: 'Finish it' }).click();
  await expect(app.page.getByText('Nothing to clean up')).toBeVisible();
  expect(files.fileNames()).not.toContain('deploy.trajectory.jsonl');
});
