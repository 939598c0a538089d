import { statSync } from 'node:fs';
import type { LastUsage } from '../../shared/context/usage';
import { endedOddly } from '../../shared/lifecycle/next-reset';
import { bookkeepingFields, type SessionTimes, sessionTimes } from '../../shared/lifecycle/times';
import { routeInForce } from '../../shared/routing/dock';
import { isMainKey } from '../../shared/routing/keys';
import type { Peer, SessionWithSenders } from '../../shared/routing/peers';
import type { Session, SessionRow } from '../../shared/sessions/row';
import { type SessionView, viewSession } from '../../shared/sessions/view';
import type { TranscriptEntry } from '../../shared/transcript/entry';
import { promptUsage } from '../../shared/transcript/entry';
import { writersIn } from '../../shared/transcript/writers';
import type { Scene } from '../../shared/turn/scene';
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

export function lastMessageOf(store: SessionStore, row: SessionRow): TranscriptEntry | undefined {
  return fromTranscript(store, row, (path) => {
    for (const entry of recentEntries(path)) if (entry.message) return entry;
    return undefined;
  });
}

/** Who wrote in the latest part of a transcript, the latest last. */
export function sendersIn(path: string): readonly Peer[] {
  return writersIn(recentEntries(path)).senders;
}

/** With its senders, where its key does not say who they are. */
export function withSenders(store: SessionStore, session: Session): SessionWithSenders {
  return isMainKey(session.key) ? { ...session, senders: fromTranscript(store, session.row, sendersIn) } : session;
}

function wasCutShort(store: SessionStore, key: string, row: SessionRow): boolean {
  if (!isMainKey(key) || !endedOddly(row)) return false;
  const modifiedMs = fromTranscript(store, row, (path) => statSync(path).mtimeMs) ?? 0;
  return Math.floor(modifiedMs) > (row.updatedAt ?? 0);
}

/** From the stores as they are cached. A turn that is under way when a store or the config breaks ends by the last sound one. */
export function sceneIn(home: Home, config = home.soundConfig): Scene {
  const find: Scene['find'] = ({ agentId, key }) => {
    const store = home.stores.of(agentId);
    const row = store.lastKnown.get(key);
    return (
      row && {
        row,
        times: timesOf(home, store, row),
        docks: home.docks.of(row),
        cutShort: wasCutShort(store, key, row),
      }
    );
  };
  return { ...momentOf(home.clock), config, find };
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
    backlog: home.backlog.countsOf(session),
    headerTimeMs: () => headerTimeOf(store, row),
    lastUsage: () => fromTranscript(store, row, readLastUsage),
  };
  const view = viewSession(home.config, session, facts, momentOf(home.clock));
  // OpenClaw knows no docks, and goes by the row's route.
  return row.dockedFrom && home.owner.kind === 'none' ? { ...view, route: routeInForce(row, facts.docks) } : view;
}
