import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';
import { dockSession } from '../home/dock-session';
import { rerouteMain } from '../home/reroute';
import { deleteSessions, pinSessions, renameSession, resetSession } from './session-actions';
import { explainRoute, sessionDetail, sessionListing } from './session-reads';

export { sessionOperations as operations } from '../../shared/api/sessions';

export function createHandlers(runtime: Runtime): DomainHandlers<'sessions'> {
  const { home, feed } = runtime;
  const isConnected = (channel: string): boolean => runtime.isConnected(channel);
  return {
    'sessions.list': () => feed.list(),
    'sessions.listing': (query) => sessionListing(home, query),
    'sessions.detail': async (ref) => sessionDetail(home, await home.find(ref), isConnected),
    'sessions.route': ({ edits, ...address }) => explainRoute(home, address, edits),
    // Loaded when asked for, so that listing sessions does not pay for them.
    'sessions.next': async (source) => (await import('./session-outlook')).predictTurn(home, source),
    'sessions.reach': async (input) => (await import('./session-outlook')).sessionReach(home, input),
    'sessions.undo': async ({ undoId }) => {
      const { undoSwitch } = await import('../archive/undo-switch');
      return home.write((tx) => undoSwitch(tx, home, undoId));
    },
    'sessions.reroute': (input) => home.write((tx) => rerouteMain(tx, home, input)),
    'sessions.reset': (input) =>
      home.write(async (tx) => resetSession(tx, home, await home.findWritable(tx, input), input.model)),
    'sessions.dock': (input) =>
      home.write(async (tx) => dockSession(tx, home, await home.findWritable(tx, input), input, isConnected)),
    'sessions.rename': (input) =>
      home.write(async (tx) => renameSession(tx, home, await home.findWritable(tx, input), input.label)),
    'sessions.pin': ({ sessions, pinned }) => home.write((tx) => pinSessions(tx, home, sessions, pinned)),
    'sessions.delete': ({ sessions }) => home.write((tx) => deleteSessions(tx, home, sessions)),
  };
}
