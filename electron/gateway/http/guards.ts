import { createHash, timingSafeEqual } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Failure, failureStatus, toFailure } from '../../../shared/failure';
import { isRecord } from '../../../shared/values';
import { reason } from '../../../shared/words';

export type HttpEnv = { Bindings: HttpBindings };
export type HttpContext = Context<HttpEnv>;

/** A web page can reach loopback, by its own address or by rebinding a name. Neither is served. */
export const localOnly: MiddlewareHandler<HttpEnv> = (context, next) => {
  const { headers, socket } = context.env.incoming;
  const ours = ['127.0.0.1', 'localhost', '[::1]'].map((name) => `${name}:${socket.localPort}`);
  const fromHere = headers.origin === undefined || ours.some((host) => headers.origin === `http://${host}`);
  if (!fromHere || !ours.includes(headers.host?.toLowerCase() ?? ''))
    throw new Failure('forbidden', reason('http.foreign'));
  return next();
};

export function bearerToken(context: HttpContext): string | undefined {
  return /^Bearer +(.+)$/i.exec(context.req.header('authorization') ?? '')?.[1];
}

/** Digests have one length, so the comparison gives away neither the token nor how long it is. */
export function isToken(given: string | undefined, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return given !== undefined && timingSafeEqual(digest(given), digest(token));
}

export async function readJson(context: HttpContext, maxBytes: number): Promise<unknown> {
  const { incoming } = context.env;
  const tooLarge = (): Failure => new Failure('too-large', reason('http.tooLarge', { bytes: maxBytes }));
  if (Number(incoming.headers['content-length']) > maxBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let bytes = 0;
  // The socket must outlive a refusal, or the caller would see a reset instead of the answer.
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)));
  } catch {
    throw new Failure('invalid-input', reason('http.notJson'));
  }
}

/** A body from another program. Most languages write a field that has no value as `null`, so that counts as left out. */
export async function readFields(context: HttpContext, maxBytes: number): Promise<unknown> {
  const body = await readJson(context, maxBytes);
  return isRecord(body) ? Object.fromEntries(Object.entries(body).filter(([, value]) => value !== null)) : body;
}

export function statusOf(failure: Failure): ContentfulStatusCode {
  return failureStatus[failure.code];
}

export function failureResponse(error: unknown, context: HttpContext): Response {
  const failure = toFailure(error);
  if (failure.code === 'too-many') context.header('retry-after', '5');
  if (failure.code === 'unauthorized') context.header('www-authenticate', 'Bearer');
  return context.json({ error: failure.toJSON() }, statusOf(failure));
}
