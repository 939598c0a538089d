import { describe, expect, it } from 'vitest';
import { operations } from '../api';
import { reason } from '../words';
import { parseGatewayAddress, plainTextWarning } from './address';
import { refusalsOf, SCOPES, wayOf } from './capabilities';
import { configPatch } from './config-patch';

describe('an address', () => {
  it.each([
    [' wss://gw.example/ ', { url: 'wss://gw.example' }],
    ['https://GW.example/claw/#token=abc', { url: 'wss://gw.example/claw', token: 'abc' }],
    ['http://127.0.0.1:18701/?token=abc', { url: 'ws://127.0.0.1:18701', token: 'abc' }],
    ['attic.local', { url: 'ws://attic.local:18789' }],
    ['attic.local:80', { url: 'ws://attic.local' }],
    ['[::1]', { url: 'ws://[::1]:18789' }],
  ])('is read from %j', (typed, address) => {
    expect(parseGatewayAddress(typed)).toEqual(address);
  });

  it.each(['', 'two words', 'ftp://gw.example', 'wss://me:hunter2@gw.example', 'ws://gw.example:99999'])(
    'is refused as %j, without being repeated',
    (typed) => {
      expect(() => parseGatewayAddress(typed)).toThrow(/^That is not a gateway address(?!.*hunter2)/);
    },
  );

  it.each([
    ['ws://127.0.0.1:1', false],
    ['ws://localhost', false],
    ['ws://[::1]', false],
    ['wss://gw.example', false],
    ['ws://192.0.2.1', true],
    ['ws://127.0.0.1.example', true],
    ['ws://localhost.example', true],
  ])('%s draws a warning: %s', (url, warned) => {
    expect(plainTextWarning(url) !== null).toBe(warned);
  });
});

describe('the table of capabilities', () => {
  const reach = { files: true, gateway: { scopes: SCOPES, searches: false }, down: null };
  const writes = Object.entries(operations).flatMap(([name, { access }]) => (access === 'write' ? name : []));

  it('never sends a write to the files', () => {
    expect(writes.filter((name) => wayOf(name, reach) === 'files')).toEqual([]);
  });

  it('refuses an operation that it does not know', () => {
    expect(wayOf('sessions.teleport', reach)).toEqual(reason('attach.no.ownGateway'));
  });

  it('offers the archive only with files, and search with files or a gateway that has it', () => {
    const ways = (change) => ['archive.list', 'search.run'].map((name) => wayOf(name, { ...reach, ...change }));
    expect(ways({})).toEqual(['files', 'files']);
    expect(ways({ files: false })).toEqual([reason('attach.no.archive'), reason('attach.no.search')]);
    expect(ways({ files: false, gateway: { scopes: SCOPES, searches: true } })[1]).toBe('socket');
  });

  it('refuses every write while the socket is down, and still shows what was seen', () => {
    const refusals = refusalsOf({ ...reach, files: false, down: reason('attach.lost', { url: 'ws://localhost' }) });
    expect(writes.filter((name) => !refusals[name])).toEqual([]);
    expect(refusals['sessions.list']).toBeUndefined();
  });
});

describe('a config patch', () => {
  const config = { session: { reset: { mode: 'daily', atHour: 5 }, identityLinks: { ana: ['a:1'], bo: ['b:2'] } } };

  it('removes what a replaced block no longer has, which a merge alone would keep', () => {
    const { raw } = configPatch(config, [{ path: ['session', 'reset'], value: { mode: 'idle', idleMinutes: 9 } }]);
    expect(JSON.parse(raw)).toEqual({ session: { reset: { mode: 'idle', atHour: null, idleMinutes: 9 } } });
  });

  it('names every list that goes with a removed block', () => {
    expect(configPatch(config, [{ path: ['session', 'identityLinks'], value: null }])).toEqual({
      raw: '{"session":{"identityLinks":null}}',
      replacePaths: ['session.identityLinks.ana', 'session.identityLinks.bo'],
    });
  });
});
