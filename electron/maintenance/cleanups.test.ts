import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Backend, Input } from '../../shared/api';
import { diskAfter } from '../../shared/maintenance/disk-use';
import { type DiskUse, isStrayChat, selectItems } from '../../shared/maintenance/items';
import { DAY_MS } from '../../shared/time/units';
import { Endings } from '../records/endings';
import { backendOn, NOON, openHome } from '../testing/open-home';
import { AgedHome, folderState, withoutStamps } from './testing/aged-home';

const ADA = 'agent:main:direct:ada';

async function agedHome(maintenance = {}) {
  const opened = await openHome({ config: { session: { maintenance } } });
  return { ...opened, home: new AgedHome(opened.files, NOON) };
}

async function homeWithOldAda(maintenance = {}) {
  const opened = await agedHome(maintenance);
  opened.home.session('direct:ada', 'ada', 40).session('main', 'm', 0).file('ada.trajectory.jsonl', 40).save();
  return opened;
}

async function preview(backend: Backend, input: Input<'cleanup.preview'> = {}) {
  const { planId, plans } = await backend.call('cleanup.preview', { detailed: true, ...input });
  const apply = (unticked: string[] = []) => backend.call('cleanup.apply', { planId, unticked });
  return { items: plans[0]?.items ?? [], disk: plans[0]?.disk as DiskUse, apply };
}

const clean = async (backend: Backend) => (await preview(backend)).apply();

describe('previewing', () => {
  it("tells people's unreferenced chats from heartbeat runs, with their first lines", async () => {
    const { backend, home } = await agedHome();
    for (let n = 0; n < 220; n++)
      home.chat(`s${n}.jsonl`, 40, n < 20 ? `Dinner\nat ${n}?` : '[OpenClaw heartbeat poll]');
    home.file('torn.jsonl', 40, '{"type":"mess').save();
    const { items } = await preview(backend);
    expect(items).toHaveLength(221);
    expect(items.filter(isStrayChat)).toHaveLength(21);
    expect(items.find(({ name }) => name === 's7.jsonl')).toMatchObject({ opening: { text: 'Dinner at 7?' } });
  });

  it.each(['', '{"agent:main:ma'])('makes no plan for the unreadable store %j', async (text) => {
    const { backend, home } = await agedHome();
    home.chat('a.jsonl', 90).file('sessions.json', 0, text);
    expect(await backend.call('cleanup.preview', {})).toMatchObject({
      plans: [],
      problems: [{ error: { code: 'store-unreadable' } }],
    });
  });

  it('keeps what another store in the folder names, and everything if that store is unreadable', async () => {
    const { backend, home } = await agedHome();
    home.chat('theirs.jsonl', 90).chat('stray.jsonl', 90).file('work.json', 0, '{"k":{"sessionId":"theirs"}}').save();
    expect((await preview(backend)).items).toMatchObject([{ name: 'stray.jsonl' }]);
    home.file('work.json', 0, '{"k":{"sess');
    expect((await preview(backend)).items).toEqual([]);
  });

  it('plans a stray once when two agents share a folder, whatever their stores are called', async () => {
    const { backend, home, files } = await agedHome();
    files.writeConfig({
      agents: { list: [{ id: 'main' }, { id: 'work' }] },
      session: { store: join(files.sessionsDir(), '{agentId}.store') },
    });
    home.chat('theirs.jsonl', 90).chat('stray.jsonl', 90).file('work.store', 0, '{"k":{"sessionId":"theirs"}}');
    const { plans } = await backend.call('cleanup.preview', { allAgents: true });
    expect(plans.flatMap(({ items }) => items)).toMatchObject([{ name: 'stray.jsonl' }]);
  });

  it('passes by a session whose transcript a live process has locked', async () => {
    const { backend, home } = await homeWithOldAda();
    home.file('ada.jsonl.lock', 0, JSON.stringify({ pid: process.pid }));
    expect((await preview(backend)).items).toEqual([]);
  });
});

