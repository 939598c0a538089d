import { setTimeout as delay } from 'node:timers/promises';
import { Failure, toFailure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { Signal } from '../home/signal';
import type { Connection, Dialect, Request } from '../sources/socket/connection';
import { dialectOf } from './dialect';
import { dial, type GatewayEvent, type Hello, type Socket } from './socket';
import type { GatewayTarget } from './target';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
/** A gateway may lock out a client that keeps offering a wrong secret. */
const REFUSED_RETRY_MS = 60_000;

/** Keeps a socket to one gateway open, and knows why when it is not. */
export class GatewayConnection implements Connection {
  readonly events = new Signal<GatewayEvent>();
  readonly changed = new Signal();
  /** Resolves once the first attempt has ended, either way. */
  readonly tried: Promise<void>;
  /** Null while the socket is open and `prepare` has finished. */
  problem: Failure | null;
  /** That of the last connection that became ready. */
  hello?: Hello;

  private socket?: Socket;
  private readonly closing = new AbortController();

  /** `prepare` runs on each new socket, since subscriptions end with the old one. */
  constructor(
    readonly target: GatewayTarget,
    private readonly prepare: (hello: Hello) => Promise<void>,
  ) {
    this.problem = new Failure('unreachable', reason('attach.connecting', { url: target.url }));
    this.tried = new Promise((resolve) => this.changed.listen(resolve));
    void this.keepOpen();
  }

  get url(): string {
    return this.target.url;
  }

  /** The older one until a gateway has answered. */
  get dialect(): Dialect {
    return dialectOf(this.socket?.hello ?? this.hello ?? { server: { version: '' } });
  }

  readonly request: Request = (method, params, timeoutMs) =>
    this.socket ? this.socket.request(method, params, timeoutMs) : Promise.reject(this.problem);

  /** On a socket of its own, for a call that does more than was asked when an admin makes it. */
  readonly requestAsWriter: Request = async (method, params) => {
    const socket = await dial(this.target, { signal: this.closing.signal, scopes: ['operator.write'] });
    return socket.request<never>(method, params).finally(socket.close);
  };

  close(): void {
    this.closing.abort();
  }

  private async keepOpen(): Promise<void> {
    const { signal } = this.closing;
    for (let waitMs = FIRST_RETRY_MS; !signal.aborted; waitMs = Math.min(waitMs * 2, LONGEST_RETRY_MS)) {
      let problem = new Failure('unreachable', reason('attach.lost', { url: this.target.url }));
      try {
        this.socket = await dial(this.target, { signal, onEvent: (event) => this.events.send(event) });
        await this.prepare(this.socket.hello);
        this.hello = this.socket.hello;
        this.report(null);
        waitMs = FIRST_RETRY_MS;
        await this.socket.closed;
      } catch (error) {
        const failure = toFailure(error);
        if (!this.hello || failure.code !== 'unreachable') problem = failure;
      }
      this.socket?.close();
      this.socket = undefined;
      this.report(problem);
      await delay(problem.code === 'unauthorized' ? REFUSED_RETRY_MS : waitMs, null, { signal }).catch(() => {});
    }
  }

  private report(problem: Failure | null): void {
    this.problem = problem;
    this.changed.send();
  }
}
