import { hashKey, keepPreviousData, notifyManager, QueryClient, queryOptions, useQuery } from '@tanstack/react-query';
import { useCallback } from 'react';
import { type Failure, toFailure } from '../../shared/failure';
import { type CallInput, type CallName, type CallOutput, call } from './client';

/** All that the window has read of the open home, by operation and input. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      // The main process answers, with a network or without, and its events say when to ask again.
      networkMode: 'always',
      refetchOnWindowFocus: false,
      // A preview from an earlier visit must never be shown, and confirmed, as today's.
      gcTime: 0,
      // Comparing two answers of thousands of rows costs more than drawing the few in view.
      structuralSharing: false,
    },
  },
});
// A timer would cost a frame, and in a hidden window a second.
notifyManager.setScheduler(queueMicrotask);

const LIVE = 'live';

/** A failure is an answer too: it takes the last one's place, and stays in view while the question is asked again. */
export type Answer<Value> = Readonly<{ data?: Value; error?: Failure }>;

function answerOf<Value>(work: Promise<Value>): Promise<Answer<Value>> {
  return work.then(
    (data) => ({ data }),
    (error) => ({ error: toFailure(error) }),
  );
}

/**
 * Asks again for what is in use of an operation, or of one input of it. An answer on its way may be from before the
 * change, so it is waited for; all who asked meanwhile then share one call.
 */
export async function reread(name: CallName, input?: unknown): Promise<void> {
  const which = input === undefined ? { queryKey: [name] } : { queryKey: [name, input], exact: true };
  await queries.refetchQueries({ ...which, fetchStatus: 'fetching' }, { cancelRefetch: false });
  await queries.invalidateQueries(which, { cancelRefetch: false });
}

/** Answers on their way are dropped, so that none from before is taken for one from after. */
export function rereadAll(): void {
  void queries.cancelQueries();
  queries.removeQueries({ type: 'inactive', predicate: ({ queryKey }) => queryKey[0] !== LIVE });
  void queries.invalidateQueries();
}

export function forgetAll(): void {
  queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== LIVE });
  void queries.resetQueries();
}

export type Loaded<Value> = Answer<Value> &
  Readonly<{
    loading: boolean;
    /** Asks again, and keeps `data` meanwhile. */
    reload: () => void;
  }>;

type ReadOptions = Readonly<{
  /** The last input's answer is shown until the next one's arrives. */
  keepPrevious?: boolean;
  /** The answer outlives its screen, which shows it at once on the next visit and asks again. Not for a preview. */
  remember?: boolean;
  everyMs?: number;
}>;

const REMEMBER_MS = 600_000;

/** Calls a read operation, and again when its input changes or an event outdates it. A null input asks nothing. */
export function useRead<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | null,
  { keepPrevious, remember, everyMs }: ReadOptions = {},
): Loaded<CallOutput<Name>> {
  const { data, isFetching, isPlaceholderData } = useQuery({
    queryKey: [name, input],
    queryFn: ({ signal }) => {
      // Taking the signal has a call dropped with its last reader, so that the next one does not get an old answer.
      signal.throwIfAborted();
      return answerOf(call(name, input as CallInput<Name>));
    },
    enabled: input !== null,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    gcTime: remember ? REMEMBER_MS : 0,
    refetchInterval: everyMs,
  });
  const request = JSON.stringify(input);
  return {
    data: data?.data,
    error: isPlaceholderData ? undefined : data?.error,
    loading: isFetching,
    reload: useCallback(() => void reread(name, JSON.parse(request)), [name, request]),
  };
}

/** An answer that is read once for a home, and that events then keep up to date. */
export type Live<Value> = Readonly<{
  load(): Promise<void>;
  now(): Answer<Value>;
  set(data: Value): void;
  /** The component is drawn again only when its part changes. */
  usePart<Part>(part: (answer: Answer<Value>) => Part): Part;
  useLoading(): boolean;
}>;

export function live<Value>(name: CallName, read: () => Promise<Value>): Live<Value> {
  const none: Answer<Value> = {};
  const options = queryOptions({
    queryKey: [LIVE, name],
    queryFn: () => answerOf(read()),
    gcTime: Infinity,
    initialData: none,
  });
  // Sorting by cost asks for every row, so the key is hashed once.
  const hash = hashKey(options.queryKey);
  return {
    load: () => queries.prefetchQuery(options),
    now: () => queries.getQueryCache().get<Answer<Value>>(hash)?.state.data ?? none,
    set: (data) => void queries.setQueryData(options.queryKey, { data }),
    usePart<Part>(part: (answer: Answer<Value>) => Part): Part {
      return useQuery({ ...options, enabled: false, select: part }).data as Part;
    },
    useLoading(): boolean {
      return useQuery({ ...options, enabled: false }).isFetching;
    },
  };
}
