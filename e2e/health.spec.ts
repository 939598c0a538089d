import { execFileSync } from 'node:child_process';
import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { TempHome } from '../electron/testing/temp-home';
import { expect, ROOT, test } from './support';

let files: TempHome;

test.beforeEach(() => {
  files = new TempHome({
    config: { channels: { telegram: { botToken: '1:hush', dmPolicy: 'open', allowFrom: ['*', '1', '2'] } } },
  });
  chmodSync(files.dir, 0o755);
});
test.afterEach(() => files.remove());

test('each finding opens a preview of its fix, and a mended home shows none', async ({ launch }) => {
  const app = await launch({ home: files.dir, size: [960, 600] });
  const { page } = app;
  const health = page.getByRole('navigation').getByRole('button', { name: /^Health/ });
  const dialog = page.getByRole('dialog');
  const fix = (name: RegExp) =>
    page
      .getByRole('article', { name })
      .getByRole('button', { name: /^Preview/ })
      .click();
  await expect(health).toContainText('3');
  await health.click();
  await expect(page.getByRole('article')).toHaveCount(3);
  await app.expectAccessible();

  await fix(/open to anyone/);
  await expect(dialog.getByRole('insertion')).toContainText('allowlist');
  await expect(dialog).not.toContainText('hush');
  await dialog.getByRole('button', { name: 'Apply the fix' }).click();

  await fix(/read the home folder/);
  await expect(dialog).toContainText('from 755 to 700');
  expect(statSync(files.dir).mode & 0o777).toBe(0o755);
  await dialog.getByRole('button', { name: 'Apply the fix' }).click();
  await expect(page.getByRole('article')).toHaveCount(1);
  await expect(page.locator('main :focus')).toHaveCount(1);

  await fix(/share one context/);
  await expect(page.getByRole('region', { name: 'Would stop sharing' })).toContainText('2 different people');
  await page.getByRole('button', { name: 'Review and save' }).click();
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();

  await health.click();
  await expect(page.getByText('Nothing needs attention')).toBeVisible();
  await expect(health).not.toContainText(/\d/);
});

test('a broken config is a finding, and Rules shows no defaults in its place', async ({ launch }) => {
  files.writeConfig('{\n  session: { dmScope: main }\n}');
  const { page } = await launch({ home: files.dir });
  await page
    .getByRole('navigation')
    .getByRole('button', { name: /^Health/ })
    .click();
  await expect(page.getByRole('article', { name: 'The config cannot be used' })).toContainText('line 2');

  await page.getByRole('navigation').getByRole('button', { name: 'Rules' }).click();
  await expect(page.getByRole('button', { name: 'Try again' })).toBeVisible();
  await expect(page.getByRole('radio')).toHaveCount(0);
  files.writeConfig({ session: { dmScope: 'per-peer' } });
  await expect(page.getByRole('radio', { name: '(per-peer)' })).toBeChecked();
});

test('the command line gives the same findings in words', ({ sandbox }) => {
  const args = [join(ROOT, 'dist/cli/index.js'), 'security', 'audit', '--state-dir', files.dir];
  const run = (...flags: string[]) =>
    execFileSync(process.execPath, [...args, ...flags], { env: sandbox.env, encoding: 'utf8' });
  const said = { title: expect.any(String), detail: expect.any(String), remediation: expect.any(String) };
  expect(JSON.parse(run('--json')).findings).toMatchObject([
    { checkId: 'channels.telegram.dm.open', severity: 'critical', ...said },
    { checkId: 'channels.telegram.dm.scope_main_multiuser', severity: 'warn', ...said },
    { checkId: 'fs.state_dir.perms_readable', severity: 'warn', ...said },
  ]);
  expect(run()).toContain(`chmod 700 ${files.dir}`);
});
