import { describe, expect, it } from 'vitest';
import { serveChats, streaming, viewOf, waitFor } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';

const MAIN = 'agent:main:main';
const PER_PEER = { session: { dmScope: 'per-peer' } };

describe('Stop', () => {
  it("ends one session's turn, and neither another's nor the message that waits behind it", async () => {
    const { backend, model, send, clock } = await serveHome({ config: PER_PEER });
    model.hold({ reply: 'Endless words' });
    const stopped = send('Loop', { peerId: '1' });
    await streaming(backend).toEqual(['Endless ']);
    const finish = model.hold({ reply: 'Slow words' });
    const other = send('Think', { peerId: '2' });
    await streaming(backend).toHaveLength(2);
    const waiting = send('Next', { peerId: '1' });
    const key = 'agent:main:direct:1';
    expect(await viewOf(backend, key)).toMatchObject({ busy: true, busySince: clock.time });

    expect(await backend.call('chat.stop', { key })).toEqual({ sessionKey: key, stopped: true });
    expect(await stopped).toMatchObject({ stopped: true, reply: { text: 'The reply was stopped.' } });
    expect((await waiting).reply.text).toBe('Re: Loop\n\nNext');
    finish();
    expect((await other).reply.text).toBe('Slow words');
    expect(await backend.call('chat.stop', { key })).toEqual({ sessionKey: key, stopped: false });
    await expect(backend.call('chat.stop', { key: 'nobody' })).rejects.toMatchObject({ code: 'not-found' });
  });

  it('is no failure, keeps what was said so far, and does not end the conversation', async () => {
    const { backend, model, send } = await serveHome();
    const { sessionId } = await send('Remember the kayak');
    model.hold({ reply: 'Endless words' });
    const turn = send('Loop');
    await streaming(backend).toEqual(['Endless ']);
    await backend.call('chat.stop', { key: MAIN });
    expect((await turn).failure).toBeUndefined();
    expect(await viewOf(backend, MAIN)).toMatchObject({
      busy: false,
      lastRunFailed: false,
      lastRun: { outcome: 'stopped' },
    });
    const { items } = await backend.call('transcript.page', { conversation: { key: MAIN } });
    expect(items.at(-1)).toMatchObject({ stopped: true, error: null, parts: [{ text: 'Endless ' }] });
    expect(await send('Again')).toMatchObject({ sessionId, reset: null });
    expect(model.requests.at(-1).messages[0].text).toBe('Remember the kayak');
  });

  it('as /stop, like /status, goes ahead of the turn and of what waits, and is answered once', async () => {
    const { backend, model, telegram } = await serveChats();
    model.hold({ reply: 'Endless words' });
    telegram.post({ from: 111, text: 'Loop' });
    await streaming(backend).toEqual(['Endless ']);
    const texts = () => telegram.sent.map(({ text }) => text);
    for (const text of ['Next', '/status']) telegram.post({ from: 111, text });
    await waitFor(texts).toEqual([expect.stringContaining(MAIN)]);
    const finish = model.hold({ reply: 'Second reply' });
    telegram.post({ from: 111, text: '/stop' });
    await waitFor(() => texts().slice(1)).toEqual(['The reply was stopped.']);
    finish();
    await waitFor(() => texts().slice(2)).toEqual(['Second reply']);
    await waitFor(async () => (await viewOf(backend, MAIN)).busy).toBe(false);
    telegram.post({ from: 111, text: '/stop' });
    await waitFor(() => texts().slice(3)).toEqual(['No turn was running.']);
  });
});
