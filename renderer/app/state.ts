import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { DesktopState } from '../../shared/api/desktop';
import type { HomeState } from '../../shared/api/home';
import { type Failure, toFailure } from '../../shared/failure';
import type { Reason } from '../../shared/words';
import { type CallName, call, on } from './client';
import { forgetAll, live, rereadAll } from './queries';

/** Which home is open, and the preferences; or why that could not be had. */
type AppState = Readonly<{ desktop: DesktopState | null; failure: Failure | null }>;

export const useApp = create<AppState>(() => ({ desktop: null, failure: null }));

export const liveHome = live('home.state', () => call('home.state', {}));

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
  if (cause === 'opened') forgetAll();
  else rereadAll();
  for (const listener of startOverListeners) listener(cause);
  if (useApp.getState().desktop?.open) void liveHome.load();
}

function takeDesktop(desktop: DesktopState): void {
  const moved = useApp.getState().desktop?.open?.id !== desktop.open?.id;
  document.documentElement.lang = desktop.language === 'zh' ? 'zh-Hans' : 'en';
  useApp.setState({ desktop, failure: null });
  if (moved) startOver('opened');
}

export function followApp(): void {
  on('desktop.changed', takeDesktop);
  on('home.changed', liveHome.set);
  on('home.reloaded', () => startOver('reloaded'));
  call('desktop.state', {}).then(takeDesktop, (error) => useApp.setState({ failure: toFailure(error) }));
}

/** For screens, which are mounted only while a home is open. */
export function useHome(): HomeState {
  return liveHome.usePart(({ data }) => data) as HomeState;
}

export function useDesktop(): DesktopState {
  return useApp((state) => state.desktop) as DesktopState;
}

/** Why this connection cannot do the operation; null if it can. */
export function useRefusal(name: CallName): Reason | null {
  return liveHome.usePart(({ data }) => data?.refusals[name] ?? null);
}

export function isRefused(name: CallName): boolean {
  return liveHome.now().data?.refusals[name] !== undefined;
}
