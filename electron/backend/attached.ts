import { setTimeout as delay } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Outages } from '../../shared/alerts/trouble';
import {
  type ApiEvent,
  type Backend,
  type Emit,
  type Input,
  type OperationName,
  type Output,
  operations,
} from '../../shared/api';
import type { HomeState, OpenClawServices } from '../../shared/api/home';
import { wayOf } from '../../shared/attach/capabilities';
import { attempt, Failure, toFailure } from '../../shared/failure';
import { Attachment } from '../attach/attachment';
import { followGateway, followServices } from '../attach/follow';
import { removeLeftForks } from '../attach/restore/forks';
import { Services } from '../attach/services';
import { unmarkStaleRuns } from '../attach/stale-runs';
import type { GatewayTarget } from '../attach/target';
import { TurnWatcher } from '../attach/watch-turns';
import { gatewayWrites } from '../attach/writes';
import { catchUp, type Writing } from '../attach/writes/writing';
import { type Clock, systemClock } from '../home/clock';
import { OutsideNotes } from '../home/outside-notes';
import { Signal } from '../home/signal';
import { HeldPlans } from '../maintenance/held-plans';
import { type Reading, readingOf } from '../operations/reading';
import { UndoableSwitches } from '../records/undo';
import { SocketSource } from '../sources/socket/source';
import type { SessionSource } from '../sources/source';
import { realPath } from '../store/files';
import { type Attached, attachedState, meansOf, socketShortfall } from './attached-state';
import { Dispatcher, parseCall } from './dispatcher';
import type { LocalBackend } from './local';

/** How long a read of local files waits for the gateway's time zone, if the caller follows events and so will hear of it. */
const FILES_WAIT_MS = 3000;

type Served = Readonly<{ reading: Reading; writing: Writing; dispatcher: Dispatcher }>;

/** The contract, with a running OpenClaw as the writer. It writes no file of the home. */
export class AttachedBackend implements Backend {
  readonly attachment: Attachment;
  private readonly events = new Signal<ApiEvent>();
  private readonly closing = new AbortController();
  /** What stays the same whichever source is read. */
  private readonly tools: Omit<Writing, 'source' | 'plans' | 'emit'>;
  private tidied: Promise<unknown> = Promise.resolve();
  private readonly fromSocket: Served;
  private readonly fromFiles?: Served;
  /** Set while they are what is read. */
  private fromDatabases?: Served;
  private readonly choices = new PQueue({ concurrency: 1 });
  private hasAnswered = false;
  private readonly filesReady: Promise<unknown>;
  private readonly stops: (() => void)[] = [];
  private announced?: HomeState;
  private everAttached = false;

  /** `local` is the home that the gateway runs on, where that is on this machine. */
  constructor(
    target: GatewayTarget,
    clock: Clock,
    private readonly local?: LocalBackend,
  ) {
    const onConnected = async (): Promise<void> => {
      this.hasAnswered = true;
      await this.chooseSource();
      if (!this.readsFiles) await this.fromSocket.reading.source.refresh();
      await this.checkRuns();
      this.tidied = attempt(() => removeLeftForks(this.served.writing));
    };
    this.attachment = new Attachment({ target, clock, homeDir: local?.own.home.dir, onConnected });
    const { connection } = this.attachment;
    const source = (): SessionSource => this.served.reading.source;
    this.tools = {
      connection,
      notes: new OutsideNotes(target.dataDir),
      place: local ? realPath(local.own.home.dir) : target.url,
      switches: new UndoableSwitches(),
      turns: new TurnWatcher(connection, source, this.emit),
      services: new Services(connection, () => source().rules.config),
    };
    const socketSource = new SocketSource(connection, this.attachment.clock, () => socketShortfall(local?.own));
    this.fromSocket = this.serve(readingOf(socketSource, this.emit, this.closing.signal));
    this.fromFiles = local && this.serve({ ...local.own.reading, own: undefined, plans: new HeldPlans() });
    this.filesReady = Promise.race([connection.tried, delay(FILES_WAIT_MS, null, { ref: false })]);
  }

