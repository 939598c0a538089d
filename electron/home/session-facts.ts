import type { LastUsage } from '../../shared/context/usage';
import { bookkeepingFields, type SessionTimes, sessionTimes } from '../../shared/lifecycle/times';
import type { Session, SessionRow } from '../../shared/sessions/row';
import { type SessionView, viewSession } from '../../shared/sessions/view';
import { promptUsage, type TranscriptMessage } from '../../shared/transcript/entry';
import type { SessionStore } from '../store/session-store';
import { readHeaderTimeMs, recentEntries } from '../store/transcript-file';
import { momentOf } from './clock';
import type { Home } from './home';

/** A transcript that cannot be read must not hide its row. Opening the conversation reports it. */
function fromTranscript<Value>(store: SessionStore, row: SessionRow, read: (path: string) => Value): Value | undefined {
  const path = store.transcriptPath(row);
  try {
    return path ? read(path) : undefined;
  } catch {
    return undefined;
  }
}

export function headerTimeOf(store: SessionStore, row: SessionRow): number | undefined {
  return fromTranscript(store, row, (path) => readHeaderTimeMs(path, row.sessionId));
}

function readLastUsage(path: string): LastUsage | undefined {
  for (const entry of recentEntries(path)) {
    const usage = promptUsage(entry);
    if (usage) return usage;
  }
  return undefined;
}

export function lastMessageOf(store: SessionStore, row: SessionRow): TranscriptMessage | undefined {
  return fromTranscript(store, row, (path) => {
    for (const { message } of recentEntries(path)) if (message) return message;
    return undefined;
  });
}

export function timesOf(home: Home, store: SessionStore, row: SessionRow): SessionTimes {
  return sessionTimes(row, home.clock.nowMs(), () => headerTimeOf(store, row));
}

/** The fields for a write that no person's message caused: it moves `updatedAt`, and does not extend the session. */
export function bookkeeping(home: Home, store: SessionStore, row: SessionRow): SessionRow {
  return bookkeepingFields(row, timesOf(home, store, row), home.clock.nowMs());
}

export function viewOf(home: Home, store: SessionStore, session: Session): SessionView {
  const { row } = session;
  const facts = {
    rulesKnown: home.loaded.problem === null,
    docks: home.docks.of(row),
    busy: home.isBusy(session),
    headerTimeMs: () => headerTimeOf(store, row),
    lastUsage: () => fromTranscript(store, row, readLastUsage),
  };
  const view = viewSession(home.config, session, facts, momentOf(home.clock));
  // OpenClaw knows no docks, and goes by the row's route.
  return row.dockedFrom && home.owner.kind === 'none' ? { ...view, route: home.docks.routeOf(row) } : view;
}
