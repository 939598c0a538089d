import { Cleanups } from '../maintenance/cleanups';
import { Ledger } from '../maintenance/ledger';
import { Previews } from '../maintenance/previews';
import { lapsesAtMs } from '../maintenance/trash';
import type { Transaction } from '../store/write-queue';
import type { OwnHandlers, ReadHandlers } from './handlers';
import type { OwnHome } from './own-home';
import type { Reading } from './reading';

export { cleanupOperations as operations } from '../../shared/api/cleanup';

export function readHandlers({ source, plans, own }: Reading): ReadHandlers<'cleanup'> {
  const previews = new Previews({ source, files: own?.records }, plans);
  return {
    'cleanup.preview': (request) => previews.make(request),
    'cleanup.due': async () => {
      await own?.cleanupEnded;
      return previews.due();
    },
  };
}

export function ownHandlers(own: OwnHome): OwnHandlers<'cleanup'> {
  const { home, records, reading } = own;
  const ledger = new Ledger(records);
  const cleanup = new Cleanups(records, ledger);

  const change = <Value>(work: (tx: Transaction) => Promise<Value>): Promise<Value> => {
    const outcome = home.write(work).finally(() => home.emit('cleanup.changed', null));
    own.cleanupEnded = outcome.catch(() => undefined);
    return outcome;
  };

  return {
    'cleanup.apply': ({ planId, ...choice }) =>
      change((tx) => cleanup.apply(tx, reading.plans.get(planId).stores, choice)),
    'cleanup.tick': ({ ids, ticked }) => change((tx) => ledger.tick(tx, ids, ticked).then(() => null)),
    'cleanup.undo': ({ runId }) => change((tx) => cleanup.undo(tx, runId)),
    'cleanup.finish': () => change((tx) => cleanup.finish(tx)),
    'cleanup.stop': () => {
      cleanup.stop();
      return null;
    },

    'cleanup.emptyTrash': () =>
      change(async (tx) => {
        const freedBytes = ledger.trash.bytes();
        await ledger.trash.discard(tx, ledger.trash.runIds());
        return { freedBytes };
      }),

    'cleanup.history': async () => {
      await own.cleanupEnded;
      const held = ledger.trash.runIds();
      return {
        runs: ledger.runs,
        undoable: ledger.unfinished ?? ledger.lastOfOperator ?? null,
        undoableIds: ledger.undoableRuns.map(({ id }) => id),
        trash: held.length > 0 ? { bytes: ledger.trash.bytes(), untilMs: Math.max(...held.map(lapsesAtMs)) } : null,
        onlyWarns: ledger.onlyWarns(),
      };
    },
  };
}
