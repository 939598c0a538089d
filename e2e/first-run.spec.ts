import { cpSync, existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from './support';
import { chatRow, test } from './support/small-home';

test('a first run makes no home until asked, and warns before taking OpenClaw’s folder', async ({
  launch,
  sandbox,
}) => {
  const app = await launch({ size: [960, 600] });
  const { page } = app;
  const home = join(sandbox.userDir, '.openclaw');
  await expect(page.getByRole('button', { name: /Start a new/ })).toBeVisible();
  await app.expectAccessible();
  await page.getByRole('button', { name: /Start a new/ }).click();
  await expect(page.getByRole('dialog')).toContainText('import');
  expect(existsSync(home)).toBe(false);

  await page.getByRole('dialog').getByRole('button', { name: /here/ }).click();
  await expect(page.getByRole('navigation').first()).toBeVisible();
  expect(readdirSync(home)).toContain('openclaw.json');
  expect(await app.call('home.state', {})).toMatchObject({ location: home, mode: 'embedded', serving: null });
});

test('a chosen folder opens unchanged, and again at the next launch, where no other takes its place', async ({
  launch,
  homeWith,
  sandbox,
}) => {
  const home = homeWith(chatRow('Garden plans'));
  const before = home.snapshot();
  const usual = join(sandbox.userDir, '.openclaw');
  cpSync(homeWith(chatRow('Recipes')).dir, usual, { recursive: true });
  const first = await launch();
  await expect(first.page.getByText('Recipes').first()).toBeVisible();
  await first.chooseMenu('closeHome');
  expect(await first.call('desktop.openHome', {})).toBe(false);
  if (process.platform === 'linux')
    expect(await first.nativeCalls('open')).toMatchObject([{ detail: { defaultPath: usual } }]);
  await first.answerDialog(home.dir);
  await first.page.getByRole('button', { name: /^Open a/ }).click();
  await expect(first.page.getByText('Garden plans').first()).toBeVisible();
  await first.chooseMenu('clearRecent');
  await first.call('desktop.openDemo', {});
  await first.close();

  renameSync(home.dir, `${home.dir}-away`);
  try {
    const away = await launch();
    await expect(away.page.getByText(`open last could not be opened. There is no folder at ${home.dir}`)).toBeVisible();
    expect(await away.call('desktop.state', {})).toMatchObject({ open: null, recentHomes: [home.dir] });
    await away.close();
  } finally {
    renameSync(`${home.dir}-away`, home.dir);
  }

  const back = await launch();
  await expect(back.page.getByText('Garden plans').first()).toBeVisible();
  await back.close();
  expect(home.snapshot()).toEqual(before);

  const named = await launch({ home: usual });
  await expect(named.page.getByText('Recipes').first()).toBeVisible();
});

test('the demo is thrown away on quitting, and is never a recent home', async ({ launch, sandbox }) => {
  const app = await launch();
  await app.page.getByRole('button', { name: /demo/i }).click();
  await expect(app.page.getByRole('row').nth(3)).toBeVisible();
  const { location } = await app.call('home.state', {});
  expect(location.startsWith(sandbox.tmpDir)).toBe(true);
  expect(await app.call('desktop.state', {})).toMatchObject({ open: { demo: true }, recentHomes: [] });
  await app.close();
  expect(existsSync(location)).toBe(false);
});

test('a file named as the home is reported, and the choices are offered', async ({ launch, sandbox }) => {
  const file = join(sandbox.dir, 'notes.txt');
  writeFileSync(file, 'not a home');
  const { page } = await launch({ home: file });
  await expect(page.getByText('notes.txt is a file')).toBeVisible();
  await expect(page.getByRole('button', { name: /Start a new/ })).toContainText('.openclaw');
});
