import { cpSync, existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { backendOn, openHome, tempHome } from '../testing/open-home';
import { serveHome, TOKEN } from '../testing/served-home';
import { GATEWAY_LOCK } from '../testing/system';
import { WAITING_PER_SESSION } from './lanes';

const message = { channel: 'telegram', chatType: 'direct', peerId: '1', text: 'hi' };
const waitFor = (read) => expect.poll(read, { timeout: 40_000 });

it('refuses bad requests with a code and a cause, and records none', async () => {
  const { post, url, files } = await serveHome();
  const authorization = `Bearer ${TOKEN}`;
  const refusals = [
    [post('/v1/messages', message, {}), 401, 'Bearer'],
    [post('/v1/messages', message, { authorization: 'Bearer wrong' }), 401, 'Bearer'],
    [post('/v1/messages', message, { authorization, origin: 'https://example.com' }), 403, 'web page'],
    [post('/v1/messages', '{"channel":'), 400, 'JSON'],
    [post('/v1/messages', { ...message, chatType: 'dm' }), 400, 'chatType'],
    [post('/v1/messages', { ...message, text: ' ' }), 400, 'text'],
    [post('/v1/messages', { ...message, text: 'x'.repeat(2_000_000) }), 413, '1,048,576'],
    [post('/v1/operations/constructor', {}), 404, 'constructor'],
    [post('/v1/nothing', {}), 404, 'route'],
  ];
  for (const [pending, status, cause] of refusals) {
    const response = await pending;
    expect([response.status, (await response.json()).error]).toMatchObject([
      status,
      { code: /\w/, message: expect.stringContaining(cause) },
    ]);
  }
  const rebound = await new Promise((resolve) =>
    request(`${url}/v1/stream`, { headers: { host: 'example.com', authorization } }, resolve).end(),
  );
  expect([rebound.resume().statusCode, existsSync(files.storePath())]).toEqual([403, false]);
});

it('lets 200 messages wait on a session, and answers 429 to more', async () => {
  const { post, model } = await serveHome();
  const release = model.hold();
  const first = post('/v1/messages', message);
  await waitFor(() => model.requests.length).toBe(1);
  const waiting = Array.from({ length: WAITING_PER_SESSION + 1 }, () =>
    post('/v1/messages', { ...message, text: '/help' }),
  );
  expect((await Promise.race(waiting)).status).toBe(429);
  release();
  const answered = (await Promise.all([first, ...waiting])).filter(({ ok }) => ok);
  expect(answered).toHaveLength(WAITING_PER_SESSION + 1);
});

it('keeps a generated token across restarts', async () => {
  const { backend, files } = await openHome({ config: {} });
  const token = async () => {
    await backend.call('serve.set', { on: false });
    await backend.call('serve.set', { on: true, port: 0 });
    return JSON.parse(files.snapshot()['tidewatch/token.json']).token;
  };
  expect(await token()).toBe(await token());
});

it('is the way in for a second Tidewatch, which takes over when it stops', async () => {
  const { files, backend, send, clock } = await serveHome();
  const second = await backendOn(files, { clock });
  const events = [];
  expect(await second.call('home.state', {})).toMatchObject({ mode: 'served' });
  second.subscribe((event) => events.push(event));
  await waitFor(() => events.map(({ name }) => name)).toContain('home.reloaded');
  await second.call('sessions.list', {});
  const { sessionId } = await send('hello');
  await waitFor(() => events.find(({ name }) => name === 'sessions.changed')?.payload.changed[0].sessionId).toBe(
    sessionId,
  );
  expect(await second.call('sessions.reset', { key: 'main' })).toMatchObject({ previousSessionId: sessionId });
  await expect(second.call('sessions.reset', { key: 'nobody' })).rejects.toMatchObject({ code: 'not-found' });

  const copy = tempHome();
  cpSync(files.dir, copy.dir, { recursive: true });
  expect(await (await backendOn(copy)).call('home.state', {})).toMatchObject({ mode: 'embedded' });
  await backend.call('serve.set', { on: false });
  await waitFor(() => events.findLast(({ name }) => name === 'home.changed')?.payload.mode).toBe('embedded');
});

it('stops serving when OpenClaw appears', async () => {
  const { files, backend, url } = await serveHome();
  const names = [];
  backend.subscribe(({ name }) => names.push(name));
  files.write(GATEWAY_LOCK, JSON.stringify({ pid: process.pid, port: Number(new URL(url).port) }));
  await waitFor(() => existsSync(join(files.dir, 'tidewatch/serving.json'))).toBe(false);
  expect(names).toContain('serve.stopped');
});

it('takes up, at the next start, what was acknowledged and still waiting', async () => {
  const { post, model, backend, files, said } = await serveHome({ config: { hooks: { enabled: true, token: 'h' } } });
  model.next({ hang: true });
  for (const text of ['first', 'second', 'third'])
    await post('/hooks/x', { message: text }, { authorization: 'Bearer h' });
  await backend.call('serve.set', { on: false });
  const lastLines = () => said(files.rows()['agent:main:hook:x'].sessionId).map((text) => text.split('\n').at(-1));
  expect(lastLines()).toEqual(['first', '']);

  await backend.call('serve.set', { on: true, port: 0 });
  await waitFor(lastLines).toEqual(['first', '', 'second', 'second', 'third', 'third']);
  expect(Object.keys(files.snapshot()).filter((name) => name.includes('inbox/'))).toEqual([]);
});
