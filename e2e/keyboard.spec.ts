import type { Page } from '@playwright/test';
import { expect } from './support';
import { MAYA, sessionNames, sessionRow, sidePane, test } from './support/lived-in-home';

async function fromPalette(page: Page, typed: string): Promise<void> {
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').fill(typed);
  await page.keyboard.press('Enter');
}

test('the table has the focus from the start, and keeps it and a cursor through every action', async ({
  launch,
  home,
}) => {
  const { page } = await launch({ home: home.dir, size: [960, 600] });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const grid = page.getByRole('grid');
  const dialog = page.getByRole('dialog');
  const open = sidePane(page).getByRole('heading', { level: 2 }).first();
  const selected = page.getByRole('row', { selected: true }).locator('bdi');
  await expect(grid).toBeFocused();

  await press('ArrowDown', 'ArrowDown', 'Shift+ArrowUp', 'Shift+ArrowUp');
  await expect(selected).toHaveText(['Book club', 'Main session', 'Maya']);
  await press('Shift+ArrowDown');
  await expect(selected).toHaveText(['Main session', 'Maya']);
  await press('Shift+ArrowDown', 'Shift+ArrowDown');
  await expect(selected).toHaveText(['Maya', 'Tomás']);
  await press('Escape', 'ArrowUp');

  for (const _ of ['first', 'second']) {
    const before = home.rows()[MAYA]?.sessionId;
    await press('ControlOrMeta+r');
    await dialog.getByRole('button', { name: 'Reset', exact: true }).press('Enter');
    await expect.poll(() => home.rows()[MAYA]?.sessionId).not.toBe(before);
    // An action on a row that the window has not caught up with is refused.
    await expect(sessionRow(page, 'Maya')).toContainText('Empty');
    await expect(grid).toBeFocused();
  }
  const undo = page.getByRole('button', { name: 'Undo' });
  await expect(undo).toHaveCount(1);
  await undo.press('Enter');
  await expect(page.getByText('earlier conversation back')).toBeVisible();
  await expect(grid).toBeFocused();

  await fromPalette(page, 'rename');
  await dialog.getByRole('textbox').fill('Maya Okafor');
  await page.mouse.click(20, 580);
  await dialog.getByRole('textbox').press('Enter');
  await expect(open).toHaveText('Maya Okafor');
  await press('ControlOrMeta+r');
  await dialog.getByRole('button', { name: 'Reset', exact: true }).press('Enter');
  await expect(undo).toBeVisible();
  await fromPalette(page, 'pin:');
  await expect(sessionNames(page).first()).toHaveText('Maya Okafor');

  await expect(undo).toBeVisible();
  await fromPalette(page, 'delete');
  await dialog.getByRole('button', { name: /^Delete/ }).press('Enter');
  await expect(sessionRow(page, 'Maya Okafor')).toBeHidden();
  await expect(open).toHaveText('Book club');
  await expect(grid).toBeFocused();
  await expect(undo).toBeHidden();

  await press('Space');
  await page.getByRole('button', { name: 'Delete…' }).press('Enter');
  await dialog.getByRole('button', { name: /^Delete/ }).press('Enter');
  await expect(open).toHaveText('Main session');
  await expect(grid).toBeFocused();

  await press('ControlOrMeta+6');
  await page.getByRole('radio').first().press('Space');
  await page.getByRole('button', { name: 'Discard' }).press('Enter');
  await expect(page.getByRole('button', { name: 'Discard' })).toBeHidden();
  await expect(page.locator('main :focus')).toHaveCount(1);
});

test('a shortcut never acts on a row that the filter hides', async ({ launch, home }) => {
  const app = await launch({ home: home.dir });
  const { page } = app;
  await sessionRow(page, 'Maya').click();
  const filter = page.getByRole('searchbox', { name: 'Filter' });
  await filter.fill('tom');
  await expect(sidePane(page).getByRole('heading', { name: 'Tomás' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+r');
  await expect(page.getByRole('dialog').getByRole('heading')).toContainText('Tomás');
  await page.keyboard.press('Escape');

  await filter.fill('nobody');
  await expect(sidePane(page)).toBeHidden();
  await page.keyboard.press('ControlOrMeta+r');
  await expect(page.getByRole('listitem').filter({ hasText: /Choose a session/ })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();

  await filter.fill('');
  await sessionRow(page, 'Maya').click();
  await page.keyboard.press('ControlOrMeta+2');
  await app.call('sessions.delete', { sessions: [{ key: MAYA }] });
  await expect(page.getByRole('region', { name: 'Schedule' })).not.toContainText('Maya');
  await page.keyboard.press('ControlOrMeta+1');
  await expect(page.getByRole('row', { selected: true })).toContainText('Tomás');
});
