import { once } from 'node:events';
import { type ClientRequest, type IncomingMessage, type RequestOptions, request } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import type { ApiEvent, Backend, Input, OperationName, Output } from '../../shared/api';
import type { ArchiveListing } from '../../shared/api/archive';
import type { HomeState } from '../../shared/api/home';
import { Failure, type FailureData } from '../../shared/failure';
import { reason } from '../../shared/words';
import type { HomeOwner } from '../home/ownership';
import { watchSilence } from './silence';

const RECONNECT_MS = 1000;
const SILENT_SECONDS = 5;
/** Work that has begun may keep the peer too busy to answer for a while, and giving up on it settles nothing. */
const SILENT_SECONDS_AT_WORK = 10;

type Answer = Readonly<{ result: unknown; error?: FailureData }>;

async function responseTo(sent: ClientRequest): Promise<IncomingMessage> {
  const [response] = await once(sent, 'response');
  return response;
}

/** The contract, served by the Tidewatch that is serving the home. */
export class PeerBackend implements Backend {
  private readonly closing = new AbortController();

  constructor(readonly peer: Extract<HomeOwner, { kind: 'tidewatch' }>) {}

  async call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const answer = await this.ask(name, JSON.stringify(input ?? {}));
    if (answer.error) throw Failure.fromJSON(answer.error);
    if (name === 'archive.list') this.assertNamed(answer.result as ArchiveListing);
    return (name === 'home.state' ? this.seenFromHere(answer.result as HomeState) : answer.result) as Output<Name>;
  }

  subscribe(listener: (event: ApiEvent) => void): () => void {
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, this.closing.signal]);
    const listen = async (): Promise<void> => {
      const response = await responseTo(this.open('/v1/stream', { signal }).end());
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

  /** A peer that has run since before an upgrade may give no ids, and nothing could then be opened or restored. */
  private assertNamed({ conversations: [first] }: ArchiveListing): void {
    if (first && !first.conversationId) throw new Failure('refused', reason('peer.older', { pid: this.peer.pid }));
  }

  private seenFromHere(state: HomeState): HomeState {
    const refusals = { ...state.refusals, 'serve.set': this.peer.reason };
    return state.mode === 'embedded' ? { ...state, mode: 'served', modeReason: this.peer.reason, refusals } : state;
  }

  /** A call may take any time, as a model's turn does, so long as the peer shows that it is running. */
  private async ask(name: OperationName, body: string): Promise<Answer> {
    const { pid, port } = this.peer;
    let taken = false;
    const silence = watchSilence({
      limitSeconds: () => (taken ? SILENT_SECONDS_AT_WORK : SILENT_SECONDS),
      // Any answer will do, so this needs no route, and works with a peer of any version.
      probe: async (signal) => (await responseTo(this.open('/v1/', { method: 'HEAD', signal }).end())).resume(),
    });
    // The body waits until the peer asks for it. Left in a suspended one's socket, it would be acted on at any later time.
    const options = { method: 'POST', headers: { expect: '100-continue' }, signal: silence.signal };
    try {
      const sent = this.open(`/v1/operations/${encodeURIComponent(name)}`, options).once('continue', () => {
        taken = true;
        sent.end(body);
      });
      return (await json(await responseTo(sent))) as Answer;
    } catch {
      if (!silence.signal.aborted) throw new Failure('unreachable', reason('home.peerUnreachable', { pid, port }));
      throw new Failure(
        'unreachable',
        taken ? reason('peer.fellSilent', { pid }) : reason('peer.silent', { pid, port }),
      );
    } finally {
      silence.stop();
    }
  }

  private open(path: string, options: RequestOptions): ClientRequest {
    const { port, token } = this.peer;
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...options.headers };
    // An error that comes after the response has begun is met by whoever reads that.
    return request({ ...options, host: '127.0.0.1', port, path, headers, agent: false }).on('error', () => {});
  }
}
