import { randomUUID } from 'node:crypto';
import { recipientId } from '../../shared/routing/reply-route';
import { SECOND_MS } from '../../shared/time/units';
import type { Adapter, AdapterContext } from './adapter';
import { sendWithRetries } from './retry';

const REQUEST_MS = 15 * SECOND_MS;

class Refusal extends Error {
  constructor(readonly response: Response) {
    super(`the address answered with status ${response.status}`);
  }
}

function retryAdvice(error: unknown): boolean | number {
  if (!(error instanceof Refusal)) return true;
  const { status, headers } = error.response;
  return (status === 429 || status >= 500) && (Number(headers.get('retry-after')) || true);
}

/** Posts replies to a bridge, which sends its messages to `POST /v1/messages`. */
export function startHttp({ url = '', token, signal, report }: AdapterContext): Adapter {
  report('connected');
  return {
    maxChars: Number.POSITIVE_INFINITY,
    finished: Promise.resolve(),
    send(route, text) {
      const { channel, accountId, threadId } = route;
      const body = JSON.stringify({ id: randomUUID(), channel, accountId, to: recipientId(route), threadId, text });
      const headers = { 'content-type': 'application/json', ...(token ? { authorization: `Bearer ${token}` } : {}) };
      async function post(): Promise<void> {
        // A redirect would carry the conversation to an address that the operator never named.
        const limits = { redirect: 'manual', signal: AbortSignal.timeout(REQUEST_MS) } as const;
        const response = await fetch(url, { method: 'POST', headers, body, ...limits }).catch((error) =>
          Promise.reject(error.cause ?? error),
        );
        await response.body?.cancel();
        if (!response.ok) throw new Refusal(response);
      }
      return sendWithRetries(post, retryAdvice, signal);
    },
  };
}
