import { statSync } from 'node:fs';
import type { LastUsage } from '../../shared/context/usage';
import { endedOddly } from '../../shared/lifecycle/next-reset';
import { bookkeepingFields, type SessionTimes, sessionTimes } from '../../shared/lifecycle/times';
import { isMainKey } from '../../shared/routing/keys';
import type { Peer, SessionWithSenders } from '../../shared/routing/peers';
import { hasChannel } from '../../shared/routing/peers';
import type { Session, SessionName, SessionRow } from '../../shared/sessions/row';
import type { SessionFacts } from '../../shared/sessions/view';
import type { TranscriptEntry, TranscriptMessage } from '../../shared/transcript/entry';
import { promptUsage } from '../../shared/transcript/entry';
import { writersIn } from '../../shared/transcript/writers';
import type { Scene, SessionState } from '../../shared/turn/scene';
import { textOf } from '../../shared/values';
import { momentOf } from '../home/clock';
import type { Home } from '../home/home';
import type { SessionStore } from '../store/session-store';
import { readHeaderTimeMs, recentEntries } from '../store/transcript-file';
import type { SessionRecords } from './records';

/** A transcript that cannot be read must not hide its row. Opening the conversation reports it. */
function fromTranscript<Value>(store: SessionStore, row: SessionRow, read: (path: string) => Value): Value | undefined {
  const path = store.transcriptPath(row);
  try {
    return path ? read(path) : undefined;
  } catch {
    return undefined;
  }
}

function headerTimeOf(store: SessionStore, row: SessionRow): number | undefined {
  return fromTranscript(store, row, (path) => readHeaderTimeMs(path, row.sessionId));
}

function readLastUsage(path: string): LastUsage | undefined {
  for (const entry of recentEntries(path)) {
    const usage = promptUsage(entry);
    if (usage) return usage;
  }
  return undefined;
}

function lastMessageOf(store: SessionStore, row: SessionRow): TranscriptEntry | undefined {
  return fromTranscript(store, row, (path) => {
    for (const entry of recentEntries(path)) if (entry.message) return entry;
    return undefined;
  });
}

type LastWord = Pick<TranscriptMessage, 'role' | 'errorMessage'>;

const lastWords = new WeakMap<SessionRow, LastWord>();

/** Who spoke last, and with what error. It is asked for at every look at a failed row, so an ended turn's is read once. */
export function lastWordOf(store: SessionStore, row: SessionRow): LastWord | undefined {
  const last = lastWords.get(row) ?? lastMessageOf(store, row)?.message;
  if (last?.role === 'assistant') lastWords.set(row, { role: last.role, errorMessage: last.errorMessage });
  return last;
}

/** Who wrote in the latest part of a transcript and can be written to, the latest last. */
export function sendersIn(path: string): readonly Peer[] {
  return writersIn(recentEntries(path)).senders.filter(hasChannel);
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

/** While OpenClaw has the home, a keep counts for nothing. */
function withKeep({ keeps, home }: SessionRecords, row: SessionRow, times: SessionTimes): SessionTimes {
  const keep = home.owner.kind === 'none' && keeps.of(row);
  return keep ? { ...times, keep } : times;
}

/** From the stores as they are cached. A turn that is under way when a store breaks ends by its last known rows. */
export function stateOf(records: SessionRecords, { agentId, key }: SessionName): SessionState | undefined {
  const store = records.stores.of(agentId);
  const row = store.lastKnown.get(key);
  if (!row) return undefined;
  const times = withKeep(records, row, timesOf(records.home, store, row));
  return { row, times, docks: records.docks.of(row), cutShort: wasCutShort(store, key, row) };
}

/** By the last sound config, for the same reason. */
export function sceneIn(records: SessionRecords): Scene {
  const { clock, soundConfig } = records.home;
  return { ...momentOf(clock), config: soundConfig, find: (name) => stateOf(records, name) };
}

export function timesOf(home: Home, store: SessionStore, row: SessionRow): SessionTimes {
  return sessionTimes(row, home.clock.nowMs(), () => headerTimeOf(store, row));
}

/** The fields for a write that no person's message caused: it moves `updatedAt`, and does not extend the session. */
export function bookkeeping(home: Home, store: SessionStore, row: SessionRow): SessionRow {
  return bookkeepingFields(row, timesOf(home, store, row), home.clock.nowMs());
}

export function factsOf(records: SessionRecords, session: Session): SessionFacts {
  const { home, stores } = records;
  const { row } = session;
  return {
    rulesKnown: home.loaded.problem === null,
    times: withKeep(
      records,
      row,
      sessionTimes(row, home.clock.nowMs(), () => headerTimeOf(stores.holding(session), row)),
    ),
    docks: records.docks.of(row),
    isOurs: home.owner.kind === 'none',
    toldWindows: home.owner.kind === 'none' ? records.windows.of : undefined,
    busy: records.isBusy(session),
    busySince: records.busySince(session),
    backlog: records.backlog.countsOf(session),
    lastUsage: () => fromTranscript(stores.holding(session), row, readLastUsage),
    lastError: () => textOf(lastWordOf(stores.holding(session), row)?.errorMessage),
  };
}
