import { expect, it, onTestFinished } from 'vitest';
import { sendJson, serveJson } from '../testing/loopback';
import { startChannels } from './testing/harness';

async function start(...statuses) {
  const posts = [];
  const bridge = await serveJson((request, body, response) => {
    posts.push({ ...body, authorization: request.headers.authorization });
    sendJson(response, statuses.shift() ?? 200, {}, { location: '/elsewhere' });
  });
  onTestFinished(bridge.close);
  const { channels } = await startChannels({}, { http: [{ name: 'sms', url: bridge.url, token: 'shh' }] });
  return { posts, deliver: () => channels.deliver({ channel: 'sms', accountId: 'work', to: '+4412' }, '你好') };
}

it('posts a reply, and repeats it under the same id while the bridge is unwell', async () => {
  const { posts, deliver } = await start(503);
  await deliver();
  expect(posts[0]).toMatchObject({ channel: 'sms', to: '+4412', text: '你好', authorization: 'Bearer shh' });
  expect(posts).toEqual([posts[0], posts[0]]);
});

it.each([307, 404])('fails at once on status %i', async (status) => {
  const { posts, deliver } = await start(status);
  await expect(deliver()).rejects.toThrow(`status ${status}`);
  expect(posts).toHaveLength(1);
});
