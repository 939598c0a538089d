import { pathToFileURL } from 'node:url';
import { DAY_MS } from '../../shared/time/units';
import { expect } from '../support';
import { MAYA, sessionRow } from '../support/lived-in-home';
import { test } from '../support/with-command-line';
import { notOnceOnDisk } from './confirmed';

test('a window, a gateway and the command line write at once, as the gateway comes and goes', async ({
  cli,
  home,
  launch,
}) => {
  const app = await launch({ home: home.dir });
  const confirmed: string[] = [];
  const resets: string[] = [];
  const repeat = async (work: (index: number) => Promise<unknown>): Promise<void> => {
    for (let index = 0; index < 6; index++) await work(index);
  };
  const everyone = (phase: string, ...more: ((index: number) => Promise<unknown>)[]): Promise<unknown> => {
    const fromWindow = async (index: number): Promise<void> => {
      await app.call('chat.send', { key: MAYA, text: `window ${phase} ${index}` });
      confirmed.push(`window ${phase} ${index}`);
    };
    const fromCommandLine = async (): Promise<void> => {
      resets.push((await cli.json<{ sessionId: string }>('sessions', 'reset', MAYA)).sessionId);
    };
    return Promise.all([fromWindow, fromCommandLine, ...more].map(repeat));
  };

  await everyone('alone');
  const starts = await Promise.allSettled([cli.startGateway(), cli.startGateway()]);
  const [gateway, ...others] = starts.flatMap((start) => (start.status === 'fulfilled' ? [start.value] : []));
  expect(others).toEqual([]);
  await everyone('served', async (index) => {
    await gateway?.send(`bridge ${index}`, { peerId: '111' });
    confirmed.push(`bridge ${index}`);
  });
  await gateway?.stop('SIGKILL');
  await everyone('again');

  expect(notOnceOnDisk(confirmed, home)).toEqual([]);
  expect(home.rows()[MAYA]?.usageFamilySessionIds).toEqual(['maya', ...resets]);
  await expect(sessionRow(app.page, 'Maya')).toBeVisible();
});

test('a clock that jumps a year ahead and back erases no conversation', async ({ cli, home, model }) => {
  home.writeConfig({ ...model.config, session: { dmScope: 'per-peer', maintenance: { mode: 'enforce' } } });
  const offsetFile = home.write('clock-offset', '0');
  const shim = `import { readFileSync } from 'node:fs'; const { now } = Date;
    Date.now = () => now() + Number(readFileSync(${JSON.stringify(offsetFile)}, 'utf8'));`;
  const gateway = await cli.startGateway({
    env: { NODE_OPTIONS: `--import ${pathToFileURL(home.write('clock.mjs', shim))}` },
  });
  await gateway.send('yesterday');
  await gateway.send('/new today');

  home.write('clock-offset', String(365 * DAY_MS));
  expect(await gateway.send('next year')).toMatchObject({ reset: 'daily' });
  await expect.poll(() => gateway.stderr).toContain('The clock has leapt');
  home.write('clock-offset', '0');
  const back = await gateway.send('today again');
  expect(await gateway.send('and on')).toMatchObject({ sessionId: back.sessionId, reset: null });
  expect(await gateway.stop()).toBe(0);
  expect(
    notOnceOnDisk(['Remember the blue kayak', 'yesterday', 'today', 'next year', 'today again', 'and on'], home),
  ).toEqual([]);
});

test('a model that hangs costs one turn, and holds up neither other chats, a reset nor the exit', async ({
  cli,
  home,
  model,
}) => {
  home.writeConfig({ ...model.config, session: { dmScope: 'per-peer' } });
  const gateway = await cli.startGateway();
  model.next({ hang: true });
  const stuck = gateway.send('anyone there?');
  await expect.poll(() => model.requests.length).toBe(1);
  expect(await gateway.send('hello', { peerId: '2' })).toMatchObject({ reply: { text: 'Re: hello' } });
  await gateway.call('sessions.reset', { key: 'direct:1' });

  expect(await gateway.stop()).toBe(0);
  expect(await stuck).toMatchObject({ failure: { code: 'model-failed' } });
  expect([notOnceOnDisk(['anyone there?'], home), gateway.stderr]).toEqual([[], expect.stringContaining('mock/large')]);
});
