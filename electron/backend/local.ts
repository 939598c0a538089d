import { type ApiEvent, type Backend, type Input, type OperationName, type Output, operations } from '../../shared/api';
import { Failure, parseInput, toFailure } from '../../shared/failure';
import { own } from '../../shared/values';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { type Domain, handlerModules } from './handlers';
import { homeState } from './home-state';
import { Runtime } from './runtime';

/** Looking at a few files' signatures costs less than watching folders of thousands, and works on any disk. */
const FOLLOW_EVERY_MS = 500;

type AnyHandlers = Record<string, (input: unknown) => unknown>;

export function parseCall(name: string, input: unknown): unknown {
  const operation = own(operations, name) as (typeof operations)[OperationName] | undefined;
  if (!operation) throw new Failure('not-found', reason('call.unknown', { name }));
  return parseInput<unknown>(operation.input, input);
}

/** The contract, served from a home's files. While it has a subscriber, it follows outside changes. */
export class LocalBackend implements Backend {
  readonly runtime: Runtime;
  private readonly domains = new Map<Domain, Promise<AnyHandlers>>();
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
      const parsed = parseCall(name, input);
      const handlers = await this.handlersOf(name.split('.')[0] as Domain);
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

  private handlersOf(domain: Domain): Promise<AnyHandlers> {
    const load = handlerModules[domain];
    if (!load) throw new Failure('not-found', reason('call.unknown', { name: domain }));
    const handlers =
      this.domains.get(domain) ??
      load().then((module) => module.createHandlers(this.runtime) as unknown as AnyHandlers);
    this.domains.set(domain, handlers);
    return handlers;
  }

  private async announceState(): Promise<void> {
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
