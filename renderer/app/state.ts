import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { DesktopState } from '../../shared/api/desktop';
import type { HomeState } from '../../shared/api/home';
import { type Failure, toFailure } from '../../shared/failure';
import type { Reason } from '../../shared/words';
import { type CallName, call, on } from './client';

type AppState = Readonly<{
  desktop: DesktopState | null;
  home: HomeState | null;
  /** Why the desktop's or the home's state could not be had. */
  failure: Failure | null;
  /** Grows whenever all that was loaded is out of date. */
  epoch: number;
}>;

export const useApp = create<AppState>(() => ({ desktop: null, home: null, failure: null, epoch: 0 }));

/** `opened`: another home, or none. `reloaded`: the same home, to be asked again. */
type StartOverCause = 'opened' | 'reloaded';
const startOverListeners = new Set<(cause: StartOverCause) => void>();

export function onStartOver(listener: (cause: StartOverCause) => void): () => void {
  startOverListeners.add(listener);
  return () => void startOverListeners.delete(listener);
}

/** A zustand store that returns to its first state when another home opens, or this one is reloaded. */
export function createHomeStore<State>(initial: () => State): UseBoundStore<StoreApi<State>> {
  const store = create<State>(initial);
  onStartOver(() => store.setState(initial(), true));
  return store;
}

export function startOver(cause: StartOverCause): void {
  const epoch = useApp.getState().epoch + 1;
  useApp.setState({ epoch, failure: null, ...(cause === 'opened' && { home: null }) });
  for (const listener of startOverListeners) listener(cause);
  if (!useApp.getState().desktop?.open) return;
  const settle = (change: Partial<AppState>): void => {
    if (useApp.getState().epoch === epoch) useApp.setState(change);
  };
  call('home.state', {}).then(
    (home) => settle({ home }),
    (error) => settle({ failure: toFailure(error) }),
  );
}

function takeDesktop(desktop: DesktopState): void {
  const moved = useApp.getState().desktop?.open?.id !== desktop.open?.id;
  document.documentElement.lang = desktop.language === 'zh' ? 'zh-Hans' : 'en';
  useApp.setState({ desktop });
  if (moved) startOver('opened');
}

export function followApp(): void {
  on('desktop.changed', takeDesktop);
  on('home.changed', (home) => useApp.setState({ home }));
  on('home.reloaded', () => startOver('reloaded'));
  call('desktop.state', {}).then(takeDesktop, (error) => useApp.setState({ failure: toFailure(error) }));
}

/** For screens, which are mounted only while a home is open. */
export function useHome(): HomeState {
  return useApp((state) => state.home) as HomeState;
}

export function useDesktop(): DesktopState {
  return useApp((state) => state.desktop) as DesktopState;
}

/** Why this connection cannot do the operation; null if it can. */
export function useRefusal(name: CallName): Reason | null {
  return useApp((state) => state.home?.refusals[name] ?? null);
}
