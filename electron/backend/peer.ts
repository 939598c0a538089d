import { type IncomingMessage, request } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import type { ApiEvent, Backend, Input, OperationName, Output } from '../../shared/api';
import type { HomeState } from '../../shared/api/home';
import { Failure, type FailureData } from '../../shared/failure';
import { reason } from '../../shared/words';
import type { Owner } from '../home/ownership';

const RECONNECT_MS = 1000;

/** The contract, served by the Tidewatch that is serving the home. */
export class PeerBackend implements Backend {
  private readonly closing = new AbortController();

  constructor(readonly peer: Extract<Owner, { kind: 'tidewatch' }>) {}

  async call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const { pid, port } = this.peer;
    const answer = await this.send(`/v1/operations/${encodeURIComponent(name)}`, JSON.stringify(input ?? {}))
      .then((response) => json(response) as Promise<{ result: unknown; error?: FailureData }>)
      .catch(() => {
        throw new Failure('unreachable', reason('home.peerUnreachable', { pid, port }));
      });
    if (answer.error) throw new Failure(answer.error.code, answer.error.reason);
    return (name === 'home.state' ? this.seenFromHere(answer.result as HomeState) : answer.result) as Output<Name>;
  }

  subscribe(listener: (event: ApiEvent) => void): () => void {
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, this.closing.signal]);
    const listen = async (): Promise<void> => {
      const response = await this.send('/v1/stream', undefined, signal);
      // Whatever happened before this connection was missed.
      if (response.statusCode === 200) listener({ name: 'home.reloaded', payload: null });
      for await (const line of createInterface({ input: response })) {
        if (!line.startsWith('data:')) continue;
        const event: ApiEvent = JSON.parse(line.slice('data:'.length));
        listener(event.name === 'home.changed' ? { ...event, payload: this.seenFromHere(event.payload) } : event);
      }
    };
    const again = (): void => {
      if (!signal.aborted) setTimeout(() => listen().then(again, again), RECONNECT_MS).unref();
    };
    listen().then(again, again);
    return () => stop.abort();
  }

  async close(): Promise<void> {
    this.closing.abort();
  }

  private seenFromHere(state: HomeState): HomeState {
    const refusals = { ...state.refusals, 'serve.set': this.peer.reason };
    return state.mode === 'embedded' ? { ...state, mode: 'served', modeReason: this.peer.reason, refusals } : state;
  }

  private send(path: string, body?: string, signal?: AbortSignal): Promise<IncomingMessage> {
    const { port, token } = this.peer;
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const options = { host: '127.0.0.1', port, path, method: body ? 'POST' : 'GET', headers, signal, agent: false };
    return new Promise((resolve, reject) => request(options, resolve).on('error', reject).end(body));
  }
}
