import { expect } from './support';
import { showScreen, test } from './support/services';

test('commands are answered in Chinese in a Chinese window, and on Telegram once that is chosen', async ({
  launch,
  services: { home, telegram },
}) => {
  const app = await launch({ home: home.dir, language: 'zh' });
  const { page } = app;
  await app.call('serve.set', { on: true, port: 0 });
  telegram.post({ from: 11, text: '/status' });
  await expect.poll(() => telegram.sent[0]?.text).toMatch(/^Session: /);

  await page.getByRole('row').nth(1).click();
  await page.getByRole('textbox', { name: '消息' }).fill('/status ');
  await page.keyboard.press('Enter');
  await expect(page.getByText('压缩次数：0')).toBeVisible();

  await showScreen(app, '网关');
  await page.getByRole('radio', { name: '简体中文' }).click();
  await expect(page.getByRole('radio', { name: '简体中文' })).toBeChecked();
  await app.expectAccessible();
  telegram.post({ from: 11, text: '/status' });
  await expect.poll(() => telegram.sent[1]?.text).toMatch(/^会话：/);
});
