import { accessSync, constants } from 'node:fs';
import type { CleanupRun, UndoOutcome } from '../../shared/api/cleanup';
import { Failure } from '../../shared/failure';
import {
  fileItemId,
  isEmpty,
  joinSelections,
  rowItemId,
  type Selection,
  selectItems,
  tally,
} from '../../shared/maintenance/items';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import { type Reason, reason } from '../../shared/words';
import type { Home } from '../home/home';
import type { SessionRecords } from '../records/records';
import { readFolder } from '../sources/json/store-folder';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';
import { changeFiles, changeRows } from './carry-out';
import { type Ledger, type LedgerEntry, newRunId } from './ledger';
import { basisOf, type PlannedStore } from './planning';
import { type PutBack, putBack } from './put-back';
import { type Removal, removalOf, withoutFiles, writableStoreOf } from './removal';
import { stillDue } from './still-due';
import { lapsesAtMs } from './trash';

const FILES_PER_PROGRESS = 200;

type Choice = Readonly<{ unticked: readonly string[]; only?: readonly string[] }>;

type StoreRemoval = Readonly<{ store: SessionStore; removal: Removal }>;

/** Carries out cleanups, the operator's and the automatic ones. Each is recorded first, so that it can be finished or undone. */
export class Cleanups {
  private readonly home: Home;
  private stopAsked = false;

  constructor(
    private readonly records: SessionRecords,
    private readonly ledger: Ledger,
  ) {
    this.home = records.home;
  }

  /** With `only`, all else in the plan is passed over, and no choice is remembered: it is one repair, not a cleanup. */
  async apply(tx: Transaction, planned: readonly PlannedStore[], { unticked, only }: Choice): Promise<CleanupRun> {
    const { home, ledger } = this;
    if (ledger.unfinished)
      throw new Failure(
        'refused',
        reason(`cleanup.unfinished.${ledger.unfinished.state === 'undoing' ? 'undo' : 'run'}`),
      );
    const atMs = home.clock.nowMs();
    const ids = planned.flatMap(({ plan }) => plan.items.map(({ id }) => id));
    const [refused, wanted] = [new Set(unticked), new Set(only)];
    const left = new Set(only ? ids.filter((id) => !wanted.has(id)) : [...refused, ...ledger.untickedIds]);
    const chosen = planned
      .map((each) => ({ ...each, selection: selectItems(each.plan.items, left) }))
      .filter(({ selection }) => !isEmpty(selection));
    const removals: StoreRemoval[] = [];
    for (const each of chosen) removals.push(await this.unchangedRemoval(tx, each, atMs));

    const run: CleanupRun = {
      id: newRunId(atMs),
      atMs,
      by: 'operator',
      state: 'done',
      agentIds: removals.map(({ removal }) => removal.agentId),
      tally: tally(joinSelections(chosen.map(({ selection }) => selection))),
      failures: [],
      ...(removals.length > 0 && !only && !ledger.trusted && { startsEnforcing: true }),
    };
    await ledger.trash.discard(tx, ledger.lapsedRunIds());
    const newlyUnticked = only ? [] : ids.filter((id) => refused.has(id));
    if (newlyUnticked.length > 0) await ledger.tick(tx, newlyUnticked, false);
    return removals.length > 0 ? this.carryOut(tx, run, removals) : run;
  }

  /** `forGood` names the files that skip the trash, since it is their room that is wanted. */
  async carryOut(
    tx: Transaction,
    run: CleanupRun,
    removals: readonly StoreRemoval[],
    forGood: ReadonlySet<string> = new Set(),
  ): Promise<CleanupRun> {
    const { records, ledger } = this;
    const undoable = removals.map(({ removal }) => withoutFiles(removal, forGood));
    // The operator has seen these go to the Archive, so automatic maintenance must not sweep them at once.
    const archives = (run.by === 'operator' ? removals : []).flatMap(({ removal }) =>
      removal.files.flatMap(({ action, archive }) =>
        action === 'archive' && archive ? [[fileItemId(removal.agentId, archive), lapsesAtMs(run.id)] as const] : [],
      ),
    );
    const untouched = (): boolean =>
      removals.every(({ store, removal }) => removal.rows.every(({ key, row }) => store.rows.get(key) === row));
    try {
      if (!undoable.every(isEmpty)) {
        await ledger.trash.record(tx, run.id, undoable);
        await ledger.note(tx, { run: { ...run, state: 'interrupted' }, spare: archives });
      }
      for (const { store, removal } of removals) await changeRows(tx, records, store, removal, run.atMs);
    } catch (error) {
      if (untouched()) await ledger.forget(tx, run.id).catch(() => undefined);
      throw error;
    }
    return this.complete(tx, run, removals, [], forGood);
  }

  /** What has changed since the interruption is left as it is, and reported. */
  async finish(tx: Transaction, run = this.ledger.unfinished): Promise<CleanupRun> {
    if (!run) throw new Failure('not-found', reason('cleanup.nothingToFinish'));
    if (run.state === 'undoing') throw new Failure('refused', reason('cleanup.unfinished.undo'));
    const removals: StoreRemoval[] = [];
    const failures: Reason[] = [];
    for (const { store, removal } of await this.recorded(tx, run)) {
      const { due, changed } = await stillDue(
        this.records,
        store,
        await readFolder(store, this.records.stores.all()),
        removal,
      );
      for (const name of changed) failures.push(reason('cleanup.leftChanged', { name }));
      await changeRows(tx, this.records, store, due, run.atMs);
      removals.push({ store, removal: due });
    }
    return this.complete(tx, run, removals, failures);
  }

