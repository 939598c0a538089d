import type { RunningTurn } from '../../shared/api/chat';
import { call, on } from './client';
import { live } from './queries';
import { onStartOver, useApp } from './state';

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

onStartOver(() => {
  if (useApp.getState().desktop?.open) void liveTurns.load();
});

export function useRunningTurn(handle: string | null): RunningTurn | undefined {
  return liveTurns.usePart(({ data }) => data?.get(handle ?? ''));
}
