import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import type { Backend, OperationName } from '../../../shared/api';
import { answerJson } from '../../../shared/api/answer-json';
import { messageSchema, noticeSchema } from '../../../shared/api/chat';
import { Failure, parseInput } from '../../../shared/failure';
import { reason } from '../../../shared/words';
import { inSlices, mapInSlices } from '../../store/breathe';
import { errorCode } from '../../store/files';
import type { Gateway } from '../gateway';
import {
  bearerToken,
  failureResponse,
  type HttpContext,
  type HttpEnv,
  isToken,
  localOnly,
  readFields,
  readJson,
} from './guards';
import { hookRoutes } from './hooks';

const MESSAGE_BODY_BYTES = 1024 * 1024;
const OPERATION_BODY_BYTES = 16 * 1024 * 1024;
const UNREAD_EVENT_BYTES = 64 * 1024 * 1024;

export type HttpParts = Readonly<{ gateway: Gateway; backend: Backend; tokens: readonly string[] }>;

/** Server-sent events. A reader that falls far behind is dropped, and asks for everything again when it returns. */
function streamEvents({ env: { outgoing } }: HttpContext, backend: Backend): Response {
  outgoing.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }).flushHeaders();
  const unsubscribe = backend.subscribe((event) => {
    if (outgoing.writableLength > UNREAD_EVENT_BYTES) outgoing.destroy();
    else outgoing.write(`data: ${JSON.stringify(event)}\n\n`);
  });
  outgoing.on('close', unsubscribe);
  return RESPONSE_ALREADY_SENT;
}

/** Past `Response`, which would copy megabytes twice more. */
async function sendJson({ env: { outgoing } }: HttpContext, pieces: readonly string[]): Promise<Response> {
  const body = Buffer.concat(await mapInSlices(pieces, (piece) => Buffer.from(piece)));
  outgoing.writeHead(200, { 'content-type': 'application/json', 'content-length': body.length }).end(body);
  return RESPONSE_ALREADY_SENT;
}

function routes({ gateway, backend, tokens }: HttpParts): Hono<HttpEnv> {
  return new Hono<HttpEnv>()
    .use(localOnly, hookRoutes(gateway))
    .use('/v1/*', (context, next) => {
      const accepted = tokens.filter((token) => isToken(bearerToken(context), token));
      if (accepted.length === 0) throw new Failure('unauthorized', reason('http.noToken'));
      return next();
    })
    .post('/v1/messages', async (context) => {
      const message = parseInput(messageSchema, await readFields(context, MESSAGE_BODY_BYTES));
      return context.json(await gateway.receive(message));
    })
    .post('/v1/events', async (context) => {
      const notice = parseInput(noticeSchema, await readFields(context, MESSAGE_BODY_BYTES));
      return context.json({ queued: true, ...(await gateway.queueNotice(notice)) });
    })
    .post('/v1/operations/:name', async (context) => {
      const name = context.req.param('name') as OperationName;
      if (name === 'serve.set') throw new Failure('refused', reason('serve.notOverHttp'));
      const input = await readJson(context, OPERATION_BODY_BYTES);
      await gateway.home.refresh();
      const result = await backend.call(name, input as never);
      return sendJson(context, await inSlices(answerJson(name, { result })));
    })
    .get('/v1/stream', (context) => streamEvents(context, backend))
    .notFound((context) => failureResponse(new Failure('not-found', reason('http.noRoute')), context))
    .onError(failureResponse);
}

/** Listens on loopback, on the first of `ports` that is free. */
export async function listen(parts: HttpParts, ports: readonly number[]): Promise<Server> {
  // The library would otherwise replace the global Request and Response, which the model and channel clients use.
  const server = createServer(getRequestListener(routes(parts).fetch as never, { overrideGlobalObjects: false }));
  for (const port of ports) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return server;
    } catch (error) {
      if (errorCode(error) !== 'EADDRINUSE') throw error;
    }
  }
  throw new Failure('conflict', reason('serve.portTaken', { port: ports[0] ?? 0 }));
}
