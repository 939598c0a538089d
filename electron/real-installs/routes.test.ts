import { describe, expect, it } from 'vitest';
import type { Backend } from '../../shared/api';
import { routeFields } from '../../shared/routing/reply-route';
import type { SessionRow } from '../../shared/sessions/row';
import { directRow } from '../testing/direct-chats';
import { NOON, openHome } from '../testing/open-home';
import { serveHome } from '../testing/served-home';

const MAIN = 'agent:main:main';
const ISOLATED = { session: { dmScope: 'per-channel-peer' } };
const NUMBER = '+15550101';
const UUID = '0b6d2c1e-1111-4222-8333-944455556666';

const replyingTo = (channel: string, to: string): SessionRow => ({
  sessionId: 'a',
  updatedAt: NOON,
  ...routeFields({ channel, to }),
});

async function routeFindings(backend: Backend): Promise<string[]> {
  const { findings } = await backend.call('health.audit', {});
  return findings.map(({ checkId }) => checkId).filter((id) => id.startsWith('session.route.'));
}

async function findingsFor(channel: string, peer: string, to: string): Promise<string[]> {
  const rows = { [`agent:main:${channel}:direct:${peer}`]: replyingTo(channel, to) };
  return routeFindings((await openHome({ config: ISOLATED, rows })).backend);
}

describe("a direct chat's route", () => {
  it.each([
    ['imessage', NUMBER, `sms:${NUMBER}`],
    ['imessage', NUMBER, `iMessage:${NUMBER}`],
    ['imessage', NUMBER, 'auto:+1 (555) 01-01'],
    ['imessage', NUMBER, 'chat_id:18'],
    ['imessage', NUMBER, 'imessage:chat:18'],
    ['imessage', NUMBER, `chat_guid:iMessage;-;${NUMBER}`],
    ['imessage', NUMBER, `chat_identifier:${NUMBER}`],
    ['imessage', 'noor@example.org', 'imessage:Noor@example.org'],
    ['bluebubbles', NUMBER, `bluebubbles:chat_guid:any;-;${NUMBER}`],
    ['signal', NUMBER, `signal:uuid:${UUID}`],
    ['signal', `uuid:${UUID}`, UUID],
    ['whatsapp', NUMBER, '15550101@s.whatsapp.net'],
    ['feishu', 'ou_1', 'chat:oc_1'],
    ['googlechat', 'users/1', 'googlechat:spaces/AAA'],
    ['msteams', 'ab12', 'conversation:a:1xyz'],
  ])('is its own on %s: %s, replying to %s', async (channel, peer, to) => {
    expect(await findingsFor(channel, peer, to)).toEqual([]);
  });

  it.each([
    ['imessage', NUMBER, 'sms:+15550102'],
    ['imessage', NUMBER, 'chat_guid:iMessage;-;+15550102'],
    ['imessage', NUMBER, 'chat_guid:iMessage;+;chat1234'],
    ['imessage', NUMBER, 'chat_identifier:+15550102'],
    ['signal', NUMBER, 'signal:+15550102'],
    ['signal', `uuid:${UUID}`, `uuid:${UUID.replace('0b', '1c')}`],
    ['whatsapp', NUMBER, '15550101@g.us'],
    ['feishu', 'ou_1', 'user:ou_2'],
  ])('is astray on %s: %s, replying to %s', async (channel, peer, to) => {
    expect(await findingsFor(channel, peer, to)).toEqual(['session.route.astray']);
  });

  it('is doubled by a main session that writes the same number another way', async () => {
    const rows = {
      [MAIN]: replyingTo('imessage', `sms:${NUMBER}`),
      [`agent:main:imessage:direct:${NUMBER}`]: replyingTo('imessage', `imessage:${NUMBER}`),
    };
    expect(await routeFindings((await openHome({ config: ISOLATED, rows })).backend)).toEqual([
      'session.route.doubled',
    ]);
  });

  it('counts one sender, whichever service carried the message', async () => {
    const origin = { provider: 'imessage', chatType: 'direct', from: `sms:${NUMBER}` };
    const rows = { [`agent:main:imessage:direct:${NUMBER}`]: { ...replyingTo('imessage', origin.from), origin } };
    const { backend } = await openHome({ config: ISOLATED, rows });
    expect((await backend.call('rules.read', {})).peers).toMatchObject([{ channel: 'imessage', peerId: NUMBER }]);
  });
});

it("repairs an iMessage group's route to the target that OpenClaw wrote, and not to a bare number", async () => {
  const origin = { provider: 'imessage', chatType: 'group', to: 'chat_id:18' };
  const [key, id] = ['agent:main:imessage:group:18', 'session.route.astray'];
  const { files, backend } = await openHome({ rows: { [key]: { ...replyingTo('telegram', 'telegram:5'), origin } } });
  await backend.call('health.repair', { id, ...(await backend.call('health.previewRepair', { id })) });
  expect(files.rows()[key]).toMatchObject({ lastChannel: 'imessage', lastTo: 'chat_id:18' });
});

describe('a draft that would double a route', () => {
  const TOM = 'agent:main:telegram:direct:5';
  const scope = (value: string) => ({ edits: [{ path: ['session', 'dmScope'], value }] });

  it.each([
    ['main', 'per-channel-peer'],
    ['per-channel-peer', 'main'],
  ])('is predicted from %s to %s, and Health finds it after the next message', async (from, to) => {
    const { backend, send } = await serveHome({ config: { session: { dmScope: from } } });
    const tom = { channel: 'telegram', peerId: '5' };
    await send('Before', tom);
    const { doubled } = await backend.call('rules.preview', scope(to));
    expect(doubled).toMatchObject({
      count: 1,
      items: [{ route: { to: 'telegram:5' }, mainKey: MAIN, otherKeys: [TOM] }],
    });

    await backend.call('rules.save', { ...scope(to), ...(await backend.call('rules.diff', scope(to))) });
    expect(await routeFindings(backend)).toEqual([]);
    await send('After', tom);
    expect(await routeFindings(backend)).toEqual(['session.route.doubled']);
  });

  const tom = directRow('telegram:5', NOON);
  it.each([
    [
      'the operator chose the route',
      {},
      { [MAIN]: { ...tom, chosenRoute: { channel: 'telegram', to: 'telegram:5' } } },
    ],
    ['the main session has no route', ISOLATED, { [MAIN]: { sessionId: 'm' }, [TOM]: tom }],
    ['it is doubled already', ISOLATED, { [MAIN]: { ...tom, sessionId: 'm' }, [TOM]: tom }],
  ])('is not predicted where %s', async (_, config, rows) => {
    const { backend } = await openHome({ config, rows });
    const { strand, doubled } = await backend.call('rules.preview', scope('per-peer'));
    expect([strand.count, doubled?.count]).toEqual([1, 0]);
  });
});
