import { Failure } from '../failure';
import { type Reason, reason } from '../words';

export const OPENCLAW_PORT = 18789;

/** `url` holds no secret, so it may be shown and stored. A link to OpenClaw's own page may carry the `token`. */
export type GatewayAddress = Readonly<{ url: string; token?: string }>;

const SOCKET_SCHEMES: Readonly<Record<string, string>> = {
  'ws:': 'ws:',
  'http:': 'ws:',
  'wss:': 'wss:',
  'https:': 'wss:',
};

/** Takes what people paste: a socket's address, the link to OpenClaw's page, or a bare host. */
export function parseGatewayAddress(typed: string): GatewayAddress {
  const text = typed.trim();
  const bare = !text.includes('://');
  const whole = bare ? `ws://${text}` : text;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  const scheme = url && SOCKET_SCHEMES[url.protocol];
  // The text is not repeated in the message, since it may hold a secret.
  if (!url || !scheme || url.username || url.password) throw new Failure('invalid-input', reason('attach.badAddress'));
  const port = bare && !/:\d+(\/|$)/.test(text) ? `:${OPENCLAW_PORT}` : '';
  const token = new URLSearchParams(url.hash.slice(1)).get('token') ?? url.searchParams.get('token');
  return { url: `${scheme}//${url.host}${port}${url.pathname.replace(/\/+$/, '')}`, ...(token && { token }) };
}

/** Set where a secret sent to this address would cross a network unencrypted. */
export function plainTextWarning(address: string): Reason | null {
  const { protocol, hostname } = new URL(address);
  const onThisMachine = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  return protocol === 'ws:' && !onThisMachine ? reason('attach.plainText', { host: hostname }) : null;
}
