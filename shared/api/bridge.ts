import type { Events, Operations } from '../api';
import type { DesktopEvents, desktopOperations } from './desktop';
import type { EventOf } from './operation';

export type WindowOperations = Operations & typeof desktopOperations;
export type WindowEvents = Events & DesktopEvents;
export type WindowEvent = EventOf<WindowEvents>;

/**
 * All that the preload gives the page, as `window.tidewatch`. Results and events cross as JSON, because Electron's
 * bridge copies objects one property at a time, which for thousands of rows stalls the page.
 */
export interface Bridge {
  /** Gives a `Result`. */
  call(name: keyof WindowOperations, input: unknown): Promise<string>;
  /** Hears each `WindowEvent`. */
  subscribe(listener: (event: string) => void): () => void;
}
