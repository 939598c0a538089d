import { describe, expect, it } from 'vitest';
import { HOUR_MS } from '../../shared/time/units';
import { NOON, openHome } from '../testing/open-home';
import { transcriptText } from '../testing/temp-home';

const KEY = 'agent:main:telegram:direct:5';
const MAIN = 'agent:main:main';

describe.each([
  ['the cap', { maxEntries: 1 }, {}],
  ['age', { pruneAfter: '10m' }, {}],
  ['the disk budget', { maxDiskBytes: 0 }, {}],
  ['--fix-missing', {}, { fixMissing: true }],
  ['--fix-dm-scope', {}, { fixDmScope: true }],
])('%s', (step, maintenance, repairs) => {
  it.each([
    ['keeps a running row that was written in the last hour', 'running', HOUR_MS, true],
    ['takes one that has said "running" for longer', 'running', HOUR_MS + 1, false],
    ['takes one that is done', 'done', HOUR_MS, false],
  ])('%s', async (_, status, ageMs, kept) => {
    const { files, backend } = await openHome({
      config: { session: { maintenance } },
      rows: { [MAIN]: { sessionId: 'm', updatedAt: NOON }, [KEY]: { sessionId: 'a', status, updatedAt: NOON - ageMs } },
    });
    files.writeTranscript('a.jsonl', transcriptText('a', NOON - ageMs, step === '--fix-missing' ? [] : ['Hello']));
    const { planId } = await backend.call('cleanup.preview', repairs);
    await backend.call('cleanup.apply', { planId });
    expect(Object.keys(files.rows())).toEqual(kept ? [MAIN, KEY] : [MAIN]);
    if (kept) expect(files.fileNames()).toContain('a.jsonl');
  });
});

it('refuses a cleanup whose row began to run after the preview', async () => {
  const row = { sessionId: 'a', updatedAt: NOON - HOUR_MS / 2 };
  const config = { session: { maintenance: { pruneAfter: '10m' } } };
  const { files, backend } = await openHome({ config, rows: { [KEY]: row } });
  const { planId } = await backend.call('cleanup.preview', {});
  files.writeRows({ [KEY]: { ...row, status: 'running' } });
  await expect(backend.call('cleanup.apply', { planId })).rejects.toMatchObject({ code: 'plan-stale' });
  expect(Object.keys(files.rows())).toEqual([KEY]);
});
