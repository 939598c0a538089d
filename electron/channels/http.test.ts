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
  const { deliver } = await startChannels({}, { http: [{ name: 'sms', url: bridge.url, token: 'shh' }] });
  return { posts, deliver: () => deliver({ channel: 'sms', accountId: 'work', to: '+4412' }, '你好') };
}

it('posts a reply', async () => {
  const { posts, deliver } = await start();
  await deliver();
  expect(posts).toMatchObject([{ channel: 'sms', to: '+4412', text: '你好', authorization: 'Bearer shh' }]);
});

it.each([
  [307, 'refused'],
  [404, 'refused'],
  [429, 'not-taken'],
  [503, 'not-taken'],
])('takes status %i to mean %s', async (status, outcome) => {
  const { posts, deliver } = await start(status);
  await expect(deliver()).rejects.toMatchObject({ outcome, message: expect.stringContaining(`status ${status}`) });
  expect(posts).toHaveLength(1);
});
