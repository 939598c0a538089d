import { expect, it } from 'vitest';
import { say } from '../../shared/words';
import { serveChats } from '../testing/served-chats';

it('marks as stranded every row of a person but the one that their next message reaches', async () => {
  const { backend, send, reconfigure } = await serveChats();
  const identityLinks = { Tom: ['telegram:111'] };
  const rules = [
    { dmScope: 'per-peer' },
    { dmScope: 'per-channel-peer' },
    { dmScope: 'per-account-channel-peer' },
    { dmScope: 'per-peer', identityLinks },
    { dmScope: 'per-channel-peer' },
  ];
  const keys = new Set();
  for (const session of rules) {
    reconfigure({ session });
    await backend.call('home.refresh', {});
    const before = await backend.call('sessions.list', {});
    const { sessionKey } = await send('hello', { peerId: '111', senderName: 'Tom' });
    const others = [...keys].filter((key) => key !== sessionKey);
    expect(before.filter(({ stranded }) => stranded).map(({ key }) => key)).toEqual(others);
    keys.add(sessionKey);
  }
  expect(keys.size).toBe(4);
});

it('names a linked person by the link, whoever of them wrote last', async () => {
  const session = { dmScope: 'per-peer', identityLinks: { Tom: ['telegram:111', 'sms:+111'] } };
  const { backend, send } = await serveChats({ config: { session } });
  for (const sender of [
    { peerId: '111', senderName: 'Thomas Reed' },
    { channel: 'sms', peerId: '+111', senderName: 'Work phone' },
  ]) {
    await send('hello', sender);
    expect((await backend.call('sessions.list', {})).map(({ name }) => say(name))).toEqual(['Tom']);
  }
});
