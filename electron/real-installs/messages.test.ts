import { readFileSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { HOUR_MS } from '../../shared/time/units';
import { itemTitle } from '../../shared/transcript/titles';
import { say } from '../../shared/words';
import { exportConversation } from '../archive/export';
import { glanceAt } from '../sources/json/glance';
import { directRow } from '../testing/direct-chats';
import { NOON, openHome } from '../testing/open-home';
import { serveHome } from '../testing/served-home';

const MAIN = 'agent:main:main';
const LIVE = 'agents/main/sessions/live.jsonl';
const SHARED = 'session.dm.shared_context';
const HEARTBEAT = 'Read HEARTBEAT.md if it exists. Otherwise reply HEARTBEAT_OK.';

const block = (label, fields) => `${label} (untrusted metadata):\n\`\`\`json\n${JSON.stringify(fields)}\n\`\`\`\n\n`;
const info = (id, name, more = {}) => block('Conversation info', { sender_id: id, sender: name, ...more });
const NOOR = info('111', 'Noor') + block('Sender', { label: 'Noor (111)', id: '111', name: 'Noor' });
const user = (content, more = {}) => ({ message: { role: 'user', content, ...more } });
const agent = (content) => ({ message: { role: 'assistant', content } });

/** Each line hangs from the one before, unless it says otherwise. Those at `deleted` are then taken out. */
function transcript(lines, { deleted = [], header = {}, atMs = NOON } = {}) {
  const timestamp = new Date(atMs).toISOString();
  const entries = lines
    .map((line, at) => ({ type: 'message', id: `e${at}`, parentId: at ? `e${at - 1}` : null, timestamp, ...line }))
    .filter((_, at) => !deleted.includes(at));
  return [{ type: 'session', version: 3, id: 'live', timestamp, ...header }, ...entries]
    .map((entry) => `${JSON.stringify(entry)}\n`)
    .join('');
}

const layoutOf = (text, config = {}, row = {}) => ({
  config,
  rows: { [MAIN]: { updatedAt: NOON, sessionStartedAt: NOON, ...row, sessionId: 'live' } },
  files: { [LIVE]: text },
});

async function homeWith(...layout) {
  const { backend, files, clock } = await openHome(layoutOf(...layout));
  const conversation = { key: MAIN };
  const page = (more = {}) => backend.call('transcript.page', { conversation, ...more });
  return {
    ...{ backend, files, page },
    items: async () => (await page()).items,
    hits: async (text) => (await backend.call('search.run', { text })).hits,
    findings: async (checkId) =>
      (await backend.call('health.audit', {})).findings
        .filter((finding) => finding.checkId.startsWith(checkId))
        .map(({ evidence }) => evidence.map((line) => say(line))),
    exported: async () => {
      const path = files.write('out.md', '');
      const rest = { title: 'Chat', language: 'en', zone: clock.zone, signal: new AbortController().signal };
      await exportConversation(backend, { conversation, path, onProgress: () => {}, ...rest });
      return readFileSync(path, 'utf8');
    },
  };
}

describe('senders that OpenClaw recorded', () => {
  const two = transcript([user(`${NOOR}Hi`), user(`${info('222', 'Omar')}Hi`)]);
  const allowed = { channels: { telegram: { dmPolicy: 'allowlist', allowFrom: ['111', '222'] } } };
  const recorded = (senderId, senderName) =>
    user('Hi', { __openclaw: { senderId, senderName, transport: { channel: 'telegram' } } });

  it.each([
    ['with no channel', [two], ['Noor (111)', 'Omar (222)']],
    ['whom the config lets in', [two, allowed], ['Noor (111)', 'Omar (222)']],
    ['of whom the row knows one', [two, {}, directRow('telegram:222', NOON)], ['Noor (111)', 'Omar (telegram:222)']],
    [
      'beside the text',
      [transcript([recorded('111', 'Noor'), recorded('222', 'Omar')])],
      ['Noor (telegram:111)', 'Omar (telegram:222)'],
    ],
  ])('show that two people %s share a context', async (_, layout, people) => {
    expect(await (await homeWith(...layout)).findings(SHARED)).toEqual([people]);
  });

  it.each([
    ['linked ids', [two, { session: { identityLinks: { noor: ['telegram:111', 'discord:222'] } } }]],
    ['a header and the row', [transcript([user(`${NOOR}Hi`)]), {}, directRow('telegram:111', NOON)]],
    ['a person and the operator', [transcript([user(`${NOOR}Hi`), user(`${block('Sender', { id: 'cli' })}Hi`)])]],
  ])('do not count %s as two', async (_, layout) => {
    expect(await (await homeWith(...layout)).findings(SHARED)).toEqual([]);
  });
});

describe('a header', () => {
  const text = transcript([user(`${NOOR}water the ferns`), agent('Done')]);

  it('is folded in the pane and the export', async () => {
    const { items, exported } = await homeWith(text);
    const parts = [{ text: 'water the ferns' }];
    expect((await items())[0]).toMatchObject({ speaker: 'person', sender: 'Noor', parts, header: NOOR.trim() });
    expect(await exported()).toMatch(/## Noor · .*\n\n> water the ferns\n\n<details>.*\n\n````\nConversation info/);
  });

  it('is never the opening or a snippet', async () => {
    const { backend, files, hits } = await homeWith(text);
    expect(await hits('ferns')).toMatchObject([{ snippet: 'water the ferns', sender: 'Noor' }]);
    expect(await hits('untrusted')).toEqual([]);
    expect(glanceAt(files.writeTranscript('old.jsonl', text))).toMatchObject({ openedBy: 'Noor' });
    expect((await backend.call('archive.list', {})).conversations).toMatchObject([{ opening: 'water the ferns' }]);
  });

  it('reaches the model, and is only text when someone types it to our gateway', async () => {
    const { send, model, backend } = await serveHome(layoutOf(text));
    const typed = `${info('222', 'Omar')}Hi`;
    await send(typed, { senderName: 'Ines' });
    expect(model.requests[0].messages.map((each) => each.text)).toEqual([`${NOOR}water the ferns`, 'Done', typed]);
    const { items } = await backend.call('transcript.page', { conversation: { key: MAIN } });
    expect(items[2]).toMatchObject({ sender: 'Ines', parts: [{ text: typed }] });
  });
});

describe('turns that no person took', () => {
  const machines = [
    user(HEARTBEAT),
    user(`System: [2026-06-10 11:59:00 UTC] The build ended\n\n${HEARTBEAT}`),
    user('[cron:brief Morning] Write it'),
    user('Task: Mail | Job ID: 1 | Received: today'),
    user('How far are you?', { provenance: { kind: 'inter_session' } }),
    user('[Wed 2026-06-10 12:00 UTC] [Subagent Context] Compare them'),
  ];

  it('are titled by their source', async () => {
    const titles = ['Heartbeat', 'Heartbeat', 'Cron job', 'Webhook', 'Another session', 'Sub-agent'];
    const { items, exported, hits } = await homeWith(transcript(machines));
    expect((await items()).map((item) => say(itemTitle(item)))).toEqual(titles);
    expect((await exported()).match(/(?<=^## ).*(?= ·)/gm)).toEqual(titles);
    expect(await hits('build ended')).toHaveLength(1);
  });

  it('are not listed as chats', async () => {
    const { backend, files } = await homeWith('');
    for (const [at, line] of machines.entries()) files.writeTranscript(`${at}.jsonl`, transcript([line, agent('OK')]));
    const { conversations } = await backend.call('archive.list', {});
    expect(conversations.map(({ automated }) => automated)).toEqual(machines.map(() => true));
  });

  it.each([
    ['nothing else', transcript([user(HEARTBEAT)]), false],
    ['a summary', transcript([{ type: 'compaction', summary: 'Noor gave the code' }, user(HEARTBEAT)]), true],
    ['a torn line', transcript([user('The code'), user(HEARTBEAT)]).replace('The code"', 'The'), true],
  ])('leave it open whether a person spoke, by what is beside them: %s', async (_, text, byPerson) => {
    const { backend, files } = await homeWith('');
    const longAgo = new Date(NOON - 2400 * HOUR_MS);
    utimesSync(files.writeTranscript('stray.jsonl', text), longAgo, longAgo);
    const { plans } = await backend.call('cleanup.preview', { detailed: true });
    expect(plans[0].items).toMatchObject([{ opening: { byPerson } }]);
  });

  it.each([
    [machines, 0],
    [[user('Hi')], 1],
  ])('raise no doubt about isolation, as a person does (%#)', async (lines, findings) => {
    const old = directRow('telegram:111', NOON - 100 * HOUR_MS);
    const home = await homeWith(transcript(lines), { session: { dmScope: 'per-channel-peer' } }, old);
    expect(await home.findings('session.dm.isolation')).toHaveLength(findings);
  });
});

it('shows and finds tool blocks under other names', async () => {
  const { items, hits } = await homeWith(
    transcript([
      agent([{ type: 'tool_use', name: 'read', input: { path: 'ferns.md' } }]),
      { message: { role: 'toolResult', toolName: 'read', content: [{ type: 'toolResult', text: 'ferns: weekly' }] } },
      user([{ type: 'tool_result', content: [{ type: 'text', text: 'ferns: shade' }] }]),
    ]),
  );
  expect(await items()).toMatchObject([
    { parts: [{ kind: 'tool-call', name: 'read', text: '{\n  "path": "ferns.md"\n}' }] },
    { speaker: 'tool', parts: [{ kind: 'tool-result', name: 'read', text: 'ferns: weekly' }] },
    { speaker: 'tool', parts: [{ kind: 'tool-result', text: 'ferns: shade' }] },
  ]);
  expect([(await hits('ferns')).length, (await hits('"path": "ferns')).length]).toEqual([3, 1]);
});

describe('a transcript that was edited by hand', () => {
  const chat = ['a', 'b', 'c', 'd', 'e', 'f'].map((text, at) => (at % 2 ? agent(text) : user(text)));
  const odd = chat.with(2, { message: { role: 'usr', content: 'c' } });
  const summary = { type: 'compaction', summary: 'So far', firstKeptEntryId: 'e2' };

  it.each([
    ['a deleted line', transcript(chat, { deleted: [2] }), 'a b d e f new'],
    ['two', transcript(chat, { deleted: [1, 4] }), 'a c d f new'],
    ['an unknown role', transcript(odd), 'a b d e f new'],
    ['the first that a summary kept', transcript([...chat, summary], { deleted: [2] }), 'd e f new'],
  ])('gives the model all but %s', async (_, text, heard) => {
    const { send, model } = await serveHome(layoutOf(text));
    await send('new');
    const lines = model.requests[0].messages.flatMap((each) => each.text.split('\n'));
    expect(lines.filter((line) => /^\w+$/.test(line)).join(' ')).toBe(heard);
  });

  it.each([
    ['a deleted line', transcript(chat, { deleted: [2] }), 'A line is missing here'],
    ['an unknown role', transcript(odd), 'Damaged line: unknown speaker'],
    ['a torn line', transcript(chat).replace('"id":"e2"', '"id'), '1 damaged line skipped'],
  ])('counts %s once, and marks its place on whichever page', async (_, text, title) => {
    const { findings, page } = await homeWith(text);
    expect(await findings('fs.transcript')).toEqual([[expect.stringMatching(/: 1 damaged line$/)]]);
    const items = [];
    for (let before: string | null | undefined; before !== null; ) {
      const read = await page({ limit: 1, before });
      items.unshift(...read.items);
      before = read.earlier;
    }
    expect(items.map((item) => say(itemTitle(item)))).toEqual(['User', 'Agent', title, 'Agent', 'User', 'Agent']);
    expect((await page({ around: items[2].id })).items).toEqual(items);
  });

  const long = Array.from({ length: 300 }, () => user('x'.repeat(10_000)));
  it.each([
    ['a branch', transcript([...chat, { ...user('again'), parentId: 'e1' }])],
    ['a branch from far back', transcript([...chat, ...long, { ...user('again'), parentId: 'e1' }])],
    ['a leaf', transcript([...chat, { type: 'leaf', targetId: 'e3' }, { ...user('on'), parentId: 'e3' }])],
    ['a fork', transcript(chat, { deleted: [0], header: { parentSession: 'other.jsonl' } })],
    ['a compaction', transcript([...chat, summary, user('on')])],
  ])('does not take %s for damage', async (_, text) => {
    const { findings, items } = await homeWith(text);
    expect(await findings('fs.transcript')).toEqual([]);
    expect((await items()).filter(({ kind }) => kind === 'damage')).toEqual([]);
  });
});

describe('search', () => {
  it.each([
    ['is blue heron', 'It is **blue heron** time'],
    ['is blue heron', 'It is _blue_ ~~heron~~'],
    ['call __init__ now', 'So call `__init__` now'],
    ['这是蓝鹭', '看，这是**蓝鹭**啊'],
    ["don't", 'I don’t know'],
    ['don’t say “no”', 'Please don\'t say "no"'],
    ['blue heron', 'A blue\r\n   heron'],
    ['blue  heron', 'A blue\u00a0heron'],
    ['see the heron page now', 'Do see [the *heron* page](https://example.com/a_(b) "Title") now'],
    ['**blue heron**', 'It is **blue heron** time'],
    ['page](https://example.com', 'See [the page](https://example.com)'],
    ['**', 'It is **blue**'],
  ])('finds %j in %j', async (text, written) => {
    const { hits } = await homeWith(transcript([user('Nothing'), agent(written)]));
    expect(await hits(text)).toHaveLength(1);
  });

  it.each([
    ['snakecase', 'snake_case'],
    ['23', '2*3'],
    ['blueheron', 'blue heron'],
    ['**blue**', 'blue'],
  ])('does not find %j in %j', async (text, written) => {
    expect(await (await homeWith(transcript([agent(written)]))).hits(text)).toEqual([]);
  });

  // Each would take minutes if the work were quadratic.
  it.each([' ', '*', '_', '[', '](', '[a](', '`', 'blue '])('reads past megabytes of %j', async (unit) => {
    const { hits } = await homeWith(transcript([agent(`blue${unit.repeat(1_000_000 / unit.length)}\nblue *heron*`)]));
    const [{ snippet, match }] = await hits('blue heron');
    expect(snippet.slice(...match)).toBe('blue heron');
  });
});
