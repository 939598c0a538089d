import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';
import { dockSession } from '../home/dock-session';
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
    'sessions.reset': (input) =>
      home.write(async () => resetSession(home, await home.findWritable(input), input.model)),
    'sessions.dock': (input) =>
      home.write(async () => dockSession(home, await home.findWritable(input), input, isConnected)),
    'sessions.rename': (input) =>
      home.write(async () => renameSession(home, await home.findWritable(input), input.label)),
    'sessions.pin': ({ sessions, pinned }) => home.write(() => pinSessions(home, sessions, pinned)),
    'sessions.delete': ({ sessions }) => home.write(() => deleteSessions(home, sessions)),
  };
}