  async call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    try {
      parseCall(operations, name, input);
      await this.chooseSource();
      const { served } = this;
      return (await this.answer(name, input).catch(async (error) => {
        // A database's damage shows only when the page that has it is read.
        await this.chooseSource();
        if (this.served === served || operations[name].access === 'write') throw error;
        return this.answer(name, input);
      })) as Output<Name>;
    } catch (error) {
      throw toFailure(error);
    }
  }

  subscribe(listener: (event: ApiEvent) => void): () => void {
    const { attachment, local } = this;
    const { turns, services } = this.tools;
    if (this.stops.length === 0) {
      const onUpdate = (): void => {
        this.announce();
        void this.checkRuns().then(() => turns.sync());
      };
      const follower = { source: () => this.served.reading.source, emit: this.emit, onUpdate };
      this.stops.push(followGateway(attachment, follower), attachment.connection.changed.listen(this.announce));
      const onServices = (): void => {
        this.announce();
        this.emit('home.servicesChanged', null);
      };
      this.stops.push(turns.listen(), services.changed.listen(onServices), followServices(attachment, services));
      if (attachment.connection.hello) onUpdate();
      const forward = (event: ApiEvent): void => {
        if (event.name === 'home.changed') this.chooseSource().then(this.announce, local?.own.home.report);
        else if (this.readsFiles) this.events.send(event);
      };
      if (local) this.stops.push(local.own.home.events.listen(forward));
    }
    return this.events.listen(listener);
  }

  async close(): Promise<void> {
    for (const stop of this.stops) stop();
    await this.tidied;
    this.closing.abort();
    this.attachment.connection.close();
  }

  private async answer(name: OperationName, input: unknown): Promise<unknown> {
    const canGoAhead = this.stops.length > 0 && typeof wayOf(name, meansOf(this.attached)) === 'string';
    await (canGoAhead && this.readsFiles ? this.filesReady : this.attachment.connection.tried);

    const way = wayOf(name, meansOf(this.attached));
    if (typeof way !== 'string') throw new Failure(this.codeOf(way), way);
    if (way === 'state') return this.state(name);
    if (way === 'files') this.local?.own.home.assertPresent();
    const { dispatcher, reading } = this.served;
    return (await dispatcher.prepare(reading, name, input))();
  }

  /** Databases tell more than the socket does, unless one of them cannot be read and the socket can. */
  private chooseSource(): Promise<void> {
    return this.choices.add(async () => {
      await this.local?.own.chooseSource();
      const databases = this.local?.own.databases;
      if (!databases) return;
      await databases.source.stores();
      const wanted = !databases.source.trouble || !this.hasAnswered;
      if (wanted === (this.fromDatabases !== undefined)) return;
      if (!wanted && !(await attempt(() => this.fromSocket.reading.source.refresh())).ok) return;
      this.fromDatabases = wanted ? this.serve({ ...databases, plans: new HeldPlans() }) : undefined;
      if (!this.announced) return;
      this.announce();
      this.emit('home.reloaded', null);
    });
  }

  /** If the gateway does not answer, the rows are believed. */
  private async checkRuns(): Promise<void> {
    await attempt(() => unmarkStaleRuns(this.attachment.connection, this.served.reading.source));
  }

  /** The home's files hold the sessions. A newer gateway that has only just made its database looks older. */
  private get readsFiles(): boolean {
    if (this.fromDatabases) return true;
    return (
      this.local?.own.home.config.generation === 'json' && this.attachment.connection.dialect.generation === 'json'
    );
  }

  private get served(): Served {
    return this.fromDatabases ?? ((this.readsFiles && this.fromFiles) || this.fromSocket);
  }

  private get attached(): Attached {
    const { attachment, served, tools, local } = this;
    return { attachment, source: served.reading.source, outages: tools.services.outages, own: local?.own };
  }

  private readonly emit: Emit = (name, payload) => this.events.send({ name, payload } as ApiEvent);

  private serve(reading: Reading): Served {
    const { services } = this.tools;
    const writing = { ...reading, ...this.tools };
    const writes = gatewayWrites(writing);
    const askOutages = (): Promise<Outages> => services.read().then(() => services.outages);
    const askServices = (): Promise<OpenClawServices> => services.read();
    return { reading: { ...reading, askOutages, askServices }, writing, dispatcher: new Dispatcher(() => writes) };
  }

  private codeOf(refusal: Failure['reason']): Failure['code'] {
    const { problem } = this.attachment.connection;
    if (refusal === problem?.reason) return problem.code;
    return refusal.code === 'attach.missingScope' ? 'forbidden' : 'read-only';
  }

  private async state(name: OperationName): Promise<HomeState | null> {
    const { source, feed } = this.served.reading;
    if (name === 'home.state') {
      if (this.readsFiles) await source.stores();
      this.announced ??= attachedState(this.attached);
      return attachedState(this.attached);
    }
    await this.attachment.readZone();
    await catchUp(source);
    await feed.recheck();
    this.announce();
    return null;
  }

  private readonly announce = (): void => {
    const { announced: before } = this;
    const state = attachedState(this.attached);
    if (JSON.stringify(state) === JSON.stringify(before)) return;
    this.announced = state;
    this.emit('home.changed', state);
    // What was refused, or worked out in another zone, must be asked for again.
    const attached = state.mode === 'attached' && before?.mode === 'read-only' && !this.everAttached;
    this.everAttached ||= [before?.mode, state.mode].includes('attached');
    const rezoned = this.readsFiles && before && state.zoneOffsetMs !== before.zoneOffsetMs;
    if (attached || rezoned) this.emit('home.reloaded', null);
  };
}

/** Attaches to a gateway by its address, or fails with the reason that it could not. */
export async function openGateway(target: GatewayTarget, clock = systemClock): Promise<Backend> {
  const backend = new AttachedBackend(target, clock);
  const { connection } = backend.attachment;
  await connection.tried;
  const { problem } = connection;
  if (!problem) return backend;
  await backend.close();
  throw problem;
}
