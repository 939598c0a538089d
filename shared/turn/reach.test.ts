import { expect, it } from 'vitest';
import { parseKey } from '../routing/keys';
import { isStranded } from './reach';

const agents = { list: [{ id: 'main', default: true }, { id: 'support' }] };
const bindings = [{ agentId: 'support', match: { channel: 'slack', teamId: 'T1' } }];
const inSpace = { provider: 'googlechat', from: 'googlechat:users/7', to: 'googlechat:spaces/AbC' };
const onSlack = { provider: 'slack', from: 'slack:U1' };

it.each([
  ['agent:main:googlechat:direct:spaces/abc', inSpace, { dmScope: 'per-channel-peer' }, false],
  ['agent:main:googlechat:direct:spaces/abc', inSpace, { dmScope: 'main' }, true],
  ['agent:support:slack:direct:u1', onSlack, { dmScope: 'per-channel-peer' }, false],
  ['agent:support:slack:direct:u1', undefined, { dmScope: 'per-channel-peer' }, false],
  ['agent:main:slack:direct:u1', undefined, { dmScope: 'per-channel-peer' }, false],
  ['agent:main:slack:direct:u1', undefined, { dmScope: 'per-peer' }, true],
  ['agent:main:direct:tom', onSlack, { dmScope: 'per-peer', identityLinks: { tom: ['slack:U1'] } }, false],
  ['agent:main:direct:tom', onSlack, { dmScope: 'per-peer' }, true],
])('%s from %j under %j is stranded: %s', (key, origin, session, stranded) => {
  const chat = { agentId: parseKey(key).agentId, key, row: { origin } };
  expect(isStranded({ agents, bindings, session }, chat)).toBe(stranded);
});