describe('applying', () => {
  it('removes the one row over the cap, and then finds nothing', async () => {
    const { backend, home, files } = await agedHome({ maxEntries: 20 });
    for (let n = 0; n < 21; n++) home.session(`hook:${n}`, `s${n}`, n);
    home.save();
    const { items, apply } = await preview(backend);
    expect(items).toMatchObject([{ key: 'agent:main:hook:20', cause: 'cap' }]);
    await apply();
    expect(Object.keys(files.rows())).toHaveLength(20);
    expect((await preview(backend)).items).toEqual([]);
    expect(new Endings(files.dir).all()).toMatchObject([
      {
        key: 'agent:main:hook:20',
        cause: 'cleanup',
        file: home.archive('s20', 'deleted', 0),
        row: { sessionId: 's20' },
      },
    ]);
  });

  it.each<[string, (home: AgedHome) => unknown]>([
    ['its row is updated', (home) => home.row('direct:ada', 'ada', 0).save()],
    ['its transcript grows', ({ files }) => appendFileSync(join(files.sessionsDir(), 'ada.jsonl'), '{}\n')],
    ['it is pinned', (home) => home.row('direct:ada', 'ada', 40, { pinnedAt: 1 }).save()],
    ['another row takes up its transcript', (home) => home.row('hook:a', 'ada', 0).save()],
    ['a turn begins on it', (home) => home.file('ada.jsonl.lock', 0, JSON.stringify({ pid: process.pid }))],
    ['one of its files goes', ({ files }) => rmSync(join(files.sessionsDir(), 'ada.trajectory.jsonl'))],
    ['the limits change', ({ files }) => files.writeConfig({ session: { maintenance: { pruneAfter: '90d' } } })],
  ])('refuses the plan and changes nothing when %s', async (_, change) => {
    const { backend, home, files } = await homeWithOldAda();
    const { apply } = await preview(backend);
    change(home);
    const before = folderState(files);
    await expect(apply()).rejects.toMatchObject({ code: 'plan-stale' });
    expect(folderState(files)).toEqual(before);
    expect((await backend.call('cleanup.history', {})).runs).toEqual([]);
  });

  it('is not put off by other sessions, and takes nothing that it did not show', async () => {
    const { backend, home, files } = await homeWithOldAda();
    const { apply } = await preview(backend);
    home.session('main', 'm', -0.001).session('hook:unseen', 'u', 90).save();
    await apply();
    expect(Object.keys(files.rows())).toEqual(['agent:main:main', 'agent:main:hook:unseen']);
    await expect(apply()).rejects.toMatchObject({ code: 'plan-stale' });
  });

  it('reports a file that it could not move, and does the rest', async () => {
    const { backend, home, files } = await homeWithOldAda();
    home.file(home.archive('ada', 'deleted', 0), 0, 'in the way');
    const { failures } = await clean(backend);
    expect(failures).toMatchObject([{ code: 'cleanup.fileFailed', values: { file: 'ada.jsonl' } }]);
    expect(withoutStamps(files.fileNames())).toEqual(['ada.jsonl', 'ada.jsonl.deleted.<TS>', 'm.jsonl']);
  });
});

describe('undoing', () => {
  it.each([{}, { maxDiskBytes: 0 }])('gives a row whose key is taken again back as an archive (%j)', async (limits) => {
    const { backend, home, files } = await homeWithOldAda(limits);
    const said = readFileSync(join(files.sessionsDir(), 'ada.jsonl'), 'utf8');
    await clean(backend);
    home.session('direct:ada', 'newer', 0).save();
    expect(await backend.call('cleanup.undo', {})).toMatchObject({
      restoredRows: 0,
      archivedKeys: [ADA],
      failures: [],
    });
    const archive = home.archive('ada', 'deleted', 0);
    expect(files.rows()[ADA]?.sessionId).toBe('newer');
    expect(readFileSync(join(files.sessionsDir(), archive), 'utf8')).toBe(said);
    expect(new Endings(files.dir).all().at(-1)).toMatchObject({ key: ADA, file: archive });
  });

  it('leaves in the Archive a conversation that was restored meanwhile, and has ended again', async () => {
    const { backend, clock, files } = await homeWithOldAda();
    await clean(backend);
    await backend.call('archive.restore', { key: ADA, sessionId: 'ada' });
    clock.time += DAY_MS;
    const { sessionId, archive } = await backend.call('sessions.reset', { key: ADA });
    expect(await backend.call('cleanup.undo', {})).toMatchObject({ restoredRows: 0, failures: [] });
    expect(files.rows()[ADA]?.sessionId).toBe(sessionId);
    expect(new Endings(files.dir).all().at(-1)).toMatchObject({ sessionId: 'ada', file: archive });
  });

  it('never replaces a newer file, and keeps the older one in the trash', async () => {
    const { backend, home, files } = await homeWithOldAda();
    await clean(backend);
    home.file('ada.trajectory.jsonl', 0, 'newer');
    expect(await backend.call('cleanup.undo', {})).toMatchObject({
      restoredRows: 1,
      failures: [{ code: 'cleanup.nameTaken' }],
    });
    expect(readFileSync(join(files.sessionsDir(), 'ada.trajectory.jsonl'), 'utf8')).toBe('newer');
    expect((await backend.call('cleanup.history', {})).trash).not.toBeNull();
  });

  it('takes back one cleanup after another, from another process', async () => {
    const { backend, clock, files } = await homeWithOldAda({ pruneAfter: '1d' });
    const before = folderState(files);
    const first = await clean(backend);
    clock.time += 2 * DAY_MS;
    await clean(backend);
    expect(withoutStamps(files.fileNames())).toEqual(['m.jsonl']);
    const other = await backendOn(files, { clock });
    await expect(other.call('cleanup.undo', { runId: first.id })).rejects.toMatchObject({ code: 'conflict' });
    await other.call('cleanup.undo', {});
    await other.call('cleanup.undo', {});
    expect(folderState(files)).toEqual(before);
  });

  it('is offered for 7 days, and the next cleanup then frees the trash', async () => {
    const { backend, clock, files } = await homeWithOldAda();
    const { id } = await clean(backend);
    clock.time += 7 * DAY_MS - 1;
    expect(await backend.call('cleanup.history', {})).toMatchObject({
      undoable: { id },
      trash: { untilMs: NOON + 7 * DAY_MS },
    });
    clock.time += 1;
    await expect(backend.call('cleanup.undo', {})).rejects.toMatchObject({ code: 'not-found' });
    await clean(backend);
    expect(existsSync(join(files.dir, 'tidewatch/trash', id))).toBe(false);
  });

  it('frees the space that it said the trash holds', async () => {
    const { backend, home } = await homeWithOldAda();
    home.file('ada.trajectory.jsonl', 40, 'x'.repeat(50_000));
    await clean(backend);
    const { trash } = await backend.call('cleanup.history', {});
    expect(trash?.bytes).toBeGreaterThan(50_000);
    expect(await backend.call('cleanup.emptyTrash', {})).toEqual({ freedBytes: trash?.bytes });
    expect(await backend.call('cleanup.history', {})).toMatchObject({
      trash: null,
      undoable: null,
      runs: [{ state: 'done' }],
    });
  });
});

