import type { SessionEvents, SessionRef } from '../../shared/api/sessions';
import type { SessionView } from '../../shared/sessions/view';
import { call, on } from './client';
import { live } from './queries';
import { onStartOver, useApp } from './state';

type Change = SessionEvents['sessions.changed'];
export type SessionsByHandle = ReadonlyMap<string, SessionView>;

/** The window's one copy of the session list. A row that did not change keeps its identity. */
export const liveSessions = live<SessionsByHandle>('sessions.list', async () => {
  const list = await call('sessions.list', {});
  return new Map(list.map((session) => [session.handle, session]));
});

/** Undefined until the first list arrives. */
export function useSessions(): SessionsByHandle | undefined {
  return liveSessions.usePart(({ data }) => data);
}

export function useSession(handle: string | null | undefined): SessionView | undefined {
  return liveSessions.usePart(({ data }) => data?.get(handle ?? ''));
}

export function sessionNow(handle: string | null): SessionView | undefined {
  return liveSessions.now().data?.get(handle ?? '');
}

/** Changes that come this close together are drawn together. */
const GATHER_MS = 120;
let pending: Change[] = [];
let gathering: ReturnType<typeof setTimeout> | undefined;

function applyPending(): void {
  const known = liveSessions.now().data;
  if (!known || pending.length === 0) return;
  const byHandle = new Map(known);
  for (const { changed, removed } of pending.splice(0)) {
    for (const handle of removed) byHandle.delete(handle);
    for (const session of changed) byHandle.set(session.handle, session);
  }
  liveSessions.set(byHandle);
  gathering = setTimeout(() => {
    gathering = undefined;
    applyPending();
  }, GATHER_MS);
}

export function loadSessions(): Promise<void> {
  return liveSessions.load().then(applyPending);
}

on('sessions.changed', (change) => {
  if (liveSessions.now().error) return void loadSessions();
  pending.push(change);
  if (gathering === undefined) applyPending();
});

onStartOver(() => {
  pending = [];
  if (useApp.getState().desktop?.open) void loadSessions();
});

export function refOf({ key, agentId }: SessionView): SessionRef {
  return { key, agentId };
}
