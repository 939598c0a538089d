import { expect, it, onTestFinished, vi } from 'vitest';
import { DAY_MS } from '../../shared/time/units';
import { LocalBackend } from '../backend/local';
import { Home } from '../home/home';
import { backendOn, NOON, TestClock, tempHome } from '../testing/open-home';
import { AutoMaintenance } from './automatic';
import { AgedHome, folderState, withoutStamps } from './testing/aged-home';
import { ENDINGS_THINNED_FROM_BYTES } from './thin-endings';

const MAIN = 'agent:main:main';

function served(maintenance: object) {
  const files = tempHome({ config: { session: { maintenance } } });
  const clock = new TestClock();
  const home = new Home({ stateDir: files.dir, env: { OPENCLAW_HOME: files.dir }, clock });
  const backend = new LocalBackend(home);
  const { source, records } = backend.own;
  const store = records.stores.of('main');
  home.events.listen(({ name, payload }) => expect.soft(name, JSON.stringify(payload)).not.toBe('home.trouble'));
  onTestFinished(() => backend.close());
  return {
    files,
    clock,
    home,
    source,
    records,
    store,
    backend,
    aged: new AgedHome(files, NOON),
    keys: () => Object.keys(files.rows()).map((key) => key.replace('agent:main:', '')),
    runs: async () => (await backend.call('cleanup.history', {})).runs,
    async write(activeKey = MAIN, automatic = new AutoMaintenance(source)) {
      await store.refresh();
      automatic.afterWrite(store, activeKey);
      await automatic.stop();
    },
  };
}

it('thins a long log of endings to those whose conversations still have a file', async () => {
  const { aged, home, records, write } = served({ mode: 'warn' });
  const archive = aged.archive('archived', 'reset', 2);
  aged.session('main', 'restored', 0).file(archive, 2).save();
  const ending = (sessionId, fields) => ({
    atMs: 1,
    agentId: 'main',
    key: MAIN,
    cause: 'daily',
    sessionId,
    row: { sessionId },
    ...fields,
  });
  const logged = () => records.endings.all().map(({ sessionId }) => sessionId);
  await home.write((tx) =>
    records.endings.record(tx, [
      ending('archived', { file: archive }),
      ending('restored'),
      ending('erased'),
      ending('unseen', { agentId: 'other' }),
    ]),
  );
  await write();
  expect(logged()).toHaveLength(4);
  await home.write((tx) =>
    records.endings.record(tx, [ending('large', { rule: 'x'.repeat(ENDINGS_THINNED_FROM_BYTES) })]),
  );
  await write();
  expect(logged()).toEqual(['archived', 'restored', 'unseen']);
});

it('does nothing at start-up', async () => {
  const { aged, files, source } = served({ mode: 'enforce' });
  const before = aged.session('hook:a', 'a', 90).save().snapshot();
  await new AutoMaintenance(source).stop();
  expect(files.snapshot()).toEqual(before);
});

it('waits for the high-water mark, cuts to the cap, and lists the run', async () => {
  const { aged, write, keys, backend, files } = served({ mode: 'enforce', maxEntries: 50 });
  for (let n = 0; n < 74; n++) aged.session(`hook:${n}`, `s${n}`, 1 + n / 100);
  aged.file('s73.trajectory.jsonl', 2).chat('stray.jsonl', 90).save();
  await write();
  expect(keys()).toHaveLength(74);
  aged.session('main', 'm', 0).save();
  await write();
  expect(keys()).toHaveLength(50);
  expect(files.fileNames()).toContain('stray.jsonl');
  expect(await backend.call('cleanup.history', {})).toMatchObject({
    runs: [{ by: 'automatic', state: 'done', tally: { rows: 25, archived: 25, erased: 1 } }],
    undoable: null,
  });
});

it('spares the session being written and one with a turn in flight', async () => {
  const { aged, write, keys, records } = served({ mode: 'enforce' });
  aged.session('hook:written', 'a', 90).session('hook:busy', 'b', 90).session('hook:idle', 'c', 90).save();
  records.setBusy({ agentId: 'main', key: 'agent:main:hook:busy' }, true);
  await write('agent:main:hook:written');
  expect(keys()).toEqual(['hook:written', 'hook:busy']);
});

it('only warns, once, on a home that had sessions, until the operator has applied a cleanup', async () => {
  const { aged, write, keys, runs, backend, clock, files } = served({});
  const before = folderState(aged.session('hook:old', 'a', 40).session('hook:later', 'b', 25).save());
  await write();
  await write();
  expect(folderState(files)).toEqual(before);
  expect(await runs()).toMatchObject([{ state: 'warned', tally: { rows: 1 } }]);

  await backend.call('cleanup.apply', await backend.call('cleanup.preview', {}));
  clock.time += 10 * DAY_MS;
  await write();
  expect(keys()).toEqual([]);
});

