import type { ApiEvent, Backend, Input, OperationName, Output } from '../../shared/api';
import type { Operation } from '../../shared/api/operation';
import { Failure, parseInput, toFailure } from '../../shared/failure';
import { own } from '../../shared/values';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { type Domain, handlerModules } from './handlers';
import { Runtime } from './runtime';

/** Looking at a few files' signatures costs less than watching folders of thousands, and works on any disk. */
const FOLLOW_EVERY_MS = 500;

const WITHOUT_A_HOME: readonly OperationName[] = ['home.state', 'home.refresh', 'serve.set'];

type LoadedDomain = Readonly<{
  operations: Readonly<Record<string, Operation>>;
  handlers: Readonly<Record<string, (input: unknown) => unknown>>;
}>;

export function parseCall(operations: Readonly<Record<string, Operation>>, name: string, input: unknown): unknown {
  const operation = own(operations, name);
  if (!operation) throw new Failure('not-found', reason('call.unknown', { name }));
  return parseInput<unknown>(operation.input, input);
}

/** The contract, served from a home's files. While it has a subscriber, it follows outside changes. */
export class LocalBackend implements Backend {
  readonly runtime: Runtime;
  private readonly domains = new Map<Domain, Promise<LoadedDomain>>();
  private followTimer?: NodeJS.Timeout;
  private following = false;
  private lastState = '';
  private lastTrouble = '';

  constructor(readonly home: Home) {
    this.runtime = new Runtime(home, this);
    home.stateChanged.listen(() => {
      if (this.following) this.announceState().catch(home.report);
    });
  }

  async call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    try {
      const { operations, handlers } = await this.domainOf(name);
      const parsed = parseCall(operations, name, input);
      if (!WITHOUT_A_HOME.includes(name)) this.home.assertPresent();
      this.home.backlog.refresh();
      return (await handlers[name]?.(parsed)) as Output<Name>;
    } catch (error) {
      throw toFailure(error);
    }
  }

  subscribe(listener: (event: ApiEvent) => void): () => void {
    if (!this.following) this.followLater();
    this.following = true;
    return this.home.events.listen(listener);
  }

  async close(): Promise<void> {
    this.following = false;
    clearTimeout(this.followTimer);
    await this.runtime.close();
  }

  private domainOf(name: string): Promise<LoadedDomain> {
    const domain = name.split('.')[0] as Domain;
    if (!Object.hasOwn(handlerModules, domain)) throw new Failure('not-found', reason('call.unknown', { name }));
    const loaded =
      this.domains.get(domain) ??
      handlerModules[domain]().then(({ operations, createHandlers }) => ({
        operations,
        handlers: createHandlers(this.runtime) as unknown as LoadedDomain['handlers'],
      }));
    this.domains.set(domain, loaded);
    return loaded;
  }

  private async announceState(): Promise<void> {
    // It brings the whole contract with it, which a single command has no need of.
    const { homeState } = await import('./home-state');
    await this.home.stores.refreshed();
    const state = homeState(this.home);
    const text = JSON.stringify(state);
    if (text !== this.lastState) this.home.emit('home.changed', state);
    this.lastState = text;
  }

  private followLater(): void {
    this.followTimer = setTimeout(async () => {
      try {
        await this.home.refresh();
        this.home.backlog.refresh();
        await this.announceState();
        this.lastTrouble = '';
      } catch (error) {
        if (String(error) !== this.lastTrouble) this.home.report(error);
        this.lastTrouble = String(error);
      }
      if (this.following) this.followLater();
    }, FOLLOW_EVERY_MS).unref();
  }
}
