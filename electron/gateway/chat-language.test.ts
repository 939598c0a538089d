import { expect, it } from 'vitest';
import { startDiscordServer } from '../testing/discord-server';
import { backendOn } from '../testing/open-home';
import { serveChats, troublesOf, waitFor } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';
import { started } from '../testing/started';

const IN_CHINESE = { 'tidewatch/chat.json': '{"version":1,"language":"zh"}' };
const COMMANDS = ['/status', '/context list', '/help', '/start', '/stop', '/compact', '/dock-sms', '/new'];
/** Commands, keys and ids are the same in every language, and none of them is two words. */
const ENGLISH = /[A-Za-z]{2,}[:,]? (?!\d)[a-z]{2,}\b/;

it('answers on a channel in the language that is set, and rewords the menu at once', async () => {
  const { telegram, backend } = await serveChats();
  const answerTo = async (text) => {
    const before = telegram.sent.length;
    telegram.post({ from: 111, text });
    await waitFor(() => telegram.sent.length).toBe(before + 1);
    return telegram.sent.at(-1)?.text;
  };
  expect(await answerTo('/new')).toBe('New session started.');
  await backend.call('chat.setLanguage', { language: 'zh' });
  await waitFor(() => telegram.menus.any?.[1]?.description).toBe('开始新对话');
  for (const command of COMMANDS) {
    const answer = await answerTo(command);
    expect(answer).toMatch(/\p{Script=Han}/u);
    expect(answer?.replace('/context list', '')).not.toMatch(ENGLISH);
  }
});

it('holds for a gateway that starts later, in its notices and in the turn that opens a session', async () => {
  const { send, model } = await serveHome({ files: IN_CHINESE });
  await send('/reset soft');
  expect(model.requests.at(-1)?.messages.at(-1).text).toContain('问候用户');
  const withoutModel = await serveHome({ files: IN_CHINESE, config: { agents: {}, models: {} } });
  expect((await withoutModel.send('hello')).reply?.text).toBe('消息已保存，但尚未设置用于回复的模型。');
});

it("answers the window in the window's language, also through the Tidewatch that serves the home", async () => {
  const { files, send } = await serveHome();
  const window = await backendOn(files);
  expect((await window.call('home.state', {})).mode).toBe('served');
  const status = async (language) => (await window.call('chat.send', { key: 'main', text: '/status', language })).reply;
  expect((await status('zh'))?.text).toContain('开关：思考 默认');
  expect((await send('/status')).reply?.text).toContain('Toggles: thinking default');

  await window.call('chat.setLanguage', { language: 'zh' });
  expect(await window.call('chat.language', {})).toEqual({ language: 'zh' });
  expect((await send('/new')).reply?.text).toBe('已开始新会话。');
  expect((await status(undefined))?.text).toMatch(/^Session: /);
});

it('answers in English while the setting is damaged, says so once, and leaves the file alone', async () => {
  const { files, backend, send } = await serveHome();
  const troubles = troublesOf(backend);
  files.write('tidewatch/chat.json', '{"language":"klingon"}');
  for (const _ of [1, 2]) expect((await send('/new')).reply?.text).toBe('New session started.');
  expect(troubles).toEqual([expect.stringContaining('chat.json is damaged')]);
  await expect(backend.call('chat.setLanguage', { language: 'zh' })).rejects.toThrow('chat.json is damaged');
});

it("rewords its own commands on Discord, and not OpenClaw's", async () => {
  const discord = await started(startDiscordServer());
  discord.commands.push({ name: 'new', description: 'Not ours' });
  const { backend } = await serveHome({
    config: { channels: { discord: { token: discord.token } } },
    files: { 'tidewatch/channels.json': JSON.stringify({ discordApiRoot: discord.apiRoot }) },
  });
  await waitFor(() => discord.commands.at(-1)?.description).toBe('List these commands');
  await backend.call('chat.setLanguage', { language: 'zh' });
  await waitFor(() => discord.commands.at(-1)?.description).toBe('列出这些命令');
  expect(discord.commands.slice(0, 2).map(({ description }) => description)).toEqual(['Not ours', '开始新对话']);
});
