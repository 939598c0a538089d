import { create } from 'zustand';
import type { SessionEvents, SessionRef } from '../../shared/api/sessions';
import { type Failure, toFailure } from '../../shared/failure';
import type { SessionView } from '../../shared/sessions/view';
import { call, on } from './client';
import { onStartOver, useApp } from './state';

type Change = SessionEvents['sessions.changed'];
type Sessions = Readonly<{
  /** Null until the first list arrives. A row that did not change keeps its identity. */
  byHandle: ReadonlyMap<string, SessionView> | null;
  failure: Failure | null;
}>;

/** The window's one live copy of the session list. */
export const useSessions = create<Sessions>(() => ({ byHandle: null, failure: null }));

/** Changes that come this close together are drawn together. */
const GATHER_MS = 120;
let pending: Change[] = [];
let gathering: ReturnType<typeof setTimeout> | undefined;

function applyPending(): void {
  const known = useSessions.getState().byHandle;
  if (!known || pending.length === 0) return;
  const byHandle = new Map(known);
  for (const { changed, removed } of pending.splice(0)) {
    for (const handle of removed) byHandle.delete(handle);
    for (const session of changed) byHandle.set(session.handle, session);
  }
  useSessions.setState({ byHandle });
  gathering = setTimeout(() => {
    gathering = undefined;
    applyPending();
  }, GATHER_MS);
}

export async function loadSessions(): Promise<void> {
  const { epoch } = useApp.getState();
  const loaded = await call('sessions.list', {}).then(
    (list): Sessions => ({ byHandle: new Map(list.map((session) => [session.handle, session])), failure: null }),
    (error): Sessions => ({ byHandle: null, failure: toFailure(error) }),
  );
  if (useApp.getState().epoch !== epoch) return;
  useSessions.setState(loaded);
  applyPending();
}

on('sessions.changed', (change) => {
  if (useSessions.getState().failure) return void loadSessions();
  pending.push(change);
  if (gathering === undefined) applyPending();
});

onStartOver((cause) => {
  pending = [];
  if (cause === 'opened') useSessions.setState({ byHandle: null, failure: null });
  if (useApp.getState().desktop?.open) void loadSessions();
});

export function refOf({ key, agentId }: SessionView): SessionRef {
  return { key, agentId };
}
