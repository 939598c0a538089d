import { setTimeout as delay } from 'node:timers/promises';
import { type ApiEvent, type Backend, type Input, type OperationName, type Output, operations } from '../../shared/api';
import type { HomeState } from '../../shared/api/home';
import { wayOf } from '../../shared/attach/capabilities';
import { Failure, toFailure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { parseCall } from '../backend/local';
import { systemClock } from '../home/clock';
import { Attachment, type AttachOptions } from './attachment';
import { followGateway } from './follow';
import { type SocketHandlers, socketHandlers } from './operations';
import { attachedState, meansOf } from './state';
import type { GatewayTarget } from './target';

/** How long a read of local files waits for the gateway's time zone, if the caller follows events and so will hear of it. */
const FILES_WAIT_MS = 3000;

/** The contract, served by a running OpenClaw. It writes no file of the home. */
export class AttachedBackend implements Backend {
  readonly attachment: Attachment;
  private readonly handlers: SocketHandlers;
  private readonly filesReady: Promise<unknown>;
  private readonly stops: (() => void)[] = [];
  private announced?: HomeState;
  private everAttached = false;

  constructor(options: AttachOptions) {
    this.attachment = new Attachment(options);
    this.handlers = socketHandlers(this.attachment);
    this.filesReady = Promise.race([this.attachment.connection.tried, delay(FILES_WAIT_MS, null, { ref: false })]);
  }

  async call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    try {
      const { attachment } = this;
      const parsed = parseCall(operations, name, input);
      const { local } = attachment.options;
      const canGoAhead =
        this.stops.length > 0 && attachment.files && typeof wayOf(name, meansOf(attachment)) === 'string';
      await (canGoAhead ? this.filesReady : attachment.connection.tried);

      const way = wayOf(name, meansOf(attachment));
      if (typeof way !== 'string') throw new Failure(this.codeOf(way), way);
      if (way === 'state') return (await this.state(name)) as Output<Name>;
      if (way === 'files' && local) return await local.call(name, input);
      const handler = this.handlers[name] as ((input: unknown) => unknown) | undefined;
      if (!handler) throw new Failure('not-found', reason('call.unknown', { name }));
      return (await handler(parsed)) as Output<Name>;
    } catch (error) {
      throw toFailure(error);
    }
  }

  subscribe(listener: (event: ApiEvent) => void): () => void {
    const { attachment } = this;
    const { connection, events, options } = attachment;
    if (this.stops.length === 0) {
      this.stops.push(followGateway(attachment, this.announce), connection.changed.listen(this.announce));
      const forward = (event: ApiEvent): void => {
        if (event.name === 'home.changed') this.announce();
        else if (attachment.files) events.send(event);
      };
      if (options.local) this.stops.push(options.local.home.events.listen(forward));
    }
    return events.listen(listener);
  }

  async close(): Promise<void> {
    for (const stop of this.stops) stop();
    this.attachment.connection.close();
  }

  private codeOf(refusal: Failure['reason']): Failure['code'] {
    const { problem } = this.attachment.connection;
    if (refusal === problem?.reason) return problem.code;
    return refusal.code === 'attach.missingScope' ? 'forbidden' : 'read-only';
  }

  private async state(name: OperationName): Promise<HomeState | null> {
    const { attachment } = this;
    if (name === 'home.state') {
      await attachment.files?.stores.refreshed();
      this.announced ??= attachedState(attachment);
      return attachedState(attachment);
    }
    await attachment.readZone();
    await (attachment.files ? attachment.options.local?.call('home.refresh', {}) : attachment.catchUp());
    this.announce();
    return null;
  }

  private readonly announce = (): void => {
    const { attachment, announced: before } = this;
    const state = attachedState(attachment);
    if (JSON.stringify(state) === JSON.stringify(before)) return;
    this.announced = state;
    attachment.emit('home.changed', state);
    // What was refused, or worked out in another zone, must be asked for again.
    const attached = state.mode === 'attached' && before?.mode === 'read-only' && !this.everAttached;
    this.everAttached ||= [before?.mode, state.mode].includes('attached');
    const rezoned = attachment.files && before && state.zoneOffsetMs !== before.zoneOffsetMs;
    if (attached || rezoned) attachment.emit('home.reloaded', null);
  };
}

/** Attaches to a gateway by its address, or fails with the reason that it could not. */
export async function openGateway(target: GatewayTarget, clock = systemClock): Promise<Backend> {
  const backend = new AttachedBackend({ target, clock });
  const { connection } = backend.attachment;
  await connection.tried;
  const { problem } = connection;
  if (!problem) return backend;
  await backend.close();
  throw problem;
}
