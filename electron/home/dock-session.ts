import type { DockOutcome } from '../../shared/api/sessions';
import { Failure } from '../../shared/failure';
import { decideDock } from '../../shared/routing/dock';
import { routeFields, storedRoute } from '../../shared/routing/reply-route';
import { reason } from '../../shared/words';
import type { Transaction } from '../store/write-queue';
import type { FoundSession, Home } from './home';
import { bookkeeping } from './session-facts';

export async function dockSession(
  tx: Transaction,
  home: Home,
  { key, row, store }: FoundSession,
  request: Parameters<typeof decideDock>[2],
  isConnected: (channel: string) => boolean,
): Promise<DockOutcome> {
  const { sessionId } = row;
  if (!sessionId) throw new Failure('refused', reason('store.unsafeId', { key }));
  const { target, docks } = decideDock(home.config, { key, row, docks: home.docks.of(row) }, request);
  const { person, route } = target;
  const dockedFrom = docks.length > 0 ? (row.dockedFrom ?? storedRoute(row) ?? route) : undefined;

  await home.docks.set(tx, sessionId, docks);
  await store.commit(tx, [
    [key, { ...row, ...bookkeeping(home, store, row), ...routeFields(docks.at(-1)?.route ?? route), dockedFrom }],
  ]);
  const offline = isConnected(route.channel) ? [] : [reason('dock.notConnected', { channel: route.channel })];
  return {
    sessionKey: key,
    sessionId,
    person,
    route,
    docked: !target.undocks,
    warnings: [...offline, ...target.warnings],
  };
}
