import * as z from 'zod';
import type { CleanupRun } from '../../shared/api/cleanup';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import { isRecord } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import type { Home } from '../home/home';
import { OwnFile } from '../home/own-file';
import type { SessionRecords } from '../records/records';
import { randomHex } from '../store/crypto';
import { fileFacts, namesIn, realPath } from '../store/files';
import type { Transaction } from '../store/write-queue';
import { lapsesAtMs, RUN_ID, Trash } from './trash';

/** Of the operator's, and as many again of the automatic ones. A run that can still be undone is listed regardless. */
const RUNS_LISTED = 100;
const FAILURES_LISTED = 100;

const ledgerSchema = z.object({
  /** Newest first. */
  runs: z
    .array(z.custom<CleanupRun>((run) => isRecord(run) && RUN_ID.test(String(run.id)) && isRecord(run.tally)))
    .default([]),
  /** Until when automatic maintenance passes each item by. */
  spared: z.custom<Record<string, number>>(isRecord).default({}),
  /** Until when no cleanup takes each item that the operator unticked. */
  unticked: z.custom<Record<string, number>>(isRecord).default({}),
  /** The real path at which automatic maintenance may enforce by default. A copy of the home does not inherit it. */
  trustedIn: z.string().optional(),
});

export type LedgerEntry = Readonly<{
  run?: CleanupRun;
  spare?: readonly (readonly [itemId: string, untilMs: number])[];
  /** Absent leaves it as it is. */
  trust?: boolean;
}>;

export function newRunId(atMs: number): string {
  return `${Math.floor(atMs)}-${randomHex(4)}`;
}

/** Whether no conversation has ever been kept here. It reads no store. */
export function hasNoSessions(records: SessionRecords): boolean {
  return records.stores.all().every(({ path, dir }) => {
    const hasRows = (fileFacts(path)?.bytes ?? 0) > '{}\r\n'.length;
    return !hasRows && !namesIn(dir).some((name) => name.includes('.jsonl'));
  });
}

/** `<home>/tidewatch/cleanup.json`: the runs so far, and what automatic maintenance must leave alone. */
export class Ledger {
  private readonly home: Home;
  readonly trash: Trash;
  private readonly file: OwnFile<z.infer<typeof ledgerSchema>>;

  constructor(private readonly records: SessionRecords) {
    this.home = records.home;
    this.trash = new Trash(records.home.dir);
    this.file = new OwnFile(records.home.dir, 'cleanup.json', ledgerSchema);
  }

  get runs(): readonly CleanupRun[] {
    return this.file.read().runs;
  }

  get trusted(): boolean {
    return this.file.read().trustedIn === realPath(this.home.dir);
  }

  /** An operator's cleanup, or any undo, that was cut short. Its trash does not lapse, and no other cleanup runs meanwhile. */
  get unfinished(): CleanupRun | undefined {
    return this.cutShort.find(({ by, state }) => by === 'operator' || state === 'undoing');
  }

  /** Automatic maintenance finishes these itself. */
  get cutShort(): CleanupRun[] {
    return this.runs.filter(
      ({ id, state }) => (state === 'interrupted' || state === 'undoing') && this.trash.holds(id),
    );
  }

  get lastOfOperator(): CleanupRun | undefined {
    const last = this.runs.find(({ by, state }) => by === 'operator' && state !== 'undone');
    return last && this.canUndo(last) ? last : undefined;
  }

  get undoableRuns(): CleanupRun[] {
    const { unfinished, lastOfOperator } = this;
    if (unfinished) return [unfinished];
    return this.runs.filter((run) => (run.by === 'operator' ? run === lastOfOperator : this.canUndo(run)));
  }

  get untickedIds(): Set<string> {
    return new Set(this.standing('unticked').map(([id]) => id));
  }

  /** What automatic maintenance passes by. */
  get sparedIds(): Set<string> {
    return new Set([...this.standing('spared').map(([id]) => id), ...this.untickedIds]);
  }

  /** Why automatic maintenance only warns; null where it enforces. */
  onlyWarns(): Reason | null {
    const mode = this.home.config.session?.maintenance?.mode;
    if (mode) return mode === 'warn' ? reason('cleanup.warnMode') : null;
    return this.trusted || hasNoSessions(this.records) ? null : reason('cleanup.untrusted');
  }

  /** Adds a run, or replaces the one with its id. */
  note(tx: Transaction, { run, spare = [], trust }: LedgerEntry): Promise<void> {
    const listed = run && { ...run, failures: run.failures.slice(0, FAILURES_LISTED) };
    const known = this.runs.some(({ id }) => id === run?.id);
    const runs = this.runs.map((each) => (each.id === listed?.id ? listed : each));
    if (listed && !known) runs.unshift(listed);
    const left = { operator: RUNS_LISTED, automatic: RUNS_LISTED };
    const held = new Set(this.trash.runIds());
    const granted = trust ? realPath(this.home.dir) : undefined;
    return this.file.update(tx, ({ trustedIn }) => ({
      runs: runs.filter(({ id, by }) => left[by === 'operator' ? by : 'automatic']-- > 0 || held.has(id)),
      spared: Object.fromEntries([...this.standing('spared'), ...spare]),
      unticked: Object.fromEntries(this.standing('unticked')),
      trustedIn: trust === undefined ? trustedIn : granted,
    }));
  }

  /** What is unticked stays so for a further `pruneAfter`. */
  tick(tx: Transaction, itemIds: readonly string[], ticked: boolean): Promise<void> {
    const untilMs = this.home.clock.nowMs() + maintenancePolicy(this.home.config).pruneAfterMs;
    const unticked = new Map(this.standing('unticked'));
    for (const id of itemIds) {
      if (ticked) unticked.delete(id);
      else unticked.set(id, untilMs);
    }
    return this.file.update(tx, (ledger) => ({ ...ledger, unticked: Object.fromEntries(unticked) }));
  }

  /** For a run that failed before it changed anything. */
  async forget(tx: Transaction, runId: string): Promise<void> {
    await this.trash.discard(tx, [runId]);
    await this.file.update(tx, (ledger) => ({ ...ledger, runs: ledger.runs.filter(({ id }) => id !== runId) }));
  }

  lapsedRunIds(): string[] {
    const nowMs = this.home.clock.nowMs();
    return this.trash.runIds().filter((id) => lapsesAtMs(id) <= nowMs && id !== this.unfinished?.id);
  }

  private canUndo(run: CleanupRun): boolean {
    const inTime = run.state !== 'done' || this.home.clock.nowMs() < lapsesAtMs(run.id);
    return run.state !== 'undone' && inTime && this.trash.holds(run.id);
  }

  private standing(list: 'spared' | 'unticked'): [string, number][] {
    const nowMs = this.home.clock.nowMs();
    return Object.entries(this.file.read()[list]).filter(([, untilMs]) => untilMs > nowMs);
  }
}
