import { utimesSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { serveJson } from '../testing/loopback';
import { backendOn, tempHome } from '../testing/open-home';
import { GATEWAY_LOCK } from '../testing/system';
import { Home } from './home';
import { WriteLock } from './write-lock';

it('asks again who owns the home after waiting for the lock', async () => {
  const files = tempHome({ config: {} });
  const home = new Home({ stateDir: files.dir, env: {} });
  const [refresh, work] = [vi.spyOn(home, 'refresh'), vi.fn(async () => {})];
  const lock = new WriteLock(files.dir);
  await lock.take();
  const written = home.write(work);
  await expect.poll(() => refresh.mock.settledResults[0]?.type).toBe('fulfilled');
  files.write(GATEWAY_LOCK, JSON.stringify({ pid: process.pid }));
  lock.release();
  await expect(written).rejects.toMatchObject({ code: 'read-only' });
  expect(work).not.toHaveBeenCalled();
});

it('takes over from a dead Tidewatch whose pid was given out again, where start times are unknown', async () => {
  const files = tempHome({ config: {} });
  const server = await serveJson(() => {});
  const serving = {
    pid: process.pid,
    startTime: 0,
    home: files.dir,
    port: Number(new URL(server.url).port),
    token: 't',
  };
  const home = new Home({ stateDir: files.dir, env: {} });
  const ownerWithAge = async (ageMs) => {
    const at = new Date(Date.now() - ageMs);
    utimesSync(files.write('tidewatch/serving.json', JSON.stringify(serving)), at, at);
    await home.refresh();
    return home.owner.kind;
  };
  expect(await ownerWithAge(3_600_000)).toBe('tidewatch');
  await server.close();
  expect(await ownerWithAge(0)).toBe('tidewatch');
  expect(await ownerWithAge(3_600_000)).toBe('none');
});

it('shows an outside store, read-only, although settings.json is damaged', async () => {
  const elsewhere = tempHome({ rows: { 'agent:main:main': { sessionId: 'a', updatedAt: 1 } } });
  const config = { session: { store: elsewhere.storePath() } };
  const backend = await backendOn(tempHome({ config, files: { 'tidewatch/settings.json': '{' } }));
  const { stores } = await backend.call('home.state', {});
  expect(stores).toMatchObject([{ sessions: 1, unconfirmedPath: elsewhere.storePath() }]);
});