it('enforces on a home that was empty when first served, after a restart too', async () => {
  const { aged, write, keys, source, clock } = served({});
  const automatic = new AutoMaintenance(source);
  aged.session('hook:a', 'a', 0).save();
  await write(MAIN, automatic);
  clock.time += 31 * DAY_MS;
  await write();
  expect(keys()).toEqual([]);
});

it('spares what was unticked or undone for a further pruneAfter, and takes nothing in its place', async () => {
  const { aged, write, keys, backend, clock } = served({ mode: 'enforce', maxEntries: 1 });
  aged.session('hook:unticked', 'a', 5).session('hook:undone', 'b', 4).session('hook:new', 'c', 0).save();
  const { planId, plans } = await backend.call('cleanup.preview', {});
  await backend.call('cleanup.apply', { planId, unticked: [plans[0]?.items[0]?.id ?? ''] });
  await backend.call('cleanup.undo', {});
  clock.time += 29 * DAY_MS;
  await write();
  expect(keys()).toHaveLength(3);
  clock.time += DAY_MS;
  await write();
  expect(keys()).toEqual(['hook:new']);
});

it('leaves the archives that an undo needs', async () => {
  const { aged, write, backend, clock, files } = served({ mode: 'enforce', pruneAfter: '1d' });
  const before = folderState(aged.session('main', 'm', 0).session('hook:a', 'a', 5).save());
  await backend.call('cleanup.apply', await backend.call('cleanup.preview', {}));
  clock.time += 6 * DAY_MS;
  await write();
  await backend.call('cleanup.undo', {});
  expect(folderState(files)).toEqual(before);
});

it('does not look at the store again on each turn, even while it is over the mark', async () => {
  const { aged, source, store, runs } = served({ mode: 'warn', maxEntries: 1 });
  aged.session('main', 'm', 0).session('hook:a', 'a', 1).save();
  await store.refresh();
  const automatic = new AutoMaintenance(source);
  automatic.afterWrite(store, MAIN);
  await expect.poll(runs, { timeout: 30_000 }).toHaveLength(1);
  const looks = vi.spyOn(store, 'refresh');
  for (let turn = 0; turn < 20; turn++) automatic.afterWrite(store, MAIN);
  await automatic.stop();
  expect(looks).not.toHaveBeenCalled();
});

it('sweeps expired cron runs, and no archive with them', async () => {
  const { aged, source, keys, files, runs } = served({ mode: 'enforce' });
  aged
    .session('cron:j', 'j', 3)
    .session('cron:j:run:1', 'r', 3)
    .file(aged.archive('chat', 'deleted', 5), 5)
    .save();
  await new AutoMaintenance(source).sweepCronRuns();
  expect(keys()).toEqual(['cron:j']);
  expect(withoutStamps(files.fileNames())).toEqual(['chat.jsonl.deleted.<TS>', 'j.jsonl', 'r.jsonl.deleted.<TS>']);
  expect(await runs()).toMatchObject([{ by: 'cron', tally: { rows: 1 } }]);
});

it('does not wait for its next look once another program has changed the store', async () => {
  const { aged, home, source, store, keys } = served({ mode: 'enforce' });
  const automatic = new AutoMaintenance(source);
  onTestFinished(() => automatic.stop());
  aged.session('main', 'm', 0);
  for (const name of ['a', 'b']) {
    aged.session(`hook:${name}`, name, 90).save();
    await home.write(() => store.refresh());
    automatic.afterWrite(store, MAIN);
    await expect.poll(keys, { timeout: 30_000 }).toEqual(['main']);
    await home.write(async () => {});
  }
});

it('moves what it erases to the trash, and is undone by name and never as the last cleanup', async () => {
  const { aged, write, backend, files, runs, clock } = served({ mode: 'enforce', pruneAfter: '1d' });
  aged.session('main', 'm', 0).session('hook:a', 'a', 5).file('a.trajectory.jsonl', 5);
  const before = folderState(aged.chat(aged.archive('old', 'reset', 9), 9).save());
  await write();
  // A second run sweeps the archive that the first one made.
  clock.time += 2 * DAY_MS;
  await write();
  expect(files.fileNames()).toEqual(['m.jsonl', 'sessions.json']);
  await expect(backend.call('cleanup.undo', {})).rejects.toThrow('no cleanup to undo');

  const [, first] = await runs();
  expect((await backend.call('cleanup.history', {})).undoableIds).toContain(first.id);
  expect(await backend.call('cleanup.undo', { runId: first.id })).toMatchObject({ restoredRows: 1, failures: [] });
  await write();
  expect(folderState(files)).toEqual(before);
});

