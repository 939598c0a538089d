import { startModelServer } from '../../electron/testing/model-server';
import { expect, test } from '../support';
import { ScratchOpenClaw } from './openclaw/scratch';

test('OpenClaw 2026.7 accepts all that the Gateway screen writes', async ({ launch }) => {
  const model = await startModelServer();
  const openclaw = await ScratchOpenClaw.create('json', { modelUrl: model.url });
  try {
    const app = await launch({ home: openclaw.stateDir });
    const bare = { id: 'org/bare:8b', alias: '', contextWindow: null, inputPrice: null, outputPrice: null };
    const models = [bare, { ...bare, id: 'full', alias: 'full', contextWindow: 8000, inputPrice: 1 }];
    await app.call('setup.saveProvider', {
      id: 'mine',
      isNew: true,
      api: 'anthropic-messages',
      baseUrl: model.url,
      models,
    });
    await app.call('setup.setDefaultModel', { model: 'mine/full' });

    const rooms = [{ id: '-100', requireMention: false, people: ['5'] }];
    const access = { enabled: true, groupPolicy: 'allowlist' as const, allowFrom: [], groupAllowFrom: ['6'], rooms };
    for (const direct of ['listed', 'anyone', 'nobody'] as const) {
      const accountId = direct === 'listed' ? 'default' : direct;
      const bot = { channel: 'telegram', accountId, isNew: true, token: `1:${direct}`, apiRoot: model.url } as const;
      await app.call('setup.saveBot', { ...bot, access: { ...access, direct } });
    }
    for (const accountId of ['default', 'work']) {
      await app.call('setup.saveBot', {
        ...{ channel: 'discord', accountId, isNew: true, token: accountId, apiRoot: model.url },
        access: { ...access, direct: 'listed', allowFrom: ['7'] },
      });
    }
    await app.call('setup.saveBridge', { name: 'sms', isNew: true, enabled: true, url: model.url, token: 'bridge' });
    await app.call('setup.saveHooks', { enabled: true, token: 'hook-token' });
    await app.call('setup.saveHeartbeat', { every: '2h', target: 'telegram', to: '5', prompt: 'Check' });

    const validation = await openclaw.run('config', 'validate');
    expect(validation.code, validation.stdout + validation.stderr).toBe(0);
    expect((await openclaw.run('config', 'get', 'agents.defaults.model.primary')).stdout).toContain('mine/full');
  } finally {
    await Promise.all([openclaw.dispose(), model.close()]);
  }
});
