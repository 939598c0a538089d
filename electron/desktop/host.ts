import { existsSync, realpathSync } from 'node:fs';
import type { ApiEvent, Backend } from '../../shared/api';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';

/** Something that the window can show: a folder, the demo or a gateway. */
export type Opened = Readonly<{
  backend: Backend;
  /** The real path of a folder that is worth remembering; null for the demo and for a remote gateway. */
  dir: string | null;
  demo: boolean;
  close(): Promise<void>;
}>;

export type OpenHome = Opened & Readonly<{ id: number }>;

export async function openFolder(stateDir: string): Promise<Opened> {
  if (!existsSync(stateDir)) throw new Failure('not-found', reason('desktop.folderGone', { dir: stateDir }));
  const { openBackend } = await import('../backend/open');
  const backend = await openBackend({ stateDir });
  // Has the stores read while the page is still loading. A failure comes again when the page asks.
  backend
    .call('home.state', {})
    .then(({ ownMessagesWait }) => ownMessagesWait && backend.call('chat.resume', {}))
    .catch(() => {});
  return { backend, dir: realpathSync(stateDir), demo: false, close: () => backend.close() };
}

export async function openDemo(): Promise<Opened> {
  const { createDemo } = await import('../demo');
  const demo = await createDemo();
  return { backend: demo.backend, dir: null, demo: true, close: () => demo.dispose() };
}

/** Holds the one home that is open, and passes on its events. */
export class Host {
  #home: OpenHome | null = null;
  #lastId = 0;
  #unsubscribe = (): void => {};
  #switching: Promise<unknown> = Promise.resolve();
  readonly #homeListeners: ((home: OpenHome | null) => void)[] = [];
  readonly #eventListeners: ((event: ApiEvent, home: OpenHome) => void)[] = [];

  get home(): OpenHome | null {
    return this.#home;
  }

  onHome(listener: (home: OpenHome | null) => void): void {
    this.#homeListeners.push(listener);
  }

  onEvent(listener: (event: ApiEvent, home: OpenHome) => void): void {
    this.#eventListeners.push(listener);
  }

  /** Resolves once no home is being opened or closed. */
  async settled(): Promise<void> {
    await this.#switching;
  }

  /** If `open` fails, the home that was open stays open. */
  switchTo(open: () => Promise<Opened | null>): Promise<void> {
    const switched = this.#switching.then(async () => this.#replace(await open()));
    this.#switching = switched.catch(() => {});
    return switched;
  }

  close(): Promise<void> {
    return this.switchTo(async () => null);
  }

  async #replace(next: Opened | null): Promise<void> {
    // First, so that the end of serving that comes with closing is not taken for the operator's choice.
    this.#unsubscribe();
    try {
      await this.#home?.close();
    } finally {
      const home = next && { ...next, id: ++this.#lastId };
      this.#home = home;
      this.#unsubscribe =
        home?.backend.subscribe((event) => {
          for (const listener of this.#eventListeners) listener(event, home);
        }) ?? (() => {});
      for (const listener of this.#homeListeners) listener(home);
    }
  }
}
