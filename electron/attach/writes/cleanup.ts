import type { CleanupRun } from '../../../shared/api/cleanup';
import { Failure, toFailure } from '../../../shared/failure';
import { type RowItem, selectItems, tally } from '../../../shared/maintenance/items';
import { maintenancePolicy } from '../../../shared/maintenance/policy';
import { type Reason, reason } from '../../../shared/words';
import { planStores } from '../../maintenance/previews';
import { deleteSession, patchSession } from './sessions';
import type { WritesOf, Writing } from './writing';
import { catchUp, findOnGateway } from './writing';

/** OpenClaw's own `sessions.cleanup` has no dry run and may take the main session, so it is never called. */
export function cleanupWrites(writing: Writing): WritesOf<'cleanup'> {
  const { connection, source, plans, emit } = writing;
  const runs: CleanupRun[] = [];

  async function take(agentId: string, { key, action, sessionId, updatedAt }: RowItem): Promise<void> {
    const row = { sessionId: sessionId ?? undefined, updatedAt: updatedAt ?? undefined };
    if (action !== 'shelve') return deleteSession(connection, { agentId, key, row });
    // A patch has no guard on the time of the last update, so that is looked at just before.
    const session = await findOnGateway(writing, { agentId, key, expectedSessionId: row.sessionId });
    if (session.row.updatedAt !== row.updatedAt) throw new Failure('conflict', reason('home.sessionChanged'));
    return patchSession(connection, session, { archived: true });
  }

  return {
    'cleanup.apply': async ({ planId, unticked, only }) => {
      const { request, stores } = plans.get(planId);
      plans.remove(planId);
      const shown = stores.map(({ plan }) => plan);
      const others = only && shown.flatMap(({ items }) => items.flatMap(({ id }) => (only.includes(id) ? [] : id)));
      const spared = new Set(others ?? unticked);
      const steps = shown.flatMap(({ agentId, items }) =>
        selectItems(items, spared).rows.map((item) => ({ agentId, item })),
      );

      const basisOf = ({ id, action, sessionId, updatedAt }: RowItem): string =>
        [id, action, sessionId, updatedAt].join();
      await source.refresh();
      const afresh = await planStores({ source }, request);
      const stillDue = new Set(afresh.stores.flatMap(({ plan }) => selectItems(plan.items).rows.map(basisOf)));
      const moved = steps.find(({ item }) => !stillDue.has(basisOf(item)));
      if (moved) throw new Failure('plan-stale', reason('cleanup.itemChanged', { name: moved.item.name }));

      const done: RowItem[] = [];
      const failures: Reason[] = [];
      for (const { agentId, item } of steps) {
        await take(agentId, item).then(
          () => done.push(item),
          (error) => failures.push(reason('attach.rowFailed', { key: item.key, problem: toFailure(error).reason })),
        );
        emit('cleanup.progress', { done: done.length + failures.length, total: steps.length });
      }
      const run: CleanupRun = {
        ...{ id: planId, atMs: source.clock.nowMs(), by: 'operator', state: 'done', failures },
        agentIds: shown.map(({ agentId }) => agentId),
        tally: tally({ rows: done, files: [] }),
      };
      runs.unshift(run);
      await catchUp(source);
      emit('cleanup.changed', null);
      return run;
    },

    'cleanup.history': () => {
      const onlyWarns = maintenancePolicy(source.rules.config).mode === 'warn' ? reason('cleanup.warnMode') : null;
      return { runs, undoable: null, trash: null, onlyWarns };
    },
  };
}
