import { existsSync, mkdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { NOON, openHome } from '../testing/open-home';
import { transcriptText } from '../testing/temp-home';

const KEY = 'agent:main:main';
const LIVE_PID = process.ppid;
const HOLDER = `held by process ${LIVE_PID}, which took it 28 h ago`;

const ago = (ms: number): Date => new Date(Date.now() - ms);

async function open(config = {}) {
  const home = await openHome({ config, rows: { [KEY]: { sessionId: 'a', updatedAt: NOON } } });
  home.files.writeTranscript('a.jsonl', transcriptText('a', NOON, ['hi']));
  return home;
}

function skipTheWait(): void {
  let nowMs = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += SECOND_MS));
  onTestFinished(() => clock.mockRestore());
}

it.each(['its own record', "its file's time"])(
  "names the owner of a transcript's lock, and its age by %s",
  async (by) => {
    const { files, backend } = await open();
    const createdAt = by === 'its own record' ? ago(28.5 * HOUR_MS) : undefined;
    const path = files.writeTranscript('a.jsonl.lock', JSON.stringify({ pid: LIVE_PID, createdAt }));
    if (!createdAt) utimesSync(path, ago(28.5 * HOUR_MS), ago(28.5 * HOUR_MS));
    skipTheWait();
    await expect(backend.call('sessions.reset', { key: KEY })).rejects.toThrow(`${path} is ${HOLDER}.`);
    expect(existsSync(path)).toBe(true);
  },
);

it('names the owner and the age of our own write lock', async () => {
  const { files, backend } = await open();
  const folder = join(files.dir, 'tidewatch/locks');
  mkdirSync(folder, { recursive: true });
  const path = files.write(`tidewatch/locks/${LIVE_PID}-0-${statSync(folder).ino}-abcd`, '');
  // Time moves on, since a lock that is older than its process would be taken for another's.
  vi.setSystemTime(Date.now() + 28.5 * HOUR_MS);
  onTestFinished(() => void vi.useRealTimers());
  skipTheWait();
  await expect(backend.call('sessions.reset', { key: KEY })).rejects.toThrow(`${path} is ${HOLDER}.`);
});

it.each([
  ['reports a lock held for 28 hours', 28.5 * HOUR_MS, undefined, true],
  ['passes over one held for 20 minutes', 20 * MINUTE_MS, undefined, false],
  ['passes over one that the config gives a turn time for', 28.5 * HOUR_MS, 48 * 3600, false],
])('Health %s', async (_, ageMs, timeoutSeconds, reported) => {
  const { files, backend } = await open({ agents: { defaults: { timeoutSeconds } } });
  const path = files.writeTranscript('a.jsonl.lock', JSON.stringify({ pid: LIVE_PID, createdAt: ago(ageMs) }));
  const [{ handle }] = await backend.call('sessions.list', {});
  const found = (await backend.call('health.audit', {})).findings
    .filter(({ checkId }) => checkId.startsWith('fs.lock.'))
    .map(({ checkId, evidence, fix }) => [checkId, say(evidence[0]), fix]);
  expect(found).toEqual(reported ? [['fs.lock.held', `${path}: ${HOLDER}`, { kind: 'session', handle }]] : []);
});
