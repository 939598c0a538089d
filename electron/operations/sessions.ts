import { dockSession } from '../records/dock-session';
import { rerouteMain } from '../records/reroute';
import { sessionsIn } from '../sources/views';
import type { OwnHandlers, ReadHandlers } from './handlers';
import type { OwnHome } from './own-home';
import type { Reading } from './reading';
import { deleteSessions, pinSessions, renameSession, resetSession } from './session-actions';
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
    'sessions.route': ({ edits, ...address }) => explainRoute(source, address, edits),
    // Loaded when asked for, so that listing sessions does not pay for it.
    'sessions.reach': async (input) => (await import('./session-outlook')).sessionReach(source, input),
  };
}

export function ownHandlers({ home, records, isConnected }: OwnHome): OwnHandlers<'sessions'> {
  return {
    'sessions.next': async (named) => (await import('./session-outlook')).predictTurn(records, named),
    'sessions.undo': async ({ undoId }) => {
      const { undoSwitch } = await import('../archive/undo-switch');
      return home.write((tx) => undoSwitch(tx, records, undoId));
    },
    'sessions.reroute': (input) => home.write((tx) => rerouteMain(tx, records, input)),
    'sessions.reset': (input) =>
      home.write(async (tx) => resetSession(tx, records, await records.findWritable(tx, input), input.model)),
    'sessions.dock': (input) =>
      home.write(async (tx) => dockSession(tx, records, await records.findWritable(tx, input), input, isConnected)),
    'sessions.rename': (input) =>
      home.write(async (tx) => renameSession(tx, home, await records.findWritable(tx, input), input.label)),
    'sessions.pin': ({ sessions, pinned }) => home.write((tx) => pinSessions(tx, records, sessions, pinned)),
    'sessions.delete': ({ sessions }) => home.write((tx) => deleteSessions(tx, records, sessions)),
  };
}
