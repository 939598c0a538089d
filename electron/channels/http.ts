import { recipientId } from '../../shared/routing/reply-route';
import { SECOND_MS } from '../../shared/time/units';
import type { Adapter, AdapterContext, Part } from './adapter';
import { judgeRequest, StatusError } from './not-delivered';

const REQUEST_MS = 15 * SECOND_MS;

/** Posts replies to a bridge, which sends its messages to `POST /v1/messages`. */
export function startHttp({ url = '', token, report }: AdapterContext): Adapter {
  report('connected');
  const post =
    (text: string): Part =>
    async (route, id) => {
      const { channel, accountId, threadId } = route;
      const body = JSON.stringify({ id, channel, accountId, to: recipientId(route), threadId, text });
      const headers = { 'content-type': 'application/json', ...(token ? { authorization: `Bearer ${token}` } : {}) };
      // A redirect would carry the conversation to an address that the operator never named.
      const limits = { redirect: 'manual', signal: AbortSignal.timeout(REQUEST_MS) } as const;
      const response = await fetch(url, { method: 'POST', headers, body, ...limits }).catch((error) =>
        Promise.reject(error.cause ?? error),
      );
      await response.body?.cancel();
      if (!response.ok) throw new StatusError(response);
    };
  return { finished: Promise.resolve(), judge: judgeRequest, partsOf: (text) => [post(text)] };
}
