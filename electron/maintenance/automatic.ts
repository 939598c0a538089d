import PQueue from 'p-queue';
import type { CleanupRun } from '../../shared/api/cleanup';
import {
  isEmpty,
  isStrayChat,
  type PlanItem,
  type Selection,
  selectItems,
  tally,
} from '../../shared/maintenance/items';
import { highWaterEntries, maintenancePolicy } from '../../shared/maintenance/policy';
import { MINUTE_MS } from '../../shared/time/units';
import { type Reason, reason } from '../../shared/words';
import type { Home } from '../home/home';
import type { SessionRecords } from '../records/records';
import type { JsonSource } from '../sources/json/source';
import { readFolder } from '../sources/json/store-folder';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';
import { Cleanups } from './cleanups';
import { hasNoSessions, Ledger, newRunId } from './ledger';
import { Openings } from './openings';
import { basisOf, planStore } from './planning';
import { type Removal, removalOf } from './removal';
import { stillDue } from './still-due';
import { EndingsThinner } from './thin-endings';

/** How often age, old archives and the disk budget are looked at. The cap and outside edits do not wait for it. */
const LOOK_EVERY_MS = MINUTE_MS;
const CRON_SWEEP_EVERY_MS = 5 * MINUTE_MS;

type Look = Readonly<{ atMs: number; rows: number; loads: number }>;

/** A serving gateway's maintenance. Make it as serving begins, before the first write; that alone changes nothing. */
export class AutoMaintenance {
  private readonly home: Home;
  private readonly records: SessionRecords;
  private readonly ledger: Ledger;
  private readonly cleanups: Cleanups;
  private readonly thinner: EndingsThinner;
  private readonly openings = new Openings();
  private readonly startedEmpty: boolean;
  private readonly work = new PQueue({ concurrency: 1 });
  private readonly looks = new Map<SessionStore, Look>();
  /** Stores whose look is queued, with the sessions written meanwhile. */
  private readonly waiting = new Map<SessionStore, Set<string>>();
  private readonly stopListening: () => void;
  private cronSweptAtMs = Number.NEGATIVE_INFINITY;
  private stopped = false;
  private toldOfLeap = false;

  constructor(
    private readonly source: JsonSource,
    private readonly tell?: (outcome: Reason) => void,
  ) {
    const { records } = source;
    this.records = records;
    this.home = records.home;
    this.ledger = new Ledger(records);
    this.cleanups = new Cleanups(records, this.ledger);
    this.thinner = new EndingsThinner(records);
    this.startedEmpty = hasNoSessions(records);
    this.stopListening = records.home.configChanged.listen(() => this.looks.clear());
  }

  /** Returns at once, at a cost that is free of the store's size. Any work follows in the background. */
  afterWrite(store: SessionStore, activeKey: string): void {
    if (this.stopped || this.waiting.get(store)?.add(activeKey) || !this.isDue(store)) return;
    this.waiting.set(store, new Set([activeKey]));
    void this.inTurn(async () => {
      // The turn that wrote goes on first.
      await new Promise(setImmediate);
      const activeKeys = [...(this.waiting.get(store) ?? [])];
      this.waiting.delete(store);
      const { loads } = store;
      this.looks.set(store, { atMs: this.home.clock.nowMs(), rows: store.rows.size, loads });
      if (this.startedEmpty && !this.ledger.trusted)
        await this.home.write((tx) => this.ledger.note(tx, { trust: true }));
      if (await this.maintain(store, 'automatic', activeKeys)) {
        this.looks.set(store, { atMs: this.home.clock.nowMs(), rows: 0, loads });
      }
    });
  }

  /** Applies `cron.sessionRetention`, at most once in five minutes. */
  async sweepCronRuns(): Promise<void> {
    const nowMs = this.home.clock.nowMs();
    if (this.stopped || Math.abs(nowMs - this.cronSweptAtMs) < CRON_SWEEP_EVERY_MS) return;
    this.cronSweptAtMs = nowMs;
    await Promise.all(this.records.stores.all().map((store) => this.inTurn(() => this.maintain(store, 'cron', []))));
  }

  /** Waits for the work that earlier writes began. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.stopListening();
    await this.work.onIdle();
  }

  /** A store that stays over the mark is looked at again only when it grows, not on each turn. */
  private isDue(store: SessionStore): boolean {
    const last = this.looks.get(store);
    if (!last || last.loads !== store.loads) return true;
    if (Math.abs(this.home.clock.nowMs() - last.atMs) >= LOOK_EVERY_MS) return true;
    const { size } = store.rows;
    return size > last.rows && size >= highWaterEntries(maintenancePolicy(this.home.config).maxEntries);
  }

