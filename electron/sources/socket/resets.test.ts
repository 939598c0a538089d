import { expect, it, onTestFinished } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../../shared/time/units';
import { RECORDED_TOKEN } from '../../attach/testing/recording';
import { ReplayGateway } from '../../attach/testing/replay-gateway';
import { openGateway } from '../../backend/attached';
import { TestClock, tempHome } from '../../testing/open-home';

const KEY = 'agent:main:telegram:direct:31';
/** In the zone of the recorded gateway. */
const RESET_AT = Date.parse('2026-06-10T09:00:00+08:00');

const message = (id, timestamp) => ({ role: 'user', content: id, timestamp, __openclaw: { id } });
const marker = (kind, timestamp) => ({ role: 'system', content: kind, timestamp, __openclaw: { id: kind, kind } });
const TAIL = Array.from({ length: 6 }, (_, n) => message(`kept ${n}`, RESET_AT - HOUR_MS + n));
const since = (length) => Array.from({ length }, (_, n) => message(`new ${n}`, RESET_AT + 4000 + n));

/** A gateway with a daily reset at 09:00, and one chat with this history. */
async function chatWith(history, fields = {}) {
  const gateway = await new ReplayGateway('sqlite').start();
  onTestFinished(() => gateway.stop());
  const writtenAt = RESET_AT + 5000;
  const row = { key: KEY, sessionId: 'ilse', updatedAt: writtenAt, lastInteractionAt: writtenAt, ...fields };
  const config = { session: { dmScope: 'per-channel-peer', reset: { mode: 'daily', atHour: 9 } } };
  gateway.intercept = ({ method, params: { offset = 0, limit } }) => {
    const end = history.length - offset;
    const messages = history.slice(Math.max(0, end - limit), end);
    const payload = {
      'config.get': { hash: '1', valid: true, config, parsed: config, sourceConfig: config },
      'sessions.list': { sessions: [row] },
      'sessions.describe': { session: row },
      'chat.history': { sessionId: 'ilse', messages, hasMore: end > limit, totalMessages: history.length },
    }[method];
    return payload && { ok: true, payload };
  };
  const backend = await openGateway(
    { url: gateway.url, token: RECORDED_TOKEN, dataDir: tempHome().dir },
    new TestClock(),
  );
  onTestFinished(() => backend.close());
  const items = [];
  let before: string | undefined;
  do {
    const page = await backend.call('transcript.page', { conversation: { key: KEY }, limit: 4, before });
    items.unshift(...page.items);
    before = page.earlier ?? undefined;
  } while (before);
  return { items, reset: (await backend.call('sessions.listing', {})).sessions[0].reset };
}

it.each([2, 80])('by address, a chat with %i messages since a daily reset next resets tomorrow', async (length) => {
  const { items, reset } = await chatWith([...TAIL, marker('reset', RESET_AT + 4000), ...since(length)]);
  expect(reset).toMatchObject({ dueAt: RESET_AT + DAY_MS, fresh: true });
  expect(items.map(({ kind, kept }) => (kept ? 'kept' : kind))).toEqual([
    ...Array(6).fill('kept'),
    'reset',
    ...Array(length).fill('message'),
  ]);
  expect(items[6]).toMatchObject({ cause: null, keptTail: true });
});

it('marks nothing as still in context after a compaction', async () => {
  const { items } = await chatWith([
    ...TAIL,
    marker('reset', RESET_AT),
    marker('compaction', RESET_AT + 1),
    ...since(1),
  ]);
  expect([items.length, items.some(({ kept }) => kept)]).toEqual([9, false]);
});

it('does not count a restored chat from the messages that it was given back', async () => {
  const history = [marker('reset', RESET_AT - DAY_MS), ...TAIL, ...since(1)];
  expect((await chatWith(history, { forkedFromParent: true })).reset).toMatchObject({ dueAt: RESET_AT + DAY_MS });
});