it("leaves --undo to mean the operator's cleanup, whatever has run since", async () => {
  const { aged, write, backend, keys, clock } = served({ mode: 'enforce' });
  aged.session('hook:a', 'a', 40).session('hook:b', 'b', 29).save();
  await backend.call('cleanup.apply', await backend.call('cleanup.preview', {}));
  clock.time += 2 * DAY_MS;
  await write();
  await backend.call('cleanup.undo', {});
  expect(keys()).toEqual(['hook:a']);
});

it('frees the room at once for the disk budget', async () => {
  const { aged, write, backend, files } = served({ mode: 'enforce', maxDiskBytes: 2000 });
  aged
    .session('main', 'm', 0)
    .file(aged.archive('big', 'reset', 2), 2, 'x'.repeat(5000))
    .save();
  await write();
  expect(files.fileNames()).toEqual(['m.jsonl', 'sessions.json']);
  expect(await backend.call('cleanup.history', {})).toMatchObject({
    runs: [{ state: 'done' }],
    trash: null,
    undoableIds: [],
  });
});

it("leaves a person's stray chat, which the window shows unticked, even to the disk budget", async () => {
  const { aged, write, files } = served({ mode: 'enforce', maxDiskBytes: 0 });
  aged.session('main', 'm', 0).chat('stray.jsonl', 90).file('old.trajectory.jsonl', 90, '{}').save();
  await write();
  expect(files.fileNames()).toEqual(['m.jsonl', 'sessions.json', 'stray.jsonl']);
});

it('finishes its own run that was cut short, which holds up no cleanup meanwhile', async () => {
  const { aged, write, backend, files, runs, home, records } = served({ mode: 'enforce' });
  aged.session('main', 'm', 0).session('hook:a', 'a', 40).save();
  const stop = records.rowsChanged.listen(({ keys }) => {
    if (keys.length === 1) vi.spyOn(home.owner, 'kind', 'get').mockReturnValueOnce('openclaw');
  });
  const report = vi.spyOn(home, 'report').mockReturnValue();
  await write();
  stop();
  expect([(await runs())[0].state, report.mock.calls.length]).toEqual(['interrupted', 1]);
  expect(await backend.call('cleanup.due', {})).toMatchObject({ unfinished: false });
  await write();
  expect([(await runs())[0].state, withoutStamps(files.fileNames())]).toEqual([
    'done',
    ['a.jsonl.deleted.<TS>', 'm.jsonl'],
  ]);
});

it('keeps what is unticked with no Apply, shows it after a restart, and binds every cleanup', async () => {
  const { aged, write, backend, files, clock } = served({ mode: 'enforce' });
  const before = folderState(
    aged
      .session('hook:a', 'a', 40)
      .chat(aged.archive('old', 'reset', 90), 90)
      .save(),
  );
  const ids = (await backend.call('cleanup.preview', { detailed: true })).plans[0].items.map(({ id }) => id);
  await backend.call('cleanup.tick', { ids, ticked: false });
  await write();

  const again = await backendOn(files, { clock });
  expect((await again.call('cleanup.preview', { detailed: true })).unticked).toEqual(ids);
  const plain = await again.call('cleanup.preview', {});
  expect(plain.plans).toMatchObject([{ items: [], warnings: [{ code: 'cleanup.leftUnticked' }] }]);
  await again.call('cleanup.apply', plain);
  expect(folderState(files)).toEqual(before);

  await again.call('cleanup.tick', { ids, ticked: true });
  await write();
  expect(withoutStamps(files.fileNames())).toEqual(['a.jsonl.deleted.<TS>']);
});

it('goes back to warning on an adopted home once the first cleanup is undone, and does not leave it for one repair', async () => {
  const { aged, write, backend, keys } = served({});
  aged.session('hook:a', 'a', 40).session('hook:b', 'b', 50).save();
  const warns = async () => (await backend.call('cleanup.history', {})).onlyWarns !== null;
  await backend.call('cleanup.apply', await backend.call('cleanup.preview', {}));
  expect(await warns()).toBe(false);
  await backend.call('cleanup.undo', {});
  expect(await warns()).toBe(true);

  const { planId } = await backend.call('cleanup.preview', {});
  await backend.call('cleanup.apply', { planId, only: ['main/row/agent:main:hook:a'] });
  await write();
  expect([keys(), await warns()]).toEqual([['hook:b'], true]);
});
