import * as z from 'zod';
import type { CleanupRun } from '../../shared/api/cleanup';
import { isRecord } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import type { Home } from '../home/home';
import { OwnFile } from '../home/own-file';
import { randomHex } from '../store/crypto';
import { namesIn, realPath } from '../store/files';
import type { Transaction } from '../store/write-queue';
import { fileFacts } from './folder';
import { lapsesAtMs, RUN_ID, Trash } from './trash';

/** Of the operator's, and as many again of the automatic ones, so that these never push those out. */
const RUNS_LISTED = 100;
const FAILURES_LISTED = 100;

const ledgerSchema = z.object({
  /** Newest first. */
  runs: z
    .array(z.custom<CleanupRun>((run) => isRecord(run) && RUN_ID.test(String(run.id)) && isRecord(run.tally)))
    .default([]),
  /** Until when automatic maintenance passes each item by. */
  spared: z.custom<Record<string, number>>(isRecord).default({}),
  /** The real path at which automatic maintenance may enforce by default. A copy of the home does not inherit it. */
  trustedIn: z.string().optional(),
});

export type LedgerEntry = Readonly<{
  run?: CleanupRun;
  spare?: readonly (readonly [itemId: string, untilMs: number])[];
  trust?: boolean;
}>;

export function newRunId(atMs: number): string {
  return `${Math.floor(atMs)}-${randomHex(4)}`;
}

/** Whether no conversation has ever been kept here. It reads no store. */
export function hasNoSessions(home: Home): boolean {
  return home.stores.all().every(({ path, dir }) => {
    const hasRows = (fileFacts(path)?.bytes ?? 0) > '{}\r\n'.length;
    return !hasRows && !namesIn(dir).some((name) => name.includes('.jsonl'));
  });
}

/** `<home>/tidewatch/cleanup.json`: the runs so far, and what automatic maintenance must leave alone. */
export class Ledger {
  readonly trash: Trash;
  private readonly file: OwnFile<z.infer<typeof ledgerSchema>>;

  constructor(private readonly home: Home) {
    this.trash = new Trash(home.dir);
    this.file = new OwnFile(home.dir, 'cleanup.json', ledgerSchema);
  }

  get runs(): readonly CleanupRun[] {
    return this.file.read().runs;
  }

  get trusted(): boolean {
    return this.file.read().trustedIn === realPath(this.home.dir);
  }

  /** A cleanup or an undo that was cut short. Its trash does not lapse, and no other cleanup runs meanwhile. */
  get unfinished(): CleanupRun | undefined {
    return this.runs.find(({ id, state }) => (state === 'interrupted' || state === 'undoing') && this.trash.holds(id));
  }

  get undoable(): CleanupRun | undefined {
    const last = this.runs.find(({ by, state }) => by === 'operator' && state !== 'undone');
    const held = last && this.trash.holds(last.id) && this.home.clock.nowMs() < lapsesAtMs(last.id);
    return this.unfinished ?? (held ? last : undefined);
  }

  get sparedIds(): Set<string> {
    return new Set(this.sparedNow().map(([id]) => id));
  }

  /** Why automatic maintenance only warns; null where it enforces. */
  onlyWarns(): Reason | null {
    const mode = this.home.config.session?.maintenance?.mode;
    if (mode) return mode === 'warn' ? reason('cleanup.warnMode') : null;
    return this.trusted || hasNoSessions(this.home) ? null : reason('cleanup.untrusted');
  }

  /** Adds a run, or replaces the one with its id. */
  note(tx: Transaction, { run, spare = [], trust }: LedgerEntry): Promise<void> {
    const listed = run && { ...run, failures: run.failures.slice(0, FAILURES_LISTED) };
    const known = this.runs.some(({ id }) => id === run?.id);
    const runs = this.runs.map((each) => (each.id === listed?.id ? listed : each));
    if (listed && !known) runs.unshift(listed);
    const left = { operator: RUNS_LISTED, automatic: RUNS_LISTED };
    return this.file.update(tx, ({ trustedIn }) => ({
      runs: runs.filter(({ by }) => left[by === 'operator' ? by : 'automatic']-- > 0),
      spared: Object.fromEntries([...this.sparedNow(), ...spare]),
      trustedIn: trust ? realPath(this.home.dir) : trustedIn,
    }));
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

  private sparedNow(): [string, number][] {
    const nowMs = this.home.clock.nowMs();
    return Object.entries(this.file.read().spared).filter(([, untilMs]) => untilMs > nowMs);
  }
}
