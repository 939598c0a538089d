import { renameSync } from 'node:fs';
import { expect } from './support';
import { MAYA, rowAt, sessionNames, sessionRow, sidePane, test } from './support/lived-in-home';

const CHATS = ['Book club', 'Main session', 'Maya', 'Tomás'];

test('shows each chat by name with its context and reset, and changes no file', async ({ launch, home }) => {
  const before = home.snapshot();
  const app = await launch({ home: home.dir });
  const { page } = app;
  await expect(sessionNames(page)).toHaveText(CHATS);
  await expect(sessionRow(page, 'Maya')).toContainText(/90%.*in 3\d min/);
  await expect(sessionRow(page, 'Tomás')).toContainText(/Unknown.*Expired/);
  await page.getByText('2 automated').click();
  await expect(sessionNames(page)).toHaveText([...CHATS, 'Deploys', 'Digest']);

  await sessionRow(page, 'Maya').click();
  await expect(sidePane(page)).toContainText('Remember the blue kayak');
  await page.getByRole('tab', { name: 'Context' }).click();
  await expect(sidePane(page)).toContainText('115,200 of 128,000 tokens');
  await page.getByRole('tab', { name: 'Lifecycle' }).click();
  await expect(sidePane(page)).toContainText('Idle for 2 h, from session.reset');
  await page.getByText('Raw row').click();
  await expect(sidePane(page)).toContainText('"sessionId": "maya"');

  await page.getByRole('button', { name: 'Schedule' }).click();
  const lanes = page.getByRole('region', { name: 'Schedule' }).getByRole('listitem');
  await expect(lanes).toHaveText([/Maya/, /Main session/, /Book club/, /Tomás.*Expired/]);
  await lanes.nth(2).click();
  await expect(sidePane(page).getByRole('heading', { name: 'Book club' })).toBeVisible();
  await app.call('desktop.closeHome', {});
  expect(home.snapshot()).toEqual(before);
});

test('filters and sorts, and remembers the layout at the next launch', async ({ launch, home }) => {
  const first = await launch({ home: home.dir, size: [1280, 720] });
  const filter = first.page.getByRole('searchbox', { name: 'Filter' });
  await filter.fill(' TOMAS ');
  await expect(sessionNames(first.page)).toHaveText(['Tomás']);
  await filter.fill('digest');
  await expect(sessionNames(first.page)).toHaveText(['Digest']);
  await filter.fill('nobody');
  await first.page.getByRole('button', { name: 'Clear the filter' }).click();
  await first.page.getByRole('button', { name: '1 nearly full' }).click();
  await expect(sessionNames(first.page)).toHaveText(['Maya']);
  await first.page.getByRole('button', { name: '1 nearly full' }).click();

  await first.page.getByRole('grid').getByRole('button', { name: 'Next reset' }).click();
  await expect(sessionNames(first.page)).toHaveText(['Maya', 'Main session', 'Book club', 'Tomás']);
  await first.page.getByRole('grid').getByRole('button', { name: 'Context' }).click();
  await first.page.getByRole('button', { name: 'Columns' }).click();
  await first.page.getByRole('menuitemcheckbox', { name: 'Key' }).click();
  await first.close();

  const { page } = await launch({ home: home.dir });
  await expect(sessionNames(page)).toHaveText(['Maya', 'Book club', /./, /./]);
  await expect(sessionRow(page, 'Maya')).toContainText(MAYA);
});

