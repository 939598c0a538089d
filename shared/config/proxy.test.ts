import { expect, it } from 'vitest';
import { proxyAddress, proxyFor, proxyInList, proxySettings } from './proxy';

const via = { proxy: 'p' };

it.each([
  ['https://a.test', {}, 'system'],
  ['https://a.test', { HTTPS_PROXY: ' p ' }, via],
  ['https://a.test', { https_proxy: 'p', HTTPS_PROXY: 'other' }, via],
  ['https://a.test', { HTTP_PROXY: 'p' }, via],
  ['https://a.test', { ALL_PROXY: 'p', HTTPS_PROXY: '' }, via],
  ['http://a.test', { HTTPS_PROXY: 'p' }, 'system'],
  ...['localhost:1', '127.0.0.1', '127.8.0.1', '[::1]:1', '0.0.0.0', 'x.localhost'].map((host) => [
    `http://${host}`,
    { ALL_PROXY: 'p' },
    'direct',
  ]),
  ['http://127.0.0.1.a.test', { ALL_PROXY: 'p' }, via],
])('%s with %o goes %o', (url, env, choice) => {
  expect(proxyFor(new URL(url), proxySettings(env))).toEqual(choice);
});

it.each([
  ['https://api.a.test', 'b.test, A.test', true],
  ['https://api.a.test', '.a.test', true],
  ['https://api.a.test', '*.a.test', true],
  ['https://nota.test', 'a.test', false],
  ['https://a.test', '*', true],
  ['https://a.test', 'a.test:443', true],
  ['https://a.test:8443', 'a.test:443', false],
  ['http://192.0.2.7:11434', '192.0.2.0/24', true],
  ['http://192.0.2.200', '192.0.2.0/25', false],
  ['http://[2001:db8::1]', '2001:db8::1', true],
  ['https://a.test', ',', false],
])('%s with NO_PROXY=%s is exempt: %s', (url, NO_PROXY, isExempt) => {
  expect(proxyFor(new URL(url), proxySettings({ ALL_PROXY: 'p', NO_PROXY }))).toEqual(isExempt ? 'direct' : via);
});

it("puts a channel's own proxy before the variables, but not before loopback", () => {
  const settings = proxySettings({ ALL_PROXY: 'other', NO_PROXY: '*' }, 'p');
  expect([proxyFor(new URL('https://a.test'), settings), proxyFor(new URL('http://localhost'), settings)]).toEqual([
    via,
    'direct',
  ]);
});

it('reads a proxy as people and Chromium write it', () => {
  expect(
    ['p.test:7890', 'socks5h://u:w@p.test:1', 'ftp://p.test', 'http://'].map((text) => proxyAddress(text)?.href),
  ).toEqual(['http://p.test:7890/', 'socks5://u:w@p.test:1', undefined, undefined]);
  expect(['DIRECT', 'PROXY p.test:1; DIRECT', 'SOCKS5 p.test:1', 'HTTPS p.test:1'].map(proxyInList)).toEqual([
    undefined,
    'http://p.test:1',
    'socks5://p.test:1',
    'https://p.test:1',
  ]);
});
