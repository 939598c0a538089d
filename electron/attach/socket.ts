import { GatewayClient, GatewayClientRequestError } from '@openclaw/gateway-client';
import { version } from '../../package.json';
import { SCOPES } from '../../shared/attach/capabilities';
import { bareCause, WordedError } from '../../shared/causes';
import { Failure } from '../../shared/failure';
import { isRecord, textOf } from '../../shared/values';
import { reason } from '../../shared/words';
import type { Request } from '../sources/socket/connection';
import { loadDevice } from './device';
import type { GatewayTarget } from './target';

const PROTOCOL = 4;
const HELLO_TIMEOUT_MS = 15_000;

export type Hello = Readonly<{
  server: Readonly<{ version: string }>;
  features?: Readonly<{ methods?: readonly string[] }>;
  snapshot?: Readonly<{ stateDir?: string }>;
  auth?: Readonly<{ scopes?: readonly string[] }>;
}>;

export type GatewayEvent = Readonly<{ event: string; payload: Readonly<Record<string, unknown>> }>;

/** One open, authenticated connection. It does not reconnect. */
export type Socket = Readonly<{ hello: Hello; request: Request; closed: Promise<void>; close(): void }>;

function detailsOf(error: GatewayClientRequestError): Record<string, unknown> {
  return isRecord(error.details) ? error.details : {};
}

function connectFailure(error: Error, url: string): Failure {
  if (error.message.startsWith('SECURITY ERROR')) return new Failure('refused', reason('attach.plainRefused', { url }));
  if (!(error instanceof GatewayClientRequestError) || error.gatewayCode === 'UNAVAILABLE') {
    return new Failure('unreachable', reason('attach.unreachable', { url, detail: bareCause(error) }));
  }
  const { code, requestId, expectedProtocol = '?' } = detailsOf(error);
  switch (code) {
    case 'AUTH_TOKEN_MISMATCH':
    case 'AUTH_PASSWORD_MISMATCH':
      return new Failure('unauthorized', reason('attach.wrongSecret', { url }));
    case 'AUTH_TOKEN_MISSING':
      return new Failure('unauthorized', reason('attach.needsToken', { url }));
    case 'AUTH_PASSWORD_MISSING':
      return new Failure('unauthorized', reason('attach.needsPassword', { url }));
    case 'AUTH_SCOPE_MISMATCH':
      return new Failure('forbidden', reason('attach.missingScope', { scope: 'operator.admin' }));
    case 'PAIRING_REQUIRED':
      // The operator will paste this into a shell, so nothing but an id may come from the other end.
      return new Failure(
        'forbidden',
        reason('attach.pairing', { requestId: /^[\w-]+$/.exec(textOf(requestId) ?? '')?.[0] ?? '--latest' }),
      );
    case 'PROTOCOL_MISMATCH':
      return new Failure('refused', reason('attach.protocol', { theirs: String(expectedProtocol), ours: PROTOCOL }));
    default:
      return new Failure('refused', reason('attach.refused', { detail: error.message }));
  }
}

function requestFailure(error: unknown, method: string): Failure {
  if (!(error instanceof GatewayClientRequestError)) {
    return new Failure('unreachable', reason('attach.noAnswer', { method }));
  }
  // 2026.7 gives no code for a missing scope, so the words are what both generations share.
  const scope = /missing scope: ([\w.]+)/.exec(error.message)?.[1];
  if (scope) return new Failure('forbidden', reason('attach.missingScope', { scope }));
  if (detailsOf(error).reason === 'session-changed') return new Failure('conflict', reason('home.sessionChanged'));
  return new Failure('refused', reason('attach.refused', { detail: error.message }));
}

type DialOptions = Readonly<{
  onEvent?: (event: GatewayEvent) => void;
  signal?: AbortSignal;
  scopes?: readonly string[];
}>;

/** Rejects with a failure that names the cause. */
export function dial(target: GatewayTarget, { onEvent, signal, scopes = SCOPES }: DialOptions = {}): Promise<Socket> {
  const { url, token, password } = target;
  return new Promise((resolve, reject) => {
    const ended = new AbortController();
    const closed = new Promise<void>((done) => ended.signal.addEventListener('abort', () => done()));
    // Stopping the client reports a second, vaguer error; the first one has settled the promise by then.
    const end = (error: Error = new WordedError(reason('cause.cut'))): void => {
      if (ended.signal.aborted) return;
      ended.abort();
      clearTimeout(timer);
      reject(connectFailure(error, url));
      client.stop();
    };
    const request: Request = <Answer>(method: string, params: object, timeoutMs?: number) =>
      client.request<Answer>(method, params, { timeoutMs }).catch((error) => {
        throw requestFailure(error, method);
      });

    const client = new GatewayClient({
      ...{ url, token, password, minProtocol: PROTOCOL, maxProtocol: PROTOCOL },
      ...{ clientName: 'gateway-client', mode: 'ui', clientDisplayName: 'Tidewatch', clientVersion: version },
      // All at once, since 2026.7 wants an approval for every later widening.
      scopes: [...scopes],
      ...loadDevice(target.dataDir),
      onHelloOk: (hello) => {
        clearTimeout(timer);
        resolve({ hello, request, closed, close: () => end() });
      },
      onEvent: ({ event, payload }) => onEvent?.({ event, payload: isRecord(payload) ? payload : {} }),
      onConnectError: end,
      onClose: (code, why) => end(why ? new Error(why) : new WordedError(reason('cause.closed', { closeCode: code }))),
    });
    const timer = setTimeout(() => end(new WordedError(reason('cause.timedOut'))), HELLO_TIMEOUT_MS);
    signal?.addEventListener('abort', () => end(), { signal: ended.signal });
    if (signal?.aborted) end();
    else client.start();
  });
}
