import type { Events, Operations } from '../api';
import type { Result } from '../failure';
import type { DesktopEvents, desktopOperations } from './desktop';
import type { EventOf } from './operation';

export type WindowOperations = Operations & typeof desktopOperations;
export type WindowEvents = Events & DesktopEvents;
export type WindowEvent = EventOf<WindowEvents>;

/** All that the preload gives the page, as `window.tidewatch`. */
export interface Bridge {
  call(name: keyof WindowOperations, input: unknown): Promise<Result<unknown>>;
  subscribe(listener: (event: WindowEvent) => void): () => void;
}
