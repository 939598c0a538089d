import { useEffect, useEffectEvent, useState } from 'react';
import type { WindowEvents } from '../../shared/api/bridge';
import { type Failure, toFailure } from '../../shared/failure';
import { type EventName, on } from './client';

export function useEvent<Name extends EventName>(name: Name, listener: (payload: WindowEvents[Name]) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => on(name, (payload) => hear(payload)), [name]);
}

export type Action<Args extends unknown[]> = Readonly<{
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error: Failure | undefined;
}>;

/** Work begun by the operator, whose failure is shown in place. */
export function useAction<Args extends unknown[]>(work: (...args: Args) => unknown): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: Failure }>({ busy: false });
  const run = async (...args: Args): Promise<void> => {
    setState({ busy: true });
    try {
      await work(...args);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: toFailure(error) });
    }
  };
  return { run, busy: state.busy, error: state.error };
}
