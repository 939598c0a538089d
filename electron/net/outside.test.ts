import { createRequire } from 'node:module';
import { Agent, fetch as plainFetch } from 'undici';
import { expect, it } from 'vitest';
import { serveJson } from '../testing/loopback';
import { startProxy, startSocksProxy, throughProxyOnly } from '../testing/proxy-server';
import { started } from '../testing/started';
import { fetchThrough } from './outside';
import { ProxyError } from './proxy-error';

const greeter = () => started(serveJson((_request, _body, response) => void response.end('hello')));

it.each([
  ['HTTP', startProxy],
  ['SOCKS', startSocksProxy],
])('logs in to a %s proxy, and names it without the password when it refuses', async (_, start) => {
  const [proxy, far] = [await started(start('ada:p@ss')), throughProxyOnly((await greeter()).url)];
  const as = (login) => fetchThrough({ own: proxy.url.replace('://', `://${login}@`) })(far);
  expect(await (await as('ada:p%40ss')).text()).toBe('hello');
  const refusal = await as('ada:mistyped').catch((error) => error);
  expect(refusal).toBeInstanceOf(ProxyError);
  expect(refusal.message).toContain(new URL(proxy.url).host);
  expect(refusal.message).not.toContain('mistyped');
});

it('blames a proxy that is down, refuses a tunnel or is no proxy at all', async () => {
  const far = throughProxyOnly((await greeter()).url);
  const proxy = await startProxy('ada:pass');
  await expect(fetchThrough({ https: proxy.url })(far.replace('http', 'https'))).rejects.toThrow(/proxy.*407/);
  await proxy.close();
  await expect(fetchThrough({ http: proxy.url })(far)).rejects.toThrow(/proxy.*ECONNREFUSED/);
  await expect(fetchThrough({ http: 'ftp://p.test' })(far)).rejects.toThrow('not an http, https or socks5 address');
});

it('waits out six minutes before the first byte, which undici by itself does not', async () => {
  const waiting = [];
  const { url } = await started(serveJson((_request, _body, response) => void waiting.push(response)));
  const ours = fetchThrough({})(url);
  const usual = plainFetch(url, { dispatcher: new Agent() }).catch((error) => error.cause.code);
  await expect.poll(() => waiting).toHaveLength(2);
  // undici keeps a clock of its own.
  const { tick } = createRequire(import.meta.url)('undici/lib/util/timers');
  tick(0);
  tick(360_000);
  expect(await usual).toBe('UND_ERR_HEADERS_TIMEOUT');
  for (const response of waiting) response.end('at last');
  expect(await (await ours).text()).toBe('at last');
});
