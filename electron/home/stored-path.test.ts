import { cpSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { backendOn, TestClock, tempHome } from '../testing/open-home';
import { storedPath } from './stored-path';

const KILLED_AT = 1798280498584;
const STORE = 'agents/main/sessions/sessions.json';
const BEN = 'agent:main:direct:222';

/** The released home, with its paths as that release noted them on Windows. */
function fromWindows() {
  const files = tempHome();
  cpSync(join(import.meta.dirname, '../testing/released/home'), files.dir, { recursive: true });
  const journals = join(files.dir, 'tidewatch/journal');
  renameSync(join(journals, '11634b43723cddeb.jsonl'), join(journals, '29f142e51ce76ffe.jsonl'));
  const plan = 'tidewatch/trash/1798280496046-78a9bf57/plan.jsonl';
  const noted = JSON.stringify(STORE.replaceAll('/', '\\'));
  files.write(plan, files.snapshot()[plan].replace(`"${STORE}"`, noted));
  files.write('tidewatch/settings.json', `{"version": 1, "present": [${noted}]}`);
  return { files, journals, open: () => backendOn(files, { clock: new TestClock(KILLED_AT + 60_000) }) };
}

it('notes a path in the same way on every system', () => {
  const files = tempHome();
  expect(storedPath(files.dir, files.storePath())).toBe(STORE);
});

it('takes in the journal, and undoes the cleanup, of a home that was noted with backslashes', async () => {
  const { files, journals, open } = fromWindows();
  expect(files.rows()[BEN]).not.toMatchObject({ lastInteractionAt: KILLED_AT });
  expect(await (await open()).call('cleanup.undo', {})).toMatchObject({ restoredRows: 1, failures: [] });
  expect(files.rows()[BEN]).toMatchObject({ lastInteractionAt: KILLED_AT });
  expect(readdirSync(journals)).toEqual([]);
});

it('misses a store that was noted with backslashes', async () => {
  const { files, open } = fromWindows();
  rmSync(files.sessionsDir(), { recursive: true });
  await expect((await open()).call('sessions.listing', {})).rejects.toMatchObject({ reason: { code: 'store.away' } });
});
