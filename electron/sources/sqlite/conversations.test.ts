import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../../shared/time/units';
import { namedZone } from '../../../shared/time/zone';
import { exportConversation } from '../../archive/export';
import { tempHome } from '../../testing/open-home';
import { compaction, replied, reset, said, turn } from './testing/events';
import { chatRow, ILSE, RAVI } from './testing/lived-in';
import { lineOf, linesOf, openEmpty, openLivedIn, RESET_AT } from './testing/open';

const row = chatRow('31', 'Ilse', 'ilse', RESET_AT + 4000);
const AFTER_RESET = ['— Daily reset —', 'What colour is my bicycle?', 'Noted.'];

describe('a chat that was written to before a daily reset, and just after', () => {
  it('next resets tomorrow, by exact times', async () => {
    const { backend } = await openLivedIn();
    const { sessions } = await backend.call('sessions.listing', {});
    expect(sessions.find(({ key }) => key === ILSE)).toMatchObject({
      name: 'Ilse',
      replyRoute: { channel: 'telegram', to: 'telegram:31' },
      reset: { dueAt: RESET_AT + DAY_MS, fresh: true, estimated: false },
    });
    expect(sessions.find(({ key }) => key === RAVI)?.reset).toMatchObject({ dueAt: RESET_AT, fresh: false });
  });

  it('shows the kept tail, the divider with its cause, and what followed', async () => {
    const { backend } = await openLivedIn();
    const { items } = await backend.call('transcript.page', { conversation: { key: ILSE } });
    expect(items.map(lineOf)).toEqual(['(kept) Which ferry leaves first?', '(kept) Noted.', ...AFTER_RESET]);
    expect(items[2]).toMatchObject({ cause: 'daily', keptTail: true, atMs: RESET_AT + 4000 });
    const { growth } = await backend.call('sessions.detail', { key: ILSE });
    expect(growth.map(({ promptTokens }) => promptTokens)).toEqual([1000]);
  });

  it('stops marking the tail once a compaction has taken it out of the context', async () => {
    const { backend, database } = await openLivedIn();
    const before = await backend.call('transcript.page', { conversation: { key: ILSE } });
    const [asked] = turn(RESET_AT + 4000, 'What colour is my bicycle?', 'Ilse');
    await database.write(ILSE, row, [compaction(RESET_AT + HOUR_MS, 'Ferries.', asked)]);
    const after = await backend.call('transcript.page', { conversation: { key: ILSE } });
    expect(after.items.map(lineOf)).toEqual([...AFTER_RESET, '— Compacted from 22,016 tokens —']);
    expect(after.stretch).not.toBe(before.stretch);
  });

  it('is exported with the divider and the marks', async () => {
    const { backend } = await openLivedIn();
    const path = join(tempHome().dir, 'chat.md');
    const { signal } = new AbortController();
    const request = {
      conversation: { key: ILSE },
      title: 'Ilse',
      path,
      zone: namedZone('UTC'),
      signal,
      onProgress() {},
    };
    await exportConversation(backend, { ...request, language: 'en' });
    expect(readFileSync(path, 'utf8')).toMatch(
      /## Ilse · [^\n]+ · Still in context\n\n> Which ferry.*## Daily reset · 2026-06-10 09:00:04 UTC\n\n\*Only the last few.*What colour/s,
    );
  });
});

it.each([
  ['new', '— Reset by hand —'],
  ['reset', '— Reset by hand —'],
  ['idle', '— Idle reset —'],
  ['cron-stale', '— Reset (cron-stale) —'],
])('names a reset recorded as %s, and shows nothing before one that kept nothing', async (reason, divider) => {
  const { backend, database } = await openEmpty();
  await database.session(ILSE, row, [...turn(1000, 'Forgotten'), reset(5000, reason)]);
  expect(await linesOf(backend, { key: ILSE })).toEqual([divider]);
});

