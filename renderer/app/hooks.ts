import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { WindowEvents } from '../../shared/api/bridge';
import { type Failure, toFailure } from '../../shared/failure';
import { type CallInput, type CallName, type CallOutput, call, type EventName, on } from './client';
import { useApp } from './state';

export function useEvent<Name extends EventName>(name: Name, listener: (payload: WindowEvents[Name]) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => on(name, (payload) => hear(payload)), [name]);
}

export type Loaded<Value> = Readonly<{
  data: Value | undefined;
  error: Failure | undefined;
  loading: boolean;
  /** Asks again, and keeps `data` meanwhile. Requests made during a call become one more call. */
  reload: () => void;
}>;

type Answer<Value> = Readonly<{ request: string | null; data?: Value; error?: Failure }>;

/** Calls a read operation, and again when its input changes or the home is reloaded. A null input asks nothing. */
export function useLoad<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | null,
  { keepPrevious = false } = {},
): Loaded<CallOutput<Name>> {
  const request = input === null ? null : JSON.stringify(input);
  const epoch = useApp((state) => state.epoch);
  const [answer, setAnswer] = useState<Answer<CallOutput<Name>>>({ request: null });
  const [running, setRunning] = useState(false);
  const ask = useRef<() => void>(undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new epoch is a reason to ask again
  useEffect(() => {
    if (request === null) return;
    let wanted = true;
    let waiting = 0;
    const run = async (): Promise<void> => {
      if (waiting++ > 0) return;
      setRunning(true);
      const outcome = await call(name, JSON.parse(request)).then(
        (data) => ({ data }),
        (error) => ({ error: toFailure(error) }),
      );
      if (!wanted) return;
      setAnswer({ request, ...outcome });
      setRunning(false);
      const again = waiting > 1;
      waiting = 0;
      if (again) void run();
    };
    ask.current = run;
    void run();
    return () => {
      wanted = false;
      ask.current = undefined;
    };
  }, [name, request, epoch]);

  const current = answer.request === request;
  return {
    data: current || keepPrevious ? answer.data : undefined,
    error: current ? answer.error : undefined,
    loading: request !== null && (running || !current),
    reload: useCallback(() => ask.current?.(), []),
  };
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
