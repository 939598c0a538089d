import type { SessionRef } from '../../shared/api/sessions';
import { Failure } from '../../shared/failure';
import { routeInForce } from '../../shared/routing/dock';
import { isMainKey } from '../../shared/routing/keys';
import { isOutside, NO_ROUTE, routeFields } from '../../shared/routing/reply-route';
import type { SessionRow } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import type { Transaction } from '../store/write-queue';
import { startConversation } from './conversations';
import type { SessionRecords } from './records';
import { bookkeeping } from './session-facts';

type Request = SessionRef & Readonly<{ like: SessionRef | null; reset?: boolean }>;

async function routeLike(records: SessionRecords, like: SessionRef): Promise<SessionRow> {
  const { row } = await records.find(like);
  // The chat's own route: a dock there is that conversation's, and ends with it.
  const route = routeInForce(row, []);
  if (!isOutside(route)) throw new Failure('refused', reason('next.chatHasNoRoute'));
  return { ...routeFields(route), chosenRoute: route };
}

/** Sets or clears where a main session's own turns go, which ends any dock there. */
export async function rerouteMain(
  tx: Transaction,
  records: SessionRecords,
  { like, reset, ...ref }: Request,
): Promise<null> {
  const main = await records.locate(ref);
  const { key, store } = main;
  if (!isMainKey(key)) throw new Failure('refused', reason('next.onlyMain'));
  const row = (await records.stores.writable(tx, store)).rows.get(key);
  const route = like ? await routeLike(records, like) : { ...NO_ROUTE, chosenRoute: undefined };
  const fields = { ...route, dockedFrom: undefined };
  if (!row || reset) await startConversation(tx, records, main, { cause: 'manual' }, { ...fields, origin: undefined });
  else await store.commit(tx, [[key, { ...row, ...bookkeeping(records.home, store, row), ...fields }]]);
  return null;
}