  /** With no id, the operator's last cleanup. An automatic one can be taken back out of turn. */
  async undo(tx: Transaction, runId?: string): Promise<UndoOutcome> {
    const { ledger } = this;
    const run = ledger.undoableRuns.find(({ id }) => id === runId) ?? ledger.lastOfOperator;
    if (!run) throw new Failure('not-found', reason('cleanup.nothingToUndo'));
    if (runId !== undefined && runId !== run.id) throw new Failure('conflict', reason('cleanup.notLast'));
    const removals = await this.recorded(tx, run);
    const itemIds = removals.flatMap(({ removal: { agentId, rows, files } }) => [
      ...rows.map(({ key }) => rowItemId(agentId, key)),
      ...files.flatMap(({ name, archive }) => [name, archive ?? name].map((each) => fileItemId(agentId, each))),
    ]);
    await ledger.note(tx, { run: { ...run, state: 'undoing' }, spare: this.sparing(itemIds) });

    const onFile = this.progress(removals);
    const parts: PutBack[] = [];
    for (const [index, { store, removal }] of removals.entries()) {
      const trashed = ledger.trash.finder(run.id, index);
      parts.push(await putBack(tx, this.records, store, removal, trashed, onFile));
    }
    const failures = parts.flatMap((part) => part.failures);
    await ledger.note(tx, { run: { ...run, state: 'undone', failures }, trust: run.startsEnforcing && false });
    // A file that could not go back stays in the trash for the rest of its days.
    if (failures.length === 0) await ledger.trash.discard(tx, [run.id]);
    return {
      runId: run.id,
      restoredRows: parts.reduce((sum, part) => sum + part.restoredRows, 0),
      restoredFiles: parts.reduce((sum, part) => sum + part.restoredFiles, 0),
      archivedKeys: parts.flatMap((part) => part.archivedKeys),
      failures,
    };
  }

  /** Ends the moving of files that is under way, if any. The run is left as a kill would leave it. */
  stop(): void {
    this.stopAsked = true;
  }

  private async unchangedRemoval(
    tx: Transaction,
    planned: PlannedStore & { selection: Selection },
    atMs: number,
  ): Promise<StoreRemoval> {
    const { home, records } = this;
    const store = await records.stores.writable(tx, records.stores.of(planned.plan.agentId));
    const folder = await readFolder(store, records.stores.all());
    if (basisOf(home, store, folder) !== planned.basis) throw new Failure('plan-stale', reason('cleanup.rulesChanged'));
    const removal = removalOf(home, store, planned.selection, atMs);
    const { due, changed } = await stillDue(records, store, folder, removal);
    const dueKeys = new Set(due.rows.map(({ key }) => key));
    const name =
      removal.rows.find(({ key }) => !dueKeys.has(key))?.key ??
      changed[0] ??
      removal.files.find((file) => !folder.facts(file.name))?.name;
    if (name !== undefined) throw new Failure('plan-stale', reason('cleanup.itemChanged', { name }));
    accessSync(store.dir, constants.W_OK);
    return { store, removal };
  }

  private async recorded(tx: Transaction, run: CleanupRun): Promise<StoreRemoval[]> {
    const removals: StoreRemoval[] = [];
    for (const removal of await this.ledger.trash.removals(run.id))
      removals.push({ store: await writableStoreOf(tx, this.records, removal), removal });
    return removals;
  }

  private async complete(
    tx: Transaction,
    begun: CleanupRun,
    removals: readonly StoreRemoval[],
    earlier: readonly Reason[],
    forGood: ReadonlySet<string> = new Set(),
  ): Promise<CleanupRun> {
    const onFile = this.progress(removals, begun.by === 'operator');
    let failures = earlier;
    for (const [index, { store, removal }] of removals.entries()) {
      const trashDir = this.ledger.trash.filesDir(begun.id, index);
      failures = failures.concat(await changeFiles(tx, store, removal, { trashDir, forGood, onFile }));
    }
    const run = { ...begun, state: 'done', failures } as const;
    await this.ledger.note(tx, { run, trust: run.startsEnforcing });
    return run;
  }

  private sparing(itemIds: readonly string[]): NonNullable<LedgerEntry['spare']> {
    const untilMs = this.home.clock.nowMs() + maintenancePolicy(this.home.config).pruneAfterMs;
    return itemIds.map((id) => [id, untilMs]);
  }

  private progress(removals: readonly StoreRemoval[], shown = true): () => void {
    const { home } = this;
    this.stopAsked = false;
    const total = removals.reduce((sum, { removal }) => sum + removal.files.length, 0);
    let done = 0;
    return () => {
      if (this.stopAsked) throw new Failure('refused', reason('cleanup.stopped'));
      if (home.owner.kind !== 'none') throw new Failure('read-only', home.owner.reason);
      if (++done % FILES_PER_PROGRESS !== 0) return;
      if (shown) home.emit('cleanup.progress', { done, total });
      // Thousands of files take long enough for OpenClaw to start meanwhile.
      home.refresh().catch(home.report);
    };
  }
}
