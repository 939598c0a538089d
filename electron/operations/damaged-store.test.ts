import { expect, it } from 'vitest';
import { serveHome } from '../testing/served-home';

it('refuses ahead what needs a damaged store, for the reason that it would fail with', async () => {
  const { backend, files, send } = await serveHome();
  const { sessionId } = await send('hello');
  await send('/new');
  const restore = { key: 'main', sessionId };
  expect(await backend.call('archive.checkRestore', restore)).toEqual({ notes: [], warnings: [] });
  expect((await backend.call('home.state', {})).refusals['archive.restore']).toBeUndefined();

  files.write('agents/main/sessions/sessions.json', '{"agent:main:main": {');
  const refused = { reason: { code: 'store.unreadable' } };
  await expect(backend.call('archive.checkRestore', restore)).rejects.toMatchObject(refused);
  await expect(backend.call('archive.restore', restore)).rejects.toMatchObject(refused);
  await expect(backend.call('chat.post', { key: 'main', text: 'hi' })).rejects.toMatchObject(refused);
  const { refusals } = await backend.call('home.state', {});
  for (const name of ['archive.restore', 'chat.post', 'chat.testModel', 'cron.run'])
    expect(refusals[name]).toMatchObject(refused.reason);
  expect(refusals['archive.recover']).toBeUndefined();
});
