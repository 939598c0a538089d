import { cleanupOperations } from '../../shared/api/cleanup';
import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';
import { Cleanups } from '../maintenance/cleanups';
import { Ledger } from '../maintenance/ledger';
import { Previews, planStores } from '../maintenance/previews';
import { lapsesAtMs } from '../maintenance/trash';
import type { Transaction } from '../store/write-queue';

export { cleanupOperations as operations } from '../../shared/api/cleanup';

export function createHandlers({ home }: Runtime): DomainHandlers<'cleanup'> {
  const ledger = new Ledger(home);
  const previews = new Previews(home, ledger);
  const cleanup = new Cleanups(home, ledger);

  // A run is on record as interrupted until it ends, so the history waits for it.
  let changing: Promise<unknown> = Promise.resolve();
  const change = <Value>(work: (tx: Transaction) => Promise<Value>): Promise<Value> => {
    const outcome = home.write(work).finally(() => home.emit('cleanup.changed', null));
    changing = outcome.catch(() => undefined);
    return outcome;
  };

  return {
    'cleanup.preview': (request) => previews.make(request),

    'cleanup.due': async () => {
      await changing;
      const request = cleanupOperations['cleanup.preview'].input.parse({ allAgents: true });
      const { stores } = await planStores(home, request);
      const { untickedIds } = ledger;
      return {
        items: stores.flatMap(({ plan }) => plan.items).filter(({ id }) => !untickedIds.has(id)).length,
        unfinished: Boolean(ledger.unfinished),
      };
    },

    'cleanup.apply': ({ planId, ...choice }) => change((tx) => cleanup.apply(tx, previews.get(planId), choice)),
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
      await changing;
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
