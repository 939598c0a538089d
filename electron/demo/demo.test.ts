import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { isNearLimit } from '../../shared/context/usage';
import { say } from '../../shared/words';
import { createDemo } from '.';

it('plays a history that has something for every screen, and leaves nothing behind', async () => {
  const { backend, dir, dispose } = await createDemo();
  try {
    const sessions = await backend.call('sessions.list', {});
    const ines = sessions.find(({ name }) => say(name) === 'Inês');
    expect(ines).toMatchObject({ docked: true, pinned: true, route: { channel: 'discord' } });
    expect(isNearLimit(ines?.context)).toBe(true);
    expect(new Set(sessions.map(({ agentId }) => agentId))).toEqual(new Set(['main', 'shop']));
    expect(new Set(sessions.map(({ kind }) => kind))).toEqual(
      new Set(['main', 'direct', 'group', 'channel', 'cron', 'hook']),
    );
    expect(sessions.filter(({ lastRunFailed }) => lastRunFailed)).toEqual([]);

    const { findings } = await backend.call('health.audit', {});
    expect(new Set(findings.map(({ fix }) => fix.kind))).toEqual(new Set(['session', 'rules', 'repair', 'gateway']));
    const { conversations } = await backend.call('archive.list', {});
    expect(new Set(conversations.map(({ kind }) => kind))).toEqual(new Set(['reset', 'unreferenced']));

    expect(sessions.filter(({ times }) => times.keep).map(({ name }) => name)).toEqual(['Book club']);
    expect((await backend.call('sessions.largest', { key: 'main' }))[0].kind).toBe('tool');
    const usage = await backend.call('usage.report', {});
    expect([usage.groups.length >= 29, usage.totals.unpricedCalls]).toEqual([true, 0]);
    expect((await backend.call('usage.waste', {})).findings.map(({ fix }) => fix.kind)).toEqual([
      'heartbeat',
      'budget',
    ]);

    const answer = await backend.call('chat.send', { key: 'agent:main:direct:kofi', text: 'Hello' });
    expect(answer.reply?.text).toContain('This is the demo');
  } finally {
    await dispose();
  }
  expect(existsSync(dir)).toBe(false);
});
