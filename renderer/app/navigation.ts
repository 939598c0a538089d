import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import type { Screen } from '../../shared/api/desktop';
import type { EarlierRef } from '../../shared/api/transcript';
import type { ConfigEdit } from '../../shared/config/edit/edits';
import type { Text } from '../../shared/words';
import { useApp } from './state';

export type SessionAction = 'new' | 'reset' | 'dock' | 'keep' | 'model' | 'rename' | 'delete';

/** What a screen can be asked to show as it opens. */
export type Intents = {
  /** With `itemId`, a conversation opens at that message. */
  sessions: {
    handle: string;
    tab?: 'conversation' | 'context' | 'lifecycle';
    action?: SessionAction;
    itemId?: string;
  };
  schedule: never;
  usage: never;
  archive: { search: string } | (EarlierRef & { itemId?: string; name?: Text });
  /** With `only`, those items are ticked and no others. */
  cleanup: { fixDmScope?: boolean; fixMissing?: boolean; only?: readonly string[] };
  /** `edits` join the draft. */
  rules: { section?: 'scope' | 'links' | 'resets' | 'maintenance' | 'tester'; edits?: readonly ConfigEdit[] };
  gateway: { section: string; edit?: 'hooks' | 'heartbeat' };
  health: never;
};

/** Dialogs that belong to no screen. */
export type Overlay = 'palette' | 'preferences' | 'shortcuts' | 'connect';

type Navigation = Readonly<{ screen: Screen; intent: Intents[Screen] | null; overlay: Overlay | null }>;

export const useNavigation = create<Navigation>(() => ({ screen: 'sessions', intent: null, overlay: null }));

// A notification may ask for a screen before the first state has arrived, and that request stands.
useApp.subscribe(({ desktop }, { desktop: before }) => {
  if (before && before.open?.id !== desktop?.open?.id) useNavigation.setState(useNavigation.getInitialState());
});

export function navigate<To extends Screen>(screen: To, intent?: Intents[To]): void {
  useNavigation.setState({ screen, intent: intent ?? null, overlay: null });
}

export function showOverlay(overlay: Overlay | null): void {
  useNavigation.setState({ overlay });
}

/** Hands each intent for this screen to `follow`, once. */
export function useIntent<On extends Screen>(screen: On, follow: (intent: Intents[On]) => void): void {
  const intent = useNavigation((state) => (state.screen === screen ? state.intent : null));
  const take = useEffectEvent(follow);
  useEffect(() => {
    if (!intent) return;
    useNavigation.setState({ intent: null });
    take(intent as Intents[On]);
  }, [intent]);
}
