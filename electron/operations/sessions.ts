import { dockSession } from '../records/dock-session';
import { rerouteMain } from '../records/reroute';
import { sessionsIn } from '../sources/views';
import type { OwnHandlers, ReadHandlers } from './handlers';
import type { OwnHome } from './own-home';
import type { Reading } from './reading';
import { deleteSessions, keepSession, markSessions, renameSession, resetSession } from './session-actions';
import { modelOffers, setSessionModel } from './session-model';
import { explainRoute, sessionDetail, sessionListing } from './session-reads';

export { sessionOperations as operations } from '../../shared/api/sessions';

export function readHandlers(reading: Reading): ReadHandlers<'sessions'> {
  const { source, feed } = reading;
  return {
    'sessions.list': () => {
      void source.estimateTimes?.(sessionsIn(source.storesAsLastRead()));
      return feed.list();
    },
    'sessions.listing': (query) => sessionListing(source, query),
    'sessions.detail': (ref) => sessionDetail(reading, ref),
    'sessions.largest': async (ref) => (await import('./session-context')).largestInContext(source, ref),
    'sessions.checkRewind': async (input) => (await import('./session-context')).checkRewind(source, input),
    'sessions.route': ({ edits, ...address }) => explainRoute(source, address, edits),
    // Loaded when asked for, so that listing sessions does not pay for it.
    'sessions.reach': async (input) => (await import('./session-outlook')).sessionReach(source, input),
  };
}

export function ownHandlers(own: OwnHome): OwnHandlers<'sessions'> {
  const { home, records, isConnected } = own;
  return {
    'sessions.next': async (named) => (await import('./session-outlook')).predictTurn(records, named),
    'sessions.undo': async ({ undoId }) => {
      const { undoSwitch } = await import('../archive/undo-switch');
      return home.write((tx) => undoSwitch(tx, records, undoId));
    },
    'sessions.rewind': async (input) => {
      const { rewindConversation } = await import('../archive/rewind');
      return home.write(async (tx) =>
        rewindConversation(tx, own.source, await records.findWritable(tx, input), input.itemId),
      );
    },
    'sessions.keep': (input) =>
      home.write(async (tx) => keepSession(tx, own.source, await records.findWritable(tx, input), input)),
    'sessions.reroute': (input) => home.write((tx) => rerouteMain(tx, records, input)),
    'sessions.reset': (input) =>
      home.write(async (tx) => resetSession(tx, records, await records.findWritable(tx, input), input.model)),
    'sessions.dock': (input) =>
      home.write(async (tx) => dockSession(tx, records, await records.findWritable(tx, input), input, isConnected)),
    'sessions.rename': (input) =>
      home.write(async (tx) => renameSession(tx, home, await records.findWritable(tx, input), input.label)),
    'sessions.models': async (ref) =>
      modelOffers(home.requireConfig(), await own.shown.source.find(ref), own.records.windows.of),
    'sessions.setModel': (input) =>
      home.write(async (tx) => setSessionModel(tx, home, await records.findWritable(tx, input), input)),
    'sessions.pin': ({ sessions, pinned }) =>
      home.write((tx) =>
        markSessions(tx, records, sessions, (row) => ({
          pinnedAt: pinned ? (row.pinnedAt ?? home.clock.nowMs()) : undefined,
        })),
      ),
    'sessions.unshelve': ({ sessions }) =>
      home.write((tx) => markSessions(tx, records, sessions, () => ({ archivedAt: undefined }))),
    'sessions.delete': ({ sessions }) => home.write((tx) => deleteSessions(tx, records, sessions)),
  };
}
