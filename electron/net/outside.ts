import { unescape as percentDecoded } from 'node:querystring';
import { Agent, type Dispatcher, fetch as fetchBy, ProxyAgent, type RequestInit } from 'undici';
import { bareCause } from '../../shared/causes';
import { type ProxySettings, proxyAddress, proxyFor } from '../../shared/config/proxy';
import { reason } from '../../shared/words';
import { ProxyError } from './proxy-error';
import { systemProxyFor } from './system-proxy';

/** What undici calls a tunnel that was refused or could not be set up. */
const NO_TUNNEL = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_(ABORTED|CONNECT_TIMEOUT|PRX|SOCKS5))/;

/** undici gives up after 300 s of silence, and a local model may think for longer. Callers set their own limits. */
function patient(agent: Dispatcher): Dispatcher {
  return agent.compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
}

const direct = patient(new Agent());
const proxies = new Map<string, Dispatcher>();

/** Nothing, where the address is reached directly. */
export async function proxyTo(url: URL, settings: ProxySettings): Promise<URL | undefined> {
  const choice = proxyFor(url, settings);
  if (choice === 'direct') return undefined;
  const written = choice === 'system' ? await systemProxyFor(url) : choice.proxy;
  const proxy = written === undefined ? undefined : proxyAddress(written);
  if (written && !proxy) throw new ProxyError(reason('cause.badProxy'));
  return proxy;
}

/** Plain HTTP is handed to the proxy as a request, since many allow a tunnel only to port 443. A socket needs one. */
export function dispatcherVia(proxy: URL, { tunnel = false } = {}): Dispatcher {
  const key = `${proxy.href} ${tunnel}`;
  // The agent decodes these for an HTTP proxy, and not for SOCKS.
  const login = { username: percentDecoded(proxy.username), password: percentDecoded(proxy.password) };
  const known = proxies.get(key) ?? patient(new ProxyAgent({ uri: proxy.href, proxyTunnel: tunnel, ...login }));
  proxies.set(key, known);
  return known;
}

/** `fetch` says only that it failed, so this rejects with the cause. */
export function fetchThrough(settings: ProxySettings): typeof fetch {
  return async (address, init) => {
    const url = new URL(String(address));
    const proxy = await proxyTo(url, settings);
    try {
      const response = await fetchBy(url, {
        ...(init as RequestInit),
        dispatcher: proxy ? dispatcherVia(proxy) : direct,
      });
      return response as unknown as Response;
    } catch (error) {
      let cause = error as NodeJS.ErrnoException;
      while (cause.cause instanceof Error) cause = cause.cause;
      // A name with several addresses fails with one error for each, and no message of its own.
      const first: NodeJS.ErrnoException = cause instanceof AggregateError ? cause.errors[0] : cause;
      cause.message ||= first.message;
      if (!proxy || init?.signal?.aborted) throw cause;
      const wantsLogin = /\b407\b/.test(first.message);
      if (!wantsLogin && !NO_TUNNEL.test(String(first.code))) throw cause;
      const why = wantsLogin ? reason('cause.proxyLogin') : bareCause(first);
      throw new ProxyError(reason('cause.proxy', { host: proxy.host, cause: why }));
    }
  };
}
