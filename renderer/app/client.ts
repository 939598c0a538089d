import type { Bridge, WindowEvent, WindowEvents, WindowOperations } from '../../shared/api/bridge';
import type { InputOf, OutputOf } from '../../shared/api/operation';
import { type Result, unwrap } from '../../shared/failure';

declare global {
  interface Window {
    tidewatch: Bridge;
  }
}

export type CallName = keyof WindowOperations;
export type CallInput<Name extends CallName> = InputOf<WindowOperations[Name]>;
export type CallOutput<Name extends CallName> = OutputOf<WindowOperations[Name]>;
export type EventName = keyof WindowEvents;

/** Rejects with a `Failure`. */
export async function call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>> {
  return unwrap(JSON.parse(await window.tidewatch.call(name, input)) as Result<CallOutput<Name>>);
}

const listeners = new Set<Readonly<{ name: EventName; hear: (payload: never) => void }>>();

// One subscription serves the page, since the bridge copies an event for each subscriber.
window.tidewatch.subscribe((event) => {
  const { name, payload }: WindowEvent = JSON.parse(event);
  for (const listener of [...listeners]) if (listener.name === name) listener.hear(payload as never);
});

export function on<Name extends EventName>(name: Name, hear: (payload: WindowEvents[Name]) => void): () => void {
  const listener = { name, hear };
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