  /** The operator is told once for each leap. */
  private waitsForClock(): boolean {
    const leapt = this.home.clock.hasLeapt?.() ?? false;
    if (leapt && !this.toldOfLeap) this.home.emit('home.trouble', reason('home.clockLeapt'));
    this.toldOfLeap = leapt;
    return leapt;
  }

  private inTurn(task: () => Promise<unknown>): Promise<unknown> {
    return this.work.add(task).catch(this.home.report);
  }

  /** Plans without the lock, so that turns go on meanwhile. Gives whether any row was removed. */
  private async maintain(store: SessionStore, by: CleanupRun['by'], activeKeys: readonly string[]): Promise<boolean> {
    const { home, records, ledger } = this;
    if (this.waitsForClock()) return false;
    await store.refresh();
    if (home.writeRefusal || store.problem || records.stores.unconfirmedPath(store) || ledger.unfinished) return false;
    if (ledger.lapsedRunIds().length > 0) await home.write((tx) => ledger.trash.discard(tx, ledger.lapsedRunIds()));
    if (ledger.cutShort.length > 0) await home.write((tx) => this.finishEarlier(tx));
    if (this.thinner.isDue) await home.write((tx) => this.thinner.thin(tx));
    const { plan, basis } = await planStore({ source: this.source, files: records }, store, {
      scope: by === 'cron' ? 'cron-runs' : 'batch',
      activeKeys,
    });
    const strayChats = await this.strayChatsIn(plan.items, store);
    const select = (): Selection => selectItems(plan.items, new Set([...ledger.sparedIds, ...strayChats]));
    if (isEmpty(select())) return false;

    return home.write(async (tx) => {
      const selection = select();
      if (ledger.unfinished || isEmpty(selection)) return false;
      const atMs = home.clock.nowMs();
      const run = { id: newRunId(atMs), atMs, by, agentIds: [store.agentId], failures: [] };
      if (ledger.onlyWarns()) {
        await this.warn(tx, { ...run, state: 'warned', tally: tally(selection) });
        return false;
      }
      const folder = await readFolder(await records.stores.writable(tx, store), records.stores.all());
      if (basisOf(home, store, folder) !== basis) return false;
      const { due } = await stillDue(records, store, folder, removalOf(home, store, selection, atMs));
      if (isEmpty(due)) return false;
      const part = partOf(selection, due);
      const forGood = new Set(part.files.flatMap(({ name, cause }) => (cause === 'disk' ? name : [])));
      const begun = { ...run, state: 'done', tally: tally(part) } as const;
      this.announce(await this.cleanups.carryOut(tx, begun, [{ store, removal: due }], forGood));
      return due.rows.length > 0;
    });
  }

  /** The window shows these unticked, which binds as the operator's own unticking does. */
  private async strayChatsIn(items: readonly PlanItem[], store: SessionStore): Promise<string[]> {
    const strays = items.filter(({ type, files }) => type === 'file' && files[0]?.kind === 'strays');
    return (await this.openings.addTo(strays, store.dir)).filter(isStrayChat).map(({ id }) => id);
  }

  private async finishEarlier(tx: Transaction): Promise<void> {
    if (this.ledger.unfinished) return;
    for (const run of this.ledger.cutShort) this.announce(await this.cleanups.finish(tx, run));
  }

  /** A standing warning is listed once, and kept up to date. */
  private async warn(tx: Transaction, run: CleanupRun): Promise<void> {
    const last = this.ledger.runs.find(({ by, agentIds }) => by === run.by && agentIds[0] === run.agentIds[0]);
    if (last?.state !== 'warned') return this.list(tx, run);
    if (JSON.stringify(last.tally) !== JSON.stringify(run.tally)) await this.list(tx, { ...run, id: last.id });
  }

  private async list(tx: Transaction, run: CleanupRun): Promise<void> {
    await this.ledger.note(tx, { run });
    this.announce(run);
  }

  private announce(run: CleanupRun): void {
    this.home.emit('cleanup.changed', null);
    const { rows, archived, erased } = run.tally;
    const code = run.state === 'warned' ? 'cleanup.auto.wouldRemove' : 'cleanup.auto.removed';
    this.tell?.(reason(code, { rows, files: archived + erased }));
  }
}

function partOf({ rows, files }: Selection, due: Removal): Selection {
  const keys = new Set(due.rows.map(({ key }) => key));
  const names = new Set(due.files.map(({ name }) => name));
  return { rows: rows.filter(({ key }) => keys.has(key)), files: files.filter(({ name }) => names.has(name)) };
}
