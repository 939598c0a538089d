import { statSync } from 'node:fs';
import PQueue from 'p-queue';
import type { ApiEvent, Backend, Input, OperationName, Output } from '../../shared/api';
import { Failure, toFailure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { Home, type HomeOptions } from '../home/home';
import { Signal } from '../home/signal';
import { LocalBackend } from './local';

/** A home, served by whoever owns it at the moment: ourselves, or another Tidewatch. */
class HomeBackend implements Backend {
  private readonly local: LocalBackend;
  private readonly events = new Signal<ApiEvent>();
  private readonly switches = new PQueue({ concurrency: 1 });
  private current: Backend;
  private currentOwner = '';
  private stopForwarding?: () => void;

  constructor(
    private readonly home: Home,
    private readonly filesOnly: boolean,
  ) {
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
    await this.local.close();
    await this.switches.onIdle();
    if (this.current !== this.local) await this.current.close();
  }

  private forward(): void {
    this.stopForwarding?.();
    this.stopForwarding =
      this.current === this.local ? () => {} : this.current.subscribe((event) => this.events.send(event));
  }

  private followOwner(): Promise<void> {
    return this.switches.add(async () => {
      const { owner } = this.home;
      const peer = owner.kind === 'tidewatch' && !this.filesOnly ? owner : undefined;
      const wanted = peer?.token ?? '';
      if (wanted === this.currentOwner) return;
      if (this.current !== this.local) await this.current.close();
      this.current = peer ? new (await import('./peer')).PeerBackend(peer) : this.local;
      this.currentOwner = wanted;
      if (!this.stopForwarding) return;
      this.forward();
      this.events.send({ name: 'home.changed', payload: await this.current.call('home.state', {}) });
      this.events.send({ name: 'home.reloaded', payload: null });
    });
  }
}

/** Opening a home changes nothing in it and starts nothing. */
export async function openBackend(options: HomeOptions): Promise<Backend> {
  const { stateDir: dir, storeFile } = options;
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) throw new Failure('invalid-input', reason('home.notFolder', { dir }));
  return new HomeBackend(new Home(options), storeFile !== undefined);
}
