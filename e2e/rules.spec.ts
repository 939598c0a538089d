import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { directRow } from '../electron/testing/direct-chats';
import { TempHome, transcriptText } from '../electron/testing/temp-home';
import { MINUTE_MS } from '../shared/time/units';
import { expect, test } from './support';

const CONFIG = `// The family's agent
{
  hooks: { token: '\${HOOK_TOKEN}' },
  bindings: [{ agentId: 'work', match: { channel: 'discord', guildId: '500' } }],
  session: {
    dmScope: 'per-channel-peer', // nobody shares
    reset: { mode: 'idle', idleMinutes: 600 },
    identityLinks: { maya: ['telegram:1', 'discord:2'] },
  },
}
`;
const PEOPLE = { Maya: 'telegram:1', 'Maya K': 'discord:2', Tomás: 'telegram:3' };
const GROUPS = { 'Book club': ['-10', 90], 'Clay studio': ['-20', 5] } as const;

let files: TempHome;
const configText = () => readFileSync(join(files.dir, 'openclaw.json'), 'utf8');

test.beforeEach(() => {
  const ago = (minutes: number) => Date.now() - minutes * MINUTE_MS;
  const named = (label: keyof typeof PEOPLE) => {
    const row = directRow(PEOPLE[label], ago(10));
    return { ...row, origin: { ...row.origin, label } };
  };
  const groups = Object.entries(GROUPS).map(([subject, [id, quiet]]) => [
    `agent:main:telegram:group:${id}`,
    {
      sessionId: `group${id}`,
      subject,
      sessionStartedAt: ago(100),
      lastInteractionAt: ago(quiet),
      updatedAt: ago(quiet),
    },
  ]);
  const rows = {
    'agent:main:telegram:direct:maya': named('Maya'),
    'agent:main:discord:direct:maya': named('Maya K'),
    'agent:main:telegram:direct:3': named('Tomás'),
    ...Object.fromEntries(groups),
  };
  files = new TempHome({ config: CONFIG, rows, files: { '.env': 'HOOK_TOKEN=hush-hush' } });
  for (const { sessionId = '', sessionStartedAt = 0 } of Object.values(files.rows())) {
    files.writeTranscript(`${sessionId}.jsonl`, transcriptText(sessionId, sessionStartedAt, ['Hello', 'Hi']));
  }
});
test.afterEach(() => files.remove());

async function openRules(page: Page) {
  await page.getByRole('navigation').getByRole('button', { name: 'Rules' }).click();
  const dialog = page.getByRole('dialog');
  return {
    dialog,
    idleMinutes: page.getByRole('group', { name: 'All chats' }).getByLabel('Idle minutes'),
    scope: (name: string) => page.getByRole('radio', { name: `(${name})` }),
    effect: (name: string) => page.getByRole('region', { name }).getByRole('listitem'),
    review: page.getByRole('button', { name: 'Review and save' }),
    save: () => dialog.getByRole('button', { name: 'Save', exact: true }).click(),
  };
}

test('after a change of scope and idle time, real messages do exactly what the preview said', async ({ launch }) => {
  const app = await launch({ home: files.dir, size: [1440, 900], env: { TIDEWATCH_TOKEN: 'journey-token' } });
  const { dialog, idleMinutes, scope, effect, review, save } = await openRules(app.page);
  await scope('per-peer').click();
  await idleMinutes.fill('30');

  await expect(effect('Would expire at once')).toHaveText([/Book club/]);
  await expect(effect('Next reset moves')).toHaveText([/Clay studio/]);
  await expect(effect('Would share a context')).toHaveText([/Maya.*Maya K.*One person.*agent:main:direct:maya/]);
  await expect(effect('History left behind')).toHaveCount(3);
  const promised = new Map<string, string[]>();
  for (const item of await effect('History left behind').all()) {
    const id = /\((.+)\)/.exec((await item.locator('[title]').getAttribute('title')) ?? '')?.[1] ?? '';
    promised.set(id, await item.getByText(/^agent:/).allTextContents());
  }
  const preview = await app.call('rules.preview', {
    edits: [{ path: ['session', 'reset', 'idleMinutes'], value: 30 }],
  });
  await app.expectAccessible();

  await review.click();
  await expect(dialog.getByRole('insertion')).toHaveCount(2);
  await app.expectAccessible();
  await save();
  await expect(dialog).toBeHidden();
  expect(configText()).toBe(CONFIG.replace('per-channel-peer', 'per-peer').replace('600', '30'));
  const [clay] = (await app.call('sessions.list', {})).filter(({ name }) => name === 'Clay studio');
  expect(clay.reset).toEqual(preview.move.items.find(({ name }) => name === 'Clay studio')?.after);

  const before = files.rows();
  const serving = await app.call('serve.set', { on: true, port: 0 });
  const send = async (from: string, chatType: string) => {
    const [channel, peerId] = from.split(':');
    const response = await fetch(`http://127.0.0.1:${serving?.port}/v1/messages`, {
      method: 'POST',
      headers: { authorization: 'Bearer journey-token', 'content-type': 'application/json' },
      body: JSON.stringify({ channel, chatType, peerId, senderId: peerId, text: 'Still there?' }),
    });
    return response.json();
  };

  const sessionIds = [];
  for (const from of Object.values(PEOPLE)) {
    const [oldKey, newKey] = promised.get(from) ?? [];
    const { sessionKey, sessionId } = await send(from, 'direct');
    expect(sessionKey).toBe(newKey);
    expect(sessionId).not.toBe(before[oldKey].sessionId);
    expect(files.rows()[oldKey]).toEqual(before[oldKey]);
    sessionIds.push(sessionId);
  }
  expect(sessionIds.map((id) => id === sessionIds[0])).toEqual([true, true, false]);
  expect(await send('telegram:-10', 'group')).toMatchObject({ reset: 'idle' });
  expect(await send('telegram:-20', 'group')).toMatchObject({ reset: null, sessionId: 'group-20' });
});

