import { folded, textOf } from '../values';
import type { Environment } from './expand';

/** `own` is one channel's, and comes before the variables. */
export type ProxySettings = Readonly<{ own?: string; http?: string; https?: string; exempt?: string }>;

/** `system`: nothing here names a proxy, so the desktop's settings decide. */
export type ProxyChoice = Readonly<{ proxy: string }> | 'direct' | 'system';

export function proxySettings(env: Environment, own?: string): ProxySettings {
  const variable = (name: string): string | undefined => textOf(env[name.toLowerCase()]) ?? textOf(env[name]);
  const http = variable('HTTP_PROXY') ?? variable('ALL_PROXY');
  return { own: textOf(own), http, https: variable('HTTPS_PROXY') ?? http, exempt: variable('NO_PROXY') };
}

/** A proxy as people write it, which may be a bare `host:port`. Nothing, where it is of no kind that we speak. */
export function proxyAddress(written: string): URL | undefined {
  const text = (written.includes('://') ? written : `http://${written}`).trim().replace(/^socks(5h)?:/i, 'socks5:');
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url?.hostname && ['http:', 'https:', 'socks5:'].includes(url.protocol) ? url : undefined;
}

export function isLoopback(hostname: string): boolean {
  return /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

function ipv4Bits(text: string): string | undefined {
  if (!/^\d+(\.\d+){3}$/.test(text)) return undefined;
  return text.replace(/(\d+)\.?/g, (_, part) => Number(part).toString(2).padStart(8, '0'));
}

function exempts(entry: string, { hostname, port, protocol }: URL): boolean {
  const [, network = '', bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  const prefix = ipv4Bits(network)?.slice(0, Number(bits));
  if (prefix !== undefined) return ipv4Bits(hostname)?.startsWith(prefix) ?? false;
  const [, name = entry, wantedPort] = /^([^:]+|\[.+\]):(\d+)$/.exec(entry) ?? [];
  if (wantedPort && wantedPort !== (port || (protocol === 'http:' ? '80' : '443'))) return false;
  const domain = name.replace(/^\*?\./, '');
  return name === '*' || [domain, `[${domain}]`].includes(hostname) || hostname.endsWith(`.${domain}`);
}

export function proxyFor(url: URL, { own, http, https, exempt = '' }: ProxySettings): ProxyChoice {
  if (isLoopback(url.hostname)) return 'direct';
  if (own) return { proxy: own };
  const entries = folded(exempt).split(/[\s,]+/);
  if (entries.some((entry) => entry && exempts(entry, url))) return 'direct';
  const proxy = url.protocol === 'http:' ? http : https;
  return proxy ? { proxy } : 'system';
}

/** The first of the ways that Chromium lists for an address, such as `PROXY host:8080; DIRECT`. */
export function proxyInList(list: string): string | undefined {
  const [, kind = '', address] = /^\s*(PROXY|HTTPS|SOCKS)5?\s+([^\s;]+)/.exec(list) ?? [];
  return address && `${{ HTTPS: 'https', SOCKS: 'socks5' }[kind] ?? 'http'}://${address}`;
}
