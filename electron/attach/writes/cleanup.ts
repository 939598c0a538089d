import type { CleanupRun } from '../../../shared/api/cleanup';
import { Failure, toFailure } from '../../../shared/failure';
import { type RowItem, selectItems, tally } from '../../../shared/maintenance/items';
import { maintenancePolicy } from '../../../shared/maintenance/policy';
import { type Reason, reason } from '../../../shared/words';
import type { CleanupNote } from '../../home/outside-notes';
import { planStores } from '../../maintenance/previews';
import type { WritesOf, Writing } from './writing';
import { catchUp, deleteSession, findOnGateway, patchSession } from './writing';

const RUNS_NOTED = 100;

function isUndoable({ run, shelved }: CleanupNote): boolean {
  return run.state === 'done' && shelved.length > 0;
}

/** OpenClaw's own `sessions.cleanup` has no dry run and may take the main session, so it is never called. */
export function cleanupWrites(writing: Writing): WritesOf<'cleanup'> {
  const { connection, source, plans, emit, notes, place } = writing;
  const isHere = (note: CleanupNote): boolean => note.place === place;

  async function note(entry: CleanupNote): Promise<void> {
    await notes.update(({ cleanups }) => {
      const all = [entry, ...cleanups.filter(({ run }) => run.id !== entry.run.id)];
      return { cleanups: all.sort((a, b) => b.run.atMs - a.run.atMs).slice(0, RUNS_NOTED) };
    });
    await catchUp(source);
    emit('cleanup.changed', null);
  }

  async function take(agentId: string, { key, action, sessionId, updatedAt }: RowItem): Promise<unknown> {
    const row = { sessionId: sessionId ?? undefined, updatedAt: updatedAt ?? undefined };
    if (action !== 'shelve') return deleteSession(connection, { agentId, key, row });
    // A patch has no guard on the time of the last update, so that is looked at just before.
    const session = await findOnGateway(writing, { agentId, key, expectedSessionId: row.sessionId });
    if (session.row.updatedAt !== row.updatedAt) throw new Failure('conflict', reason('home.sessionChanged'));
    return patchSession(connection, session, { archived: true });
  }

  return {
    'cleanup.apply': async ({ planId, unticked, only }) => {
      // What could not be noted afterwards could not be undone, so a fault in the notes must show first.
      notes.read();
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

      const done: typeof steps = [];
      const failures: Reason[] = [];
      for (const { agentId, item } of steps) {
        await take(agentId, item).then(
          () => done.push({ agentId, item }),
          (error) => failures.push(reason('attach.rowFailed', { key: item.key, problem: toFailure(error).reason })),
        );
        emit('cleanup.progress', { done: done.length + failures.length, total: steps.length });
      }
      const run: CleanupRun = {
        ...{ id: planId, atMs: source.clock.nowMs(), by: 'operator', state: 'done', failures },
        agentIds: shown.map(({ agentId }) => agentId),
        tally: tally({ rows: done.map(({ item }) => item), files: [] }),
      };
      const shelved = done.flatMap(({ agentId, item: { action, key, sessionId } }) =>
        action === 'shelve' ? { agentId, key, expectedSessionId: sessionId ?? undefined } : [],
      );
      if (steps.length > 0) await note({ place, run, shelved });
      return run;
    },

    'cleanup.undo': async ({ runId }) => {
      const entry = notes
        .read()
        .cleanups.filter(isHere)
        .find(({ run }) => runId === undefined || run.id === runId);
      if (entry?.run.state !== 'done') throw new Failure('refused', reason('attach.nothingToUndo'));
      if (!isUndoable(entry)) throw new Failure('refused', reason('attach.no.undo'));
      const { run, shelved } = entry;
      const failures: Reason[] = [];
      for (const ref of shelved) {
        await findOnGateway(writing, ref)
          .then((session) => patchSession(connection, session, { archived: false }))
          .catch((error) =>
            failures.push(reason('attach.rowFailed', { key: ref.key, problem: toFailure(error).reason })),
          );
      }
      // One that lost its connection can be undone again.
      await note({ ...entry, run: { ...run, state: connection.problem ? 'done' : 'undone' } });
      const outcome = {
        runId: run.id,
        restoredRows: shelved.length - failures.length,
        restoredFiles: 0,
        archivedKeys: [],
        failures,
      };
      return { ...outcome, ...(run.tally.rows > 0 && { stillRemoved: run.tally.rows }) };
    },

    'cleanup.history': () => {
      const onlyWarns = maintenancePolicy(source.rules.config).mode === 'warn' ? reason('cleanup.warnMode') : null;
      const entries = notes.readOrEmpty().cleanups.filter(isHere);
      const undoable = entries.filter(isUndoable).map(({ run }) => run);
      return {
        runs: entries.map(({ run }) => run),
        undoable: undoable.find((run) => run === entries[0]?.run) ?? null,
        undoableIds: undoable.map(({ id }) => id),
        trash: null,
        onlyWarns,
      };
    },
  };
}