test('going back to one shared session warns, and then offers to retire the stranded ones', async ({ launch }) => {
  const { page } = await launch({ home: files.dir, size: [960, 600] });
  const { scope, effect, review, save } = await openRules(page);
  await scope('main').click();
  await expect(effect('Would share a context')).toContainText('2 different people');
  await expect(effect('Two sessions would reply to one chat')).toHaveCount(3);
  await review.click();
  await save();
  await page.getByRole('button', { name: 'Preview the cleanup' }).click();
  await expect(page.getByRole('region', { name: 'What goes' })).toContainText('Tomás');
  expect(Object.keys(files.rows())).toHaveLength(5);
});

test('the route tester asks for what a channel with its own scope goes by', async ({ launch }) => {
  files.writeConfig({ channels: { feishu: { groupSessionScope: 'group_topic_sender' } } });
  const { page } = await launch({ home: files.dir, size: [960, 600] });
  const { dialog } = await openRules(page);
  await page.getByRole('button', { name: 'Test a route' }).click();
  await dialog.getByLabel('Channel').fill('feishu');
  await dialog.getByRole('combobox', { name: 'Kind of chat' }).click();
  await page.getByRole('option', { name: 'Group' }).click();
  await dialog.getByLabel('Group or room id').fill('oc_1');
  await dialog.getByLabel('Thread or topic').fill('omt_1');
  await expect(dialog.getByRole('status')).toContainText('No sender was given');
  await dialog.getByLabel('Sender id').fill('ou_1');
  await expect(dialog.getByRole('status')).toContainText('agent:main:feishu:group:oc_1:topic:omt_1:sender:ou_1');
});

test('links a peer, adds a rule and sets a limit by keyboard, and refuses a file that changed meanwhile', async ({
  launch,
}) => {
  const app = await launch({ home: files.dir, size: [960, 600], theme: 'dark' });
  const { page } = app;
  const { dialog, idleMinutes, effect, review, save } = await openRules(page);

  await idleMinutes.fill('soon');
  await expect(page.getByText('A whole number from 1')).toBeVisible();
  await expect(review).toBeDisabled();
  await idleMinutes.fill(' ６００');

  await page.getByRole('button', { name: 'Link a person' }).press('Enter');
  await dialog.getByLabel('Name').fill('alice');
  await dialog.getByRole('checkbox', { name: /Tomás/ }).press('Space');
  await app.expectAccessible();
  await dialog.getByLabel('Name').press('Enter');
  await expect(effect('History left behind')).toHaveText([/telegram:direct:3.*telegram:direct:alice.*stays behind/]);

  await page.getByRole('button', { name: 'Add a rule' }).press('Enter');
  await page.getByRole('menuitem', { name: 'Groups' }).press('Enter');
  const groups = page.getByRole('group', { name: 'Groups' });
  await groups.getByLabel('Idle minutes').fill('45');
  await groups.getByRole('combobox', { name: 'Reset' }).press('Enter');
  await expect(page.getByRole('option')).toHaveText(['Every day', 'When idle']);
  await page.keyboard.press('Escape');
  await page.getByLabel('Most sessions').fill('4');
  await expect(effect('Newly due for cleanup')).toHaveCount(1);

  await review.press('Enter');
  await expect(dialog.getByRole('insertion').first()).toBeVisible();
  const theirs = CONFIG.replace("family's", "household's");
  files.writeConfig(theirs);
  await save();
  await expect(dialog.getByRole('alert')).toContainText('changed on disk');
  expect(configText()).toBe(theirs);

  await save();
  await expect(dialog).toBeHidden();
  expect(configText()).toContain("household's");
  expect((await app.call('rules.read', {})).session).toMatchObject({
    reset: { idleMinutes: 600 },
    identityLinks: { alice: ['telegram:3'] },
    resetByType: { group: { mode: 'idle', idleMinutes: 45 } },
    maintenance: { maxEntries: 4 },
  });
});

test('the route tester gives the agent, the session and the reset rule, each with its reason', async ({ launch }) => {
  const before = files.snapshot();
  const app = await launch({ home: files.dir });
  const { dialog } = await openRules(app.page);
  await app.page.getByRole('button', { name: 'Test a route' }).click();
  await dialog.getByLabel('Channel').fill('Discord');
  await dialog.getByLabel('Sender id').fill('2');
  await expect(dialog.getByRole('definition')).toHaveText([
    /No binding matches/,
    /agent:main:discord:direct:maya.*names this id "maya"/,
    /from session\.reset/,
    /continues the conversation of Maya K/,
  ]);
  await app.expectAccessible();
  await dialog.getByLabel('Sender id').fill('77');
  await expect(dialog).toContainText('It starts a new session.');
  await dialog.getByLabel('Server id').fill('500');
  await expect(dialog).toContainText('bindings[0] sends it to the agent "work"');

  await app.page.keyboard.press('Escape');
  await app.page.getByText('One for everyone').click();
  await app.page.getByRole('button', { name: 'Test a route' }).click();
  await expect(dialog).toContainText('agent:main:main');
  await dialog.getByText('As saved').click();
  await expect(dialog).toContainText('Under dmScope "per-channel-peer"');
  expect(files.snapshot()).toEqual(before);
});
