import { useQuery } from '@tanstack/react-query';
import type { RunningTurn } from '../../shared/api/chat';
import { call, on } from './client';
import { live } from './queries';

/** What each running turn has streamed, and the tools that it has called. */
const liveTurns = live<ReadonlyMap<string, RunningTurn>>('chat.running', async () => {
  const turns = await call('chat.running', {});
  return new Map(turns.map((turn) => [turn.handle, turn]));
});

function update(handle: string, change: Partial<RunningTurn>): void {
  const byHandle = new Map(liveTurns.now().data);
  const turn = { handle, text: null, tools: null, ...byHandle.get(handle), ...change };
  if (turn.text !== null || turn.tools !== null) byHandle.set(handle, turn);
  else if (!byHandle.delete(handle)) return;
  liveTurns.set(byHandle);
}

on('chat.streaming', ({ handle, text }) => update(handle, { text }));
on('chat.tools', ({ handle, tools }) => update(handle, { tools }));

export function useRunningTurn(handle: string | null): RunningTurn | undefined {
  // Turns that began before the page did are asked for once, and not at launch, since asking loads the gateway's code.
  const askOnce = (): Promise<null> => liveTurns.load().then(() => null);
  useQuery({ queryKey: ['chat.running'], queryFn: askOnce, staleTime: Infinity, gcTime: Infinity });
  return liveTurns.usePart(({ data }) => data?.get(handle ?? ''));
}
