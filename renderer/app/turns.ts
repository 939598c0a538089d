import { useEffect } from 'react';
import type { RunningTurn } from '../../shared/api/chat';
import { call, on } from './client';
import { createHomeStore } from './state';

type Turns = Readonly<{ byHandle: ReadonlyMap<string, RunningTurn>; asked: boolean }>;

/** What each running turn has streamed, and the tools that it has called. */
export const useTurns = createHomeStore<Turns>(() => ({ byHandle: new Map(), asked: false }));

function update(handle: string, change: Partial<RunningTurn>): void {
  const known = useTurns.getState().byHandle;
  const turn = { handle, text: null, tools: null, ...known.get(handle), ...change };
  const hasEnded = turn.text === null && turn.tools === null;
  if (hasEnded && !known.has(handle)) return;
  const byHandle = new Map(known).set(handle, turn);
  if (hasEnded) byHandle.delete(handle);
  useTurns.setState({ byHandle });
}

on('chat.streaming', ({ handle, text }) => update(handle, { text }));
on('chat.tools', ({ handle, tools }) => update(handle, { tools }));

/** For a session that is busy. Turns that began before the page did are asked for once. */
export function useRunningTurn(handle: string): RunningTurn | undefined {
  const asked = useTurns((turns) => turns.asked);
  useEffect(() => {
    if (asked || useTurns.getState().asked) return;
    useTurns.setState({ asked: true });
    call('chat.running', {}).then(
      (turns) => {
        for (const turn of turns) update(turn.handle, turn);
      },
      // The events still tell of all that follows.
      () => {},
    );
  }, [asked]);
  return useTurns((turns) => turns.byHandle.get(handle));
}
