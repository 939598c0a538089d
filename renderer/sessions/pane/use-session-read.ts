import { useEffect, useRef } from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { type CallInput, type CallOutput, type Loaded, refOf, useRead } from '../../app';

/** Reads something of a session, and again whenever its row changes. */
export function useSessionRead<Name extends 'sessions.detail' | 'sessions.largest'>(
  name: Name,
  session: SessionView,
): Loaded<CallOutput<Name>> {
  const load = useRead(name, refOf(session) as CallInput<Name>);
  const loadedFor = useRef(session);
  useEffect(() => {
    if (loadedFor.current !== session) load.reload();
    loadedFor.current = session;
  }, [session, load.reload]);
  return load;
}
