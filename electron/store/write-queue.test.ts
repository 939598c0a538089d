import { expect, it, onTestFinished, vi } from 'vitest';
import { Home } from '../home/home';
import { SessionRecords } from '../records/records';
import { tempHome } from '../testing/open-home';
import { WriteQueue } from './write-queue';

function gate() {
  let open = () => {};
  return {
    opened: new Promise((resolve) => {
      open = resolve;
    }),
    open,
  };
}

it('lets other sessions write during a wait, and neither the same session nor the whole home', async () => {
  const queue = new WriteQueue(() => {});
  const { opened, open } = gate();
  const done = [];
  const write = (name, scope, waits) =>
    queue.run(async (tx) => {
      if (waits) await tx.stepAsideFor(opened);
      done.push(name);
    }, scope);
  const all = [write('first', 'a', true), write('same', 'a'), write('other', 'b'), write('home'), write('late', 'c')];
  await all[2];
  await new Promise(setImmediate);
  expect(done).toEqual(['other']);
  open();
  await Promise.all(all);
  expect(done).toEqual(['other', 'first', 'same', 'home', 'late']);
});

it('does not keep a newcomer behind a crowd that is back from its wait', async () => {
  const queue = new WriteQueue(() => {});
  const { opened, open } = gate();
  const done = [];
  let newcomer = Promise.resolve();
  const crowd = Array.from({ length: 50 }, (_, index) =>
    queue.run(async (tx) => {
      await tx.stepAsideFor(opened);
      if (done.push(index) === 1) newcomer = queue.run(async () => void done.push('newcomer'), 'x');
    }, `chat ${index}`),
  );
  await new Promise(setImmediate);
  open();
  await Promise.all([...crowd, newcomer]);
  expect(done.indexOf('newcomer')).toBe(1);
});

it("keeps the crowd's later writes, too, from holding up a newcomer", async () => {
  const queue = new WriteQueue(() => {});
  const scopes = Array.from({ length: 50 }, (_, index) => `chat ${index}`);
  await Promise.all(scopes.map((scope) => queue.run((tx) => tx.stepAsideFor(Promise.resolve()), scope)));
  const done = [];
  await Promise.all(
    [...scopes, 'newcomer', undefined].map((scope) => queue.run(async () => void done.push(scope), scope)),
  );
  expect([done.indexOf('newcomer'), done.indexOf(undefined)]).toEqual([1, 51]);
});

it('runs a write whose scope leaves the crowd at the moment that it asks', async () => {
  const uptime = vi.spyOn(process, 'uptime').mockReturnValue(0);
  onTestFinished(() => uptime.mockRestore());
  const queue = new WriteQueue(() => {});
  await queue.run((tx) => tx.stepAsideFor(Promise.resolve()), 'a');
  uptime.mockReturnValue(61).mockReturnValueOnce(59);
  expect(await queue.run(async () => 'ran', 'a')).toBe('ran');
});

it('refuses a transaction that has outlived its write', async () => {
  const files = tempHome({ config: {} });
  const home = new Home({ stateDir: files.dir, env: {} });
  const tx = await home.write(async (tx) => tx);
  await expect(new SessionRecords(home).stores.of('main').commit(tx, [['a', {}]])).rejects.toThrow(
    'after its write had ended',
  );
});

it('rewrites the store once for commits that wait together, and keeps a touch made meanwhile', async () => {
  const files = tempHome({ config: {}, rows: { old: { sessionId: 'old', updatedAt: 1 } } });
  const home = new Home({ stateDir: files.dir, env: {} });
  const records = new SessionRecords(home);
  const [store] = await records.stores.refreshed();
  const rewrites = [];
  records.rowsChanged.listen(({ keys }) => keys[0] !== 'old' && rewrites.push(keys));
  const keys = Array.from({ length: 100 }, (_, index) => `new ${index}`);
  await Promise.all([
    ...keys.map((key) => home.write((tx) => store.commit(tx, [[key, { sessionId: key }]]), { only: key })),
    home.write((tx) => store.touch(tx, 'old', { updatedAt: 2 }), { only: 'old' }),
  ]);
  expect(rewrites.flat()).toEqual(keys);
  expect(rewrites.length).toBeLessThanOrEqual(10);
  expect(Object.keys(files.rows())).toEqual(['old', ...keys]);
  const [reread] = await new SessionRecords(new Home({ stateDir: files.dir, env: {} })).stores.refreshed();
  expect(reread.rows.get('old').updatedAt).toBe(2);
  await records.close();
});