test('follows another program, and keeps the selection and the place in a long list', async ({ launch, home }) => {
  const chats = (prefix: string, amount: number) =>
    Object.assign(
      {},
      ...Array.from({ length: amount }, (_, n) => rowAt(`agent:main:direct:${prefix}${n}`, `${prefix} ${n}`)),
    );
  home.writeRows(chats('chat', 5000));
  const { page } = await launch({ home: home.dir, size: [1280, 720] });
  await expect(page.getByText('5,000 chats')).toBeVisible();
  await page.getByRole('grid').evaluate((grid) => grid.scrollTo(0, (grid.scrollHeight / 5000) * 2498));
  const row = sessionRow(page, 'chat 2500');
  await row.click();
  await row.getByRole('checkbox').click();
  const place = await row.boundingBox();
  expect(await page.getByRole('row').count()).toBeLessThan(40);

  // In one step, as OpenClaw saves it. A store that is read half written leaves the table for that moment.
  const rows = { ...home.rows(), ...chats('added', 30) };
  const replaceStore = () => renameSync(home.write('draft.json', JSON.stringify(rows, null, 2)), home.storePath());
  replaceStore();
  await expect(page.getByText('5,030 chats')).toBeVisible();
  await expect.poll(() => row.boundingBox()).toEqual(place);
  await expect(row.getByRole('checkbox')).toBeChecked();
  await expect(sidePane(page).getByRole('heading', { name: 'chat 2500' })).toBeVisible();

  home.write('agents/main/sessions/sessions.json', '{"agent');
  await expect(page.getByText('The sessions cannot be listed')).toBeVisible();
  replaceStore();
  await expect(page.getByText('5,030 chats')).toBeVisible();
  await expect(sidePane(page).getByRole('heading', { name: 'chat 2500' })).toBeVisible();
});

test('one person’s rows are told apart after a change of scope, and a long name hides no button', async ({
  launch,
  home,
}) => {
  const origin = { provider: 'sms', from: 'sms:+15550100' };
  const long = 'A very long name '.repeat(30).trim();
  home.writeRows({
    ...rowAt('agent:main:direct:+15550100', 'Ana', 3, { origin }),
    ...rowAt('agent:main:sms:default:direct:+15550100', 'Ana', 2, { origin }),
    ...rowAt('agent:main:sms:direct:+15550100', 'Ana', 1, { origin }),
    ...rowAt('agent:main:telegram:group:-7', long, 1, { sessionId: 'long' }),
  });
  const app = await launch({ home: home.dir, size: [960, 600] });
  const { page } = app;
  await expect(sessionRow(page, 'Ana')).toHaveText([
    /SMS · Direct.*in 1 h/,
    /Any channel · Direct.*Stranded/,
    /SMS \(default\) · Direct.*Stranded/,
  ]);
  await sessionRow(page, 'Ana').last().click();
  await app.screenshot('stranded');
  await sidePane(page).getByRole('button', { name: 'Go to Ana · SMS' }).click();
  await expect(page.getByRole('row', { selected: true })).toContainText('in 1 h');

  await sessionRow(page, long).click();
  await sidePane(page).getByRole('heading', { name: long }).hover();
  await expect(sidePane(page).getByRole('heading', { name: long }).getByText(long)).toHaveAttribute('title', long);
  for (const key of ['ControlOrMeta+r', 'ControlOrMeta+n', 'F2', 'Delete']) {
    await page.getByRole('grid').press(key);
    await expect(page.getByRole('dialog').getByRole('button', { name: 'Cancel' })).toBeInViewport({ ratio: 1 });
    await app.screenshot(`long-${key.slice(-2)}`);
    await page.keyboard.press('Escape');
  }
  await page.getByRole('grid').press('ControlOrMeta+r');
  await page.getByRole('dialog').getByRole('button', { name: 'Reset', exact: true }).click();
  const toast = page.getByRole('listitem').getByText(long);
  await toast.hover();
  await expect(toast).toHaveAttribute('title', new RegExp(long));
});

test('a broken config leaves sessions readable, and says why nothing can be done', async ({ launch, home }) => {
  const { page } = await launch({ home: home.dir });
  await expect(sessionNames(page)).toHaveText(CHATS);
  home.writeConfig('{ session: { reset: { atHour: 99 } } }');
  await expect(page.getByRole('alert')).toContainText('atHour');
  await expect(sessionNames(page)).toHaveText(CHATS);
  await expect(sessionRow(page, 'Maya')).not.toContainText(/in \d+ min/);
  await expect(page.getByRole('button', { name: /expired/ })).toBeHidden();
  await sidePane(page).getByRole('button', { name: 'Reset' }).hover();
  await expect(page.getByRole('tooltip')).toContainText('until the config is mended');
});

test('an unreadable store is never shown as an empty one', async ({ launch, home }) => {
  home.write('agents/main/sessions/sessions.json', '{"agent:main:main": {"sess');
  const { page } = await launch({ home: home.dir });
  await expect(page.getByRole('alert')).toContainText('Store unreadable');
  await expect(page.getByText('The sessions cannot be listed')).toBeVisible();
});