it('does what the preview said on any home, and undoing gives back every byte', async () => {
  const id = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f');
  const days = fc.constantFrom(0, 2, 20, 45, 90);
  const rest = fc.constantFrom('main', 'direct:ada', 'x:direct:bo', 'x:group:g', 'hook:a', 'hook:b', 'cron:j', 'notes');
  const fields = fc.constantFrom(
    {},
    {},
    { pinnedAt: 1 },
    { report: { text: 'é'.repeat(300) } },
    { sessionFile: '/gone/z.jsonl' },
  );
  const kind = fc.constantFrom('chat', 'chat', 'empty', 'trajectory', 'reset', 'deleted', 'bak');
  const homes = fc.record({
    rows: fc.array(fc.tuple(rest, id, days, fields), { minLength: 3 }),
    extras: fc.array(fc.tuple(kind, id, days), { minLength: 4, maxLength: 14 }),
    limits: fc.record({ maxEntries: fc.integer({ min: 1, max: 6 }), maxDiskBytes: fc.nat(4000) }, { requiredKeys: [] }),
    repairs: fc.record({ fixMissing: fc.boolean(), fixDmScope: fc.boolean() }),
    skipEvery: fc.integer({ min: 2, max: 12 }),
  });
  let applied = 0;
  const property = fc.asyncProperty(homes, async ({ rows, extras, limits, repairs, skipEvery }) => {
    const { backend, home, files } = await agedHome(limits);
    for (const row of rows) home.row(...row);
    for (const [kind, id, days] of extras) {
      if (kind === 'chat') home.chat(`${id}.jsonl`, days);
      else if (kind === 'empty') home.file(`${id}.jsonl`, days, '');
      else home.file(kind === 'trajectory' ? `${id}.trajectory.jsonl` : home.archive(id, kind, days + 1), days);
    }
    const before = folderState(home.save());
    const keys = Object.keys(files.rows());

    const { items, disk, apply } = await preview(backend, repairs);
    const unticked = items.filter((_, index) => (index + 1) % skipEvery === 0).map((item) => item.id);
    const shown = selectItems(items, new Set(unticked));
    const run = await apply(unticked);
    const removed = shown.rows.filter(({ action }) => action === 'remove').map(({ key }) => key);
    const namesAfter = Object.keys(before).flatMap((name) => {
      const action = shown.files.find((step) => step.name === name)?.action;
      return action === 'erase' ? [] : action === 'archive' ? `${name}.deleted.<TS>` : name;
    });
    expect(run.failures).toEqual([]);
    expect(Object.keys(files.rows())).toEqual(keys.filter((key) => !removed.includes(key)));
    expect(withoutStamps(files.fileNames())).toEqual(withoutStamps(namesAfter));
    const { kinds } = (await preview(backend)).disk;
    const promised = diskAfter(disk, shown).kinds;
    expect([kinds.archives, kinds.trajectories]).toEqual([promised.archives, promised.trajectories]);
    if (run.tally.repaired === 0) expect(kinds.store).toEqual(promised.store);

    if (run.agentIds.length > 0) {
      applied += 1;
      expect((await backend.call('cleanup.undo', {})).failures).toEqual([]);
    }
    expect(folderState(files)).toEqual(before);
  });
  await fc.assert(property, { seed: 20260610, numRuns: 60 });
  expect(applied).toBeGreaterThan(40);
});