it('pages through a long conversation in both directions, and never past its resets', async () => {
  const { backend, database } = await openEmpty();
  const texts = Array.from({ length: 700 }, (_, n) => `line ${n}`);
  const middle = texts.map((text, n) => said(10_000 + n, text));
  await database.session(ILSE, row, [
    said(1, 'before'),
    reset(2, 'new'),
    ...middle,
    reset(20_000, 'idle'),
    said(20_001, 'after'),
  ]);
  const [{ conversationId }] = (await backend.call('archive.list', {})).conversations;
  const page = (more) => backend.call('transcript.page', { conversation: { conversationId }, limit: 90, ...more });

  let at = await page({});
  const back = at.items.map(lineOf);
  while (at.earlier) {
    at = await page({ before: at.earlier });
    back.unshift(...at.items.map(lineOf));
  }
  const on = at.items.map(lineOf);
  while (at.later) {
    at = await page({ after: at.later });
    on.push(...at.items.map(lineOf));
  }
  expect([back, on]).toEqual(Array(2).fill([...texts, '— Idle reset —']));

  const [hit] = (await backend.call('search.run', { text: 'line 345' })).hits;
  expect((await page({ around: hit.itemId, limit: 3 })).items.map(lineOf)).toEqual([
    'line 344',
    'line 345',
    'line 346',
  ]);
});

it('shows the branch in force, and every event while OpenClaw has yet to work that out', async () => {
  const { backend, database } = await openEmpty();
  await database.session(ILSE, row, [said(1, 'question'), replied(2, 'rewound'), replied(3, 'answer')]);
  await database.run(['DELETE FROM session_transcript_active_events WHERE event_seq = 2']);
  expect(await linesOf(backend, { key: ILSE })).toEqual(['question', 'answer']);
  expect((await backend.call('search.run', { text: 'rewound' })).hits).toEqual([]);
  await database.run(['UPDATE session_transcript_index_state SET needs_rebuild = 1']);
  expect(await linesOf(backend, { key: ILSE })).toEqual(['question', 'rewound', 'answer']);
});

it('marks an event that cannot be unpacked, reads on, and says that it was not searched', async () => {
  const { backend, database } = await openLivedIn();
  await database.run([`UPDATE transcript_events SET event_zstd = x'00ff' WHERE event_zstd IS NOT NULL`]);
  const [{ conversationId }] = (await backend.call('archive.list', { session: { key: ILSE } })).conversations;
  expect((await linesOf(backend, { conversationId })).slice(0, 3)).toEqual([
    'My bicycle is green',
    '— 1 damaged line skipped —',
    'Which ferry leaves first?',
  ]);
  const { hits, problems } = await backend.call('search.run', { text: 'ferry' });
  expect([hits.length, problems.map(({ code }) => code)]).toEqual([1, ['database.unsearched']]);
});

it('takes from the transcript the start and the context that a row lacks', async () => {
  const { backend, database } = await openEmpty();
  const bare = { sessionId: 'ilse', updatedAt: RESET_AT + HOUR_MS, totalTokens: 0, status: 'failed' };
  await database.session(ILSE, bare, [said(1, 'old'), reset(RESET_AT, 'new'), replied(RESET_AT + 1, 'new', 4321)]);
  expect(await backend.call('sessions.list', {})).toMatchObject([
    { times: { startedAt: RESET_AT, estimated: false }, context: { used: 4321, source: 'transcript' } },
  ]);
});

it("gives a session's whole row, with its prompt report, when it is opened", async () => {
  const { backend, database } = await openEmpty();
  const systemPromptReport = { systemPrompt: { chars: 8000, projectContextChars: 0, nonProjectContextChars: 8000 } };
  await database.session(ILSE, { ...row, systemPromptReport }, []);
  await backend.call('sessions.list', {});
  const detail = await backend.call('sessions.detail', { key: ILSE });
  expect([detail.row.systemPromptReport, JSON.stringify(detail.breakdown)]).toEqual([
    systemPromptReport,
    expect.stringContaining('2000'),
  ]);
});
