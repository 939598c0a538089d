import { statSync } from 'node:fs';
import PQueue from 'p-queue';
import type { ApiEvent, Backend, Input, OperationName, Output } from '../../shared/api';
import { Failure, toFailure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { localTarget } from '../attach/target';
import { askStateDir } from '../attach/whose-home';
import { type Clock, systemClock } from '../home/clock';
import { Home, type HomeOptions } from '../home/home';
import { Signal } from '../home/signal';
import { LocalBackend } from './local';

/** A home, served by whoever owns it at the moment: ourselves, another Tidewatch, or OpenClaw. */
class HomeBackend implements Backend {
  private readonly home: Home;
  private readonly local: LocalBackend;
  private readonly events = new Signal<ApiEvent>();
  private readonly switches = new PQueue({ concurrency: 1 });
  private current: Backend;
  private currentOwner = '';
  private stopForwarding?: () => void;
  private gatewayClock?: Clock;
  private closed = false;

  constructor(private readonly options: HomeOptions) {
    const { clock = systemClock } = options;
    const home: Home = new Home({
      askStateDir: (port, question) => askStateDir(localTarget(port, question)),
      ...options,
      // While OpenClaw runs, its zone decides the daily resets.
      clock: { ...clock, nowMs: () => clock.nowMs(), zone: (atMs) => (this.gatewayClock ?? clock).zone(atMs) },
    });
    this.home = home;
    this.local = new LocalBackend(home);
    this.current = this.local;
    home.stateChanged.listen(() => this.followOwner().catch(home.report));
  }

  async call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    try {
      await this.home.refresh();
      await this.followOwner();
      return await this.current.call(name, input);
    } catch (error) {
      throw toFailure(error);
    }
  }

  subscribe(listener: (event: ApiEvent) => void): () => void {
    if (!this.stopForwarding) {
      // The local backend watches for a change of owner, whoever is serving.
      this.local.subscribe((event) => this.current === this.local && this.events.send(event));
      this.forward();
    }
    return this.events.listen(listener);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.local.close();
    await this.switches.onIdle();
    if (this.current !== this.local) await this.current.close();
  }

  private forward(): void {
    this.stopForwarding?.();
    this.stopForwarding =
      this.current === this.local ? () => {} : this.current.subscribe((event) => this.events.send(event));
  }

  /** The backend for the home's present owner. `id` changes whenever a new one is needed. */
  private wanted(): { id: string; open(): Promise<Backend> } {
    const { owner, loaded } = this.home;
    const filesOnly = this.options.storeFile !== undefined;
    if (owner.kind === 'tidewatch' && !filesOnly) {
      return { id: owner.token, open: async () => new (await import('./peer')).PeerBackend(owner) };
    }
    if (owner.kind !== 'openclaw' || owner.port === undefined || filesOnly) {
      return { id: '', open: async () => this.local };
    }
    const target = localTarget(owner.port, loaded);
    const open = async (): Promise<Backend> => {
      const { AttachedBackend } = await import('./attached');
      const backend = new AttachedBackend(target, this.options.clock ?? systemClock, this.local);
      this.gatewayClock = backend.attachment.clock;
      return backend;
    };
    return { id: JSON.stringify([target, loaded.config.generation]), open };
  }

  private followOwner(): Promise<void> {
    return this.switches.add(async () => {
      const { id, open } = this.wanted();
      if (id === this.currentOwner || this.closed) return;
      if (this.current !== this.local) await this.current.close();
      this.gatewayClock = undefined;
      this.current = await open();
      this.currentOwner = id;
      if (!this.stopForwarding) return;
      this.forward();
      this.events.send({ name: 'home.changed', payload: await this.current.call('home.state', {}) });
      this.events.send({ name: 'home.reloaded', payload: null });
    });
  }
}

/** Opening a home changes nothing in it and starts nothing. */
export async function openBackend(options: HomeOptions): Promise<Backend> {
  const { stateDir: dir } = options;
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) throw new Failure('invalid-input', reason('home.notFolder', { dir }));
  return new HomeBackend(options);
}
