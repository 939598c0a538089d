import { cleanupOperations } from '../../shared/api/cleanup';
import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';
import { Ledger } from '../maintenance/ledger';
import { OperatorCleanup } from '../maintenance/operator-cleanup';
import { Previews, planStores } from '../maintenance/previews';
import { lapsesAtMs } from '../maintenance/trash';
import type { Transaction } from '../store/write-queue';

export { cleanupOperations as operations } from '../../shared/api/cleanup';

export function createHandlers({ home }: Runtime): DomainHandlers<'cleanup'> {
  const ledger = new Ledger(home);
  const previews = new Previews(home);
  const cleanup = new OperatorCleanup(home, ledger);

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
      return {
        items: stores.reduce((sum, { plan }) => sum + plan.items.length, 0),
        unfinished: Boolean(ledger.unfinished),
      };
    },

    'cleanup.apply': ({ planId, unticked }) =>
      change((tx) => cleanup.apply(tx, previews.get(planId), new Set(unticked))),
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
        undoable: ledger.undoable ?? null,
        trash: held.length > 0 ? { bytes: ledger.trash.bytes(), untilMs: Math.max(...held.map(lapsesAtMs)) } : null,
        onlyWarns: ledger.onlyWarns(),
      };
    },
  };
}
