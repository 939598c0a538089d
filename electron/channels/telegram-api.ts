// The Node build's `node-fetch` knows its polyfilled signal by a class name, which bundling changes.
import { Api, GrammyError, HttpError } from 'grammy/web';
import { SECOND_MS } from '../../shared/time/units';
import { fetchThrough } from '../net/outside';
import type { AdapterContext } from './adapter';
import { judgeRequest, outcomeOfStatus, type SendVerdict, StatusError } from './not-delivered';

const REQUEST_SECONDS = 45;

export function botApi({ token, url, proxy }: AdapterContext): Api {
  const send = fetchThrough(proxy);
  // A proxy in front of the API answers a fault with a page of its own, whose status grammY would lose.
  const withStatus: typeof fetch = async (...request) => {
    const response = await send(...request);
    if (response.ok || response.headers.get('content-type')?.includes('json')) return response;
    await response.body?.cancel();
    throw new StatusError(response);
  };
  return new Api(token, { apiRoot: url, timeoutSeconds: REQUEST_SECONDS, fetch: withStatus });
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof GrammyError ? error.error_code : undefined;
}

/** The id that a group has now, where a message to its old one was refused for that. */
export function newChatIdIn(error: unknown): number | undefined {
  return error instanceof GrammyError ? error.parameters.migrate_to_chat_id : undefined;
}

export function behindGrammy(error: unknown): unknown {
  if (error instanceof GrammyError) return error.description;
  return error instanceof HttpError ? error.error : error;
}

export function judge(error: unknown): SendVerdict {
  const cause = behindGrammy(error);
  if (error instanceof GrammyError) {
    const retryAfterMs = (error.parameters.retry_after ?? 0) * SECOND_MS || undefined;
    return { outcome: outcomeOfStatus(error.error_code), retryAfterMs, cause };
  }
  return judgeRequest(cause);
}

/** grammY declares the signal of a polyfill, and works with Node's. */
export function forGrammy(signal: AbortSignal): Parameters<Api['getMe']>[0] {
  return signal as unknown as Parameters<Api['getMe']>[0];
}
