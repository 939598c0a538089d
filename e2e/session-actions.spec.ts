import { expect } from './support';
import { MAYA, sessionNames, sessionRow, sidePane, test } from './support/lived-in-home';

test('Reset archives the conversation, and Undo brings it back', async ({ launch, home }) => {
  const { page } = await launch({ home: home.dir });
  await sessionRow(page, 'Maya').click();
  await expect(sidePane(page)).toContainText('blue kayak');
  await sidePane(page).getByRole('button', { name: 'Reset' }).click();
  await expect(page.getByRole('dialog')).toContainText('forgets this conversation (115K tokens)');
  await page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click();

  await expect(sessionRow(page, 'Maya')).toContainText('Empty');
  await expect(sidePane(page)).not.toContainText('blue kayak');
  expect(home.rows()[MAYA]?.sessionId).not.toBe('maya');
  expect(home.fileNames().filter((name) => name.startsWith('maya'))).toEqual([
    expect.stringMatching(/^maya\.jsonl\.reset\./),
  ]);

  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(sidePane(page)).toContainText('blue kayak');
  expect(home.rows()[MAYA]?.sessionId).toBe('maya');
});

test('New starts a conversation on the chosen model, and lists the earlier one', async ({ launch, home }) => {
  const { page } = await launch({ home: home.dir });
  await sessionRow(page, 'Maya').click();
  await expect(sidePane(page)).toContainText('blue kayak');
  await sidePane(page).getByRole('button', { name: 'New' }).click();
  await page.getByRole('combobox', { name: 'Model' }).click();
  await page.getByRole('option', { name: /Mock Mini/ }).click();
  await page.getByRole('button', { name: 'Start new conversation' }).click();

  await expect(sidePane(page)).toContainText('mock/mini');
  expect(home.rows()[MAYA]).toMatchObject({ providerOverride: 'mock', modelOverride: 'mini', label: 'Maya' });
  await page.getByRole('tab', { name: 'Lifecycle' }).click();
  await expect(page.getByRole('region', { name: 'Earlier conversations' })).toContainText('Remember the blue kayak');
});

test('a dialog does not reset a conversation that began after it was opened', async ({ launch, home }) => {
  const app = await launch({ home: home.dir });
  await sessionRow(app.page, 'Maya').click();
  await app.page.keyboard.press('ControlOrMeta+r');
  await expect(app.page.getByRole('dialog')).toContainText('Maya');
  const { sessionId } = await app.call('sessions.reset', { key: MAYA });
  await app.page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click();
  await expect(app.page.getByRole('alert')).toContainText('Nothing was changed');
  expect(home.rows()[MAYA]?.sessionId).toBe(sessionId);
});

test('Dock moves the replies and back, in the same session; a group says why it cannot', async ({ launch, home }) => {
  const { page } = await launch({ home: home.dir });
  const dock = sidePane(page).getByRole('button', { name: 'Dock' });
  await expect(dock).toHaveAccessibleDescription('Only direct chats can be docked.');
  await expect(dock).toBeDisabled();

  await sessionRow(page, 'Maya').click();
  await dock.click();
  await expect(page.getByRole('dialog')).toContainText('goes to a separate session');
  await page.getByRole('button', { name: 'Dock to Discord' }).click();
  await expect(sessionRow(page, 'Maya')).toContainText('DiscordDocked');
  expect(home.rows()[MAYA]).toMatchObject({
    sessionId: 'maya',
    route: { channel: 'discord', target: { to: 'user:999' } },
    deliveryContext: { channel: 'discord', to: 'user:999' },
    lastChannel: 'discord',
    lastTo: 'user:999',
  });

  await dock.click();
  await page.getByRole('button', { name: 'Dock to Telegram' }).click();
  await expect(sessionRow(page, 'Maya')).not.toContainText('Docked');
  expect(home.rows()[MAYA]).toMatchObject({ sessionId: 'maya', lastChannel: 'telegram', lastTo: 'telegram:111' });
});

