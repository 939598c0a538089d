import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../support';
import { MAYA } from '../support/lived-in-home';
import { test } from '../support/with-command-line';
import { notOnceOnDisk, timesRecorded } from './confirmed';

const works = ([command = '', ...args]: string[]): boolean => spawnSync(command, [...args, 'true']).status === 0;

test('on a full disk, says so, keeps what it confirmed, and goes on once there is room', async ({
  cli,
  home,
  model,
}) => {
  // The gateway alone sees a small disk over its home, with the same files on it.
  const smallDisk = 'cd "$0" && mount -t tmpfs -o size=1m small "$0" && cp -a . "$0" && cd / && exec "$@"';
  const under = ['unshare', '--map-root-user', '--mount', 'sh', '-c', smallDisk, home.dir];
  test.skip(!works(under), 'This system gives no private mounts.');
  const gateway = await cli.startGateway({ under });
  const seen = (path: string): string => join(`/proc/${gateway.child.pid}/root`, path);
  const filler = seen(join(home.dir, 'filler'));
  const confirmed = ['Remember the blue kayak'];
  const say = async (text: string): Promise<void> => {
    await gateway.send(text, { peerId: '111' });
    confirmed.push(text);
  };

  await say('before');
  expect(() => writeFileSync(filler, Buffer.alloc(2_000_000))).toThrow('ENOSPC');
  await expect(say('x'.repeat(20_000))).rejects.toThrow('The disk is full');
  await expect(gateway.call('sessions.reset', { key: MAYA })).rejects.toThrow('The disk is full');
  expect(JSON.parse(readFileSync(seen(home.storePath()), 'utf8'))[MAYA].sessionId).toBe('maya');

  rmSync(filler);
  await say('after');

  // The disk fills while the model works: a short reply still fits its transcript's last block, and a long one does not.
  for (const reply of ['Short', 'long '.repeat(4000)]) {
    const asked = model.requests.length;
    const release = model.hold({ reply });
    const outcome = gateway.send(`Say ${reply.length}`, { peerId: '111' });
    await expect.poll(() => model.requests.length).toBe(asked + 1);
    expect(() => writeFileSync(filler, Buffer.alloc(2_000_000))).toThrow('ENOSPC');
    release();
    expect(await outcome).toMatchObject({ reply: { text: reply } });
    rmSync(filler);
    await expect.poll(() => timesRecorded(home, seen(home.sessionsDir()), 'assistant').get(reply)).toBe(1);
  }
  await gateway.call('sessions.reset', { key: MAYA });
  expect(notOnceOnDisk(confirmed, home, seen(home.sessionsDir()))).toEqual([]);
  await expect.poll(() => readdirSync(seen(home.sessionsDir())).filter((name) => name.endsWith('.tmp'))).toEqual([]);
});

test('in a read-only folder, still lists, and refuses a change with the cause', async ({ cli, home }) => {
  // Root may write anywhere, unless it gives that up.
  const under = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-all'] : ['env'];
  test.skip(!works(under), 'Root cannot give up its right to write here.');
  const before = [home.rows(), home.fileNames()];
  for (const folder of [home.dir, home.sessionsDir()]) {
    chmodSync(folder, 0o500);
    const listed = await cli.run(['sessions'], { under });
    const reset = await cli.run(['sessions', 'reset', MAYA], { under });
    chmodSync(folder, 0o700);
    expect(listed).toMatchObject({ status: 0, stdout: expect.stringContaining('Maya') });
    expect(reset).toMatchObject({ status: 1, stderr: expect.stringContaining('refused access') });
    expect([home.rows(), home.fileNames()]).toEqual(before);
  }
});
