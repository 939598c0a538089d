import { describe, expect, it } from 'vitest';
import { SECOND_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { findingsOf, serveChats, viewOf, waitFor } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';

const PER_PEER = { session: { dmScope: 'per-peer' } };

describe('when our own gateway is down', () => {
  it('a failing turn is on its row and in Health, less gravely once the model has answered elsewhere', async () => {
    const { backend, model, send, clock } = await serveHome({ config: PER_PEER });
    const finding = async () =>
      (await backend.call('health.audit', {})).findings.find(({ checkId }) => checkId === 'turns.failing');
    model.next({ fail: 402, reply: 'No credit' });
    await send('Hello', { peerId: '1' });
    expect((await viewOf(backend, 'agent:main:direct:1')).lastRun.error).toContain('No credit');
    expect([(await finding()).severity, say((await finding()).evidence[0])]).toEqual([
      'critical',
      expect.stringContaining('No credit'),
    ]);
    clock.time += SECOND_MS;
    await send('Hello', { peerId: '2' });
    expect((await finding()).severity).toBe('warn');
    await send('Again', { peerId: '1' });
    expect(await finding()).toBeUndefined();
  });

  it('a failing job is told of until it has run well', async () => {
    const { backend, model } = await serveHome();
    const { id } = await backend.call('cron.save', { name: 'Digest', schedule: '0 8 1 1 *', message: 'News' });
    model.next({ fail: 402, reply: 'No credit' });
    await expect(backend.call('cron.run', { id })).rejects.toThrow('No credit');
    expect((await backend.call('home.state', {})).failedJobs).toMatchObject([
      { id, reason: expect.stringContaining('No credit') },
    ]);
    expect((await findingsOf(backend)).filter((each) => /failing/.test(each))).toEqual(['cron.failing']);
    await backend.call('cron.run', { id });
    expect((await backend.call('home.state', {})).failedJobs).toBeUndefined();
  });

  it('a channel that keeps trying to reconnect is down after half a minute', async () => {
    const { backend, telegram, clock } = await serveChats();
    const state = async () =>
      (await backend.call('setup.state', {})).channels.find(({ channel }) => channel === 'telegram').state;
    await waitFor(state).toBe('connected');
    telegram.refuse('getUpdates', ...Array(50).fill({ status: 502 }));
    telegram.dropConnections();
    await waitFor(state).toBe('retrying');
    expect(await findingsOf(backend)).not.toContain('channels.telegram.failed');
    clock.time += 30 * SECOND_MS;
    expect(await findingsOf(backend)).toContain('channels.telegram.failed');
  });
});
