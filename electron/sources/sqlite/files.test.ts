import { cpSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { HOUR_MS } from '../../../shared/time/units';
import { backendOn, tempHome } from '../../testing/open-home';
import { isPosix, TEMP_VARIABLES } from '../../testing/system';
import { reset, turn } from './testing/events';
import { chatRow, ILSE, LIVED_IN_CONFIG, liveIn, RAVI, WEN } from './testing/lived-in';
import { databaseIn, openEmpty, openLivedIn, RESET_AT } from './testing/open';
import { eventually, follow, keysOf, readEverything } from './testing/watching';

describe('reading sees everything, and changes and creates no file', () => {
  it.each([
    ['while its writer runs', async () => {}],
    ['after a clean stop', (database) => database.stop()],
    ['after a kill', (database) => database.stop('killed')],
    [
      'with a log that has lost its index',
      (database) => database.stop('killed').then(() => rmSync(`${database.file}-shm`)),
    ],
    [
      'with an empty log and no index',
      (database) => database.stop().then(() => writeFileSync(`${database.file}-wal`, '')),
    ],
  ])('%s', async (_, leave) => {
    const { backend, database, files } = await openLivedIn();
    await leave(database);
    const temp = tempHome();
    for (const name of TEMP_VARIABLES) vi.stubEnv(name, temp.dir);
    onTestFinished(() => void vi.unstubAllEnvs());
    const times = () =>
      readdirSync(dirname(database.file)).map((name) => statSync(`${dirname(database.file)}/${name}`).mtimeMs);
    const before = [files.snapshot(), times()];
    expect(await readEverything(backend)).toEqual([5, 4, 1, 5]);
    await expect(backend.call('sessions.reset', { key: ILSE })).rejects.toThrow('openclaw gateway run');
    await backend.close();
    expect([files.snapshot(), times()]).toEqual(before);
    expect(temp.snapshot()).toEqual({});
  });

  it('in a folder whose name a URI would misread', async () => {
    const { database, files } = await openLivedIn();
    await database.stop();
    const stateDir = `${tempHome().dir}/家 50% ${isPosix ? '?' : ''}#`;
    cpSync(files.dir, stateDir, { recursive: true });
    expect(await readEverything(await backendOn(files, { stateDir }))).toEqual([5, 4, 1, 5]);
  });
});

it("keeps no read open, so the writer's checkpoint empties its log", async () => {
  const { backend, database } = await openLivedIn();
  await readEverything(backend);
  await backend.call('search.run', { text: 'Noted', limit: 1 });
  await database.write(WEN, chatRow('33', '温', 'wen-2', RESET_AT), turn(RESET_AT, 'more'));
  expect(await database.run(['PRAGMA wal_checkpoint(TRUNCATE)'])).toEqual([{ busy: 0, log: 0, checkpointed: 0 }]);
});

it('follows rows as they change, across a stop and a start of the writer', async () => {
  const { backend, database, files } = await openLivedIn();
  await keysOf(backend);
  const seen = follow(backend);
  await database.write(ILSE, chatRow('31', 'Ilse', 'ilse', RESET_AT + HOUR_MS), [reset(RESET_AT + HOUR_MS, 'new')]);
  await eventually(() => expect(seen.views.get(ILSE)?.times.startedAt).toBe(RESET_AT + HOUR_MS));
  await database.stop();
  await (await databaseIn(files)).run(['DELETE FROM session_nodes WHERE session_key = ?', RAVI]);
  await eventually(() => expect(seen.views.get(`main/${RAVI}`)).toBe('removed'));
  expect([...seen.views.keys()]).toEqual([ILSE, `main/${RAVI}`]);
});

it('follows an upgrade that is made while the home is open', async () => {
  const files = tempHome({ config: LIVED_IN_CONFIG, rows: { [ILSE]: { sessionId: 'ilse', updatedAt: 1 } } });
  const backend = await backendOn(files);
  expect(await keysOf(backend)).toEqual([ILSE]);
  const seen = follow(backend);
  await liveIn(await databaseIn(files), RESET_AT);
  rmSync(files.storePath());
  await eventually(() => expect([seen.reloads, seen.state?.stores[0].sessions]).toEqual([1, 5]));
  expect(await keysOf(backend)).toHaveLength(5);
});

it('does not take a row that a killed gateway left as running for a turn in flight', async () => {
  const { backend, database } = await openEmpty();
  await database.session(ILSE, { sessionId: 'ilse', updatedAt: 1, status: 'running' }, []);
  expect(await backend.call('sessions.list', {})).toMatchObject([{ busy: false }]);
});
