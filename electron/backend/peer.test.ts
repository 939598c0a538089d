import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { reason } from '../../shared/words';
import { PeerBackend } from './peer';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] }));
afterEach(() => void vi.useRealTimers());

/** A call that its peer has taken. The test answers for the peer. */
async function takenCall(name = 'sessions.list') {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const why = reason('home.servedElsewhere', { pid: 7 });
  const peer = new PeerBackend({ kind: 'tidewatch', pid: 7, port: server.address().port, token: 't', reason: why });
  const outcome = peer.call(name, {}).catch((failure) => failure);
  const [request, response] = await once(server, 'request');
  await text(request);
  return { server, outcome, response };
}

it('asks for a restart of a peer whose earlier conversations have no ids', async () => {
  const { outcome, response } = await takenCall('archive.list');
  response.end(JSON.stringify({ result: { conversations: [{ agentId: 'main', file: 'a.jsonl' }] } }));
  expect(await outcome).toMatchObject({ reason: reason('peer.older', { pid: 7 }) });
});

it('waits as long as a call takes while the peer answers, even with "no such route"', async () => {
  const { server, outcome, response } = await takenCall();
  for (let second = 0; second < 120; second++) {
    vi.advanceTimersByTime(1000);
    const [probe, answer] = await Promise.race([
      once(server, 'request'),
      outcome.then((early) => Promise.reject(early)),
    ]);
    answer.writeHead(404).flushHeaders();
    // The caller hangs up once it has read the answer.
    await once(probe.socket, 'close');
  }
  response.end('{"result":["late"]}');
  expect(await outcome).toEqual(['late']);
  expect(vi.getTimerCount()).toBe(0);
});

it.each([
  ['before it answers', () => {}],
  ['half-way through its answer', (response) => new Promise((resolve) => response.write('{"res', resolve))],
])('gives up on a peer that falls silent %s, and says that the work may be done', async (_, begin) => {
  const { outcome, response } = await takenCall();
  await begin(response);
  vi.advanceTimersByTime(10_000);
  expect(await outcome).toMatchObject({ code: 'unreachable', reason: { code: 'peer.fellSilent' } });
});