test('an action on many touches only the rows shown, and spares the main session', async ({ launch, home }) => {
  const { page } = await launch({ home: home.dir });
  await sessionRow(page, 'Tomás').hover();
  await sessionRow(page, 'Tomás').getByRole('checkbox').click();
  await page.getByRole('button', { name: 'Pin', exact: true }).click();
  await expect(sessionNames(page).first()).toHaveText('Tomás');

  await page.getByRole('checkbox', { name: 'Select all shown' }).click();
  await expect(page.getByText('4 selected')).toBeVisible();
  await page.getByRole('searchbox', { name: 'Filter' }).fill('maya');
  await expect(sessionNames(page)).toHaveText(['Maya']);
  await page.getByRole('button', { name: 'Delete…' }).click();
  await page.getByRole('dialog', { name: 'Delete 1 session?' }).getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('Deleted 1 session')).toBeVisible();
  expect(home.fileNames()).toContainEqual(expect.stringMatching(/^maya\.jsonl\.deleted\./));

  await page.getByRole('button', { name: 'Clear the filter' }).click();
  await page.getByRole('button', { name: 'Delete…' }).click();
  await page.getByRole('dialog', { name: 'Delete 2 sessions?' }).getByRole('button', { name: 'Delete' }).click();
  await expect(sessionNames(page)).toHaveText(['Main session']);
  expect(Object.keys(home.rows()).sort()).toEqual([
    'agent:main:cron:digest',
    'agent:main:hook:deploys',
    'agent:main:main',
  ]);
});

test('the keyboard alone finds, renames, selects and resets a session', async ({ launch, home }) => {
  const { page } = await launch({ home: home.dir });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await expect(sessionNames(page)).toHaveCount(4);
  await press('ControlOrMeta+k');
  await page.keyboard.type('digest');
  await press('Enter');
  await expect(sidePane(page).getByRole('heading', { name: 'Digest' })).toBeVisible();
  await expect(page.getByRole('grid')).toBeFocused();

  await press('ArrowLeft', 'ArrowUp', 'ArrowUp', 'F2');
  await expect(page.getByRole('textbox', { name: 'Name' })).toBeFocused();
  await press('ControlOrMeta+a');
  await page.keyboard.type('<b>玛雅</b>');
  await press('Enter');
  await expect(sessionRow(page, '<b>玛雅</b>')).toBeVisible();
  expect(home.rows()[MAYA]?.label).toBe('<b>玛雅</b>');
  await expect(page.getByRole('grid')).toBeFocused();

  await press('Shift+ArrowDown');
  await expect(page.getByText('2 selected')).toBeVisible();
  await press('Escape', 'Home', 'ControlOrMeta+r');
  await expect(page.getByRole('dialog')).toContainText('玛雅');
  await press('Tab', 'Enter');
  await expect.poll(() => home.rows()[MAYA]?.sessionId).not.toBe('maya');
  await expect(page.getByRole('dialog')).toBeHidden();

  await press('ControlOrMeta+2');
  await expect(page.getByRole('heading', { name: 'Schedule' })).toBeVisible();
});

test("a row's menu acts on that row, or on all that are ticked", async ({ launch, home }) => {
  const app = await launch({ home: home.dir });
  const { page } = app;
  await sessionRow(page, 'Maya').click({ button: 'right' });
  await app.expectAccessible();
  await page.getByRole('menuitem', { name: 'Copy the key' }).click();
  await expect.poll(() => app.clipboard()).toBe(MAYA);

  await page.keyboard.press('Shift+F10');
  await page.getByRole('menuitem', { name: 'Rename…' }).click();
  await expect(page.getByRole('textbox', { name: 'Name' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('grid')).toBeFocused();

  await sessionRow(page, 'Tomás').click({ modifiers: ['Shift'] });
  await sessionRow(page, 'Tomás').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Pin' }).click();
  await expect(sessionNames(page)).toHaveText(['Maya', 'Tomás', 'Book club', 'Main session']);
});

test('a store outside the home is written only once its path is confirmed', async ({ launch, home, homeWith }) => {
  const copy = homeWith();
  copy.writeConfig({ session: { store: home.storePath() } });
  const { page } = await launch({ home: copy.dir });
  await sessionRow(page, 'Maya').click();
  const reset = async () => {
    await page.keyboard.press('ControlOrMeta+r');
    await page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click({ force: true });
  };
  await expect(sidePane(page).getByRole('button', { name: 'Reset' })).toBeDisabled();
  await reset();
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Reset' })).toBeDisabled();
  await page.getByRole('button', { name: 'Cancel' }).click();
  expect(home.rows()[MAYA]?.sessionId).toBe('maya');

  await page.getByRole('button', { name: 'Confirm this path…' }).click();
  await page.getByRole('button', { name: 'Allow writing' }).click();
  await expect(page.getByText('lies outside this home')).toHaveCount(0);
  await reset();
  await expect.poll(() => home.rows()[MAYA]?.sessionId).not.toBe('maya');
});
