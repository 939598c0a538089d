import { createHash } from 'node:crypto';
import { chmod } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { RepairPreview } from '../../shared/api/health';
import { octal } from '../../shared/audit/files';
import type { Repair, RouteRepair } from '../../shared/audit/finding';
import { Failure } from '../../shared/failure';
import { NO_ROUTE, routeFields, routeLabel, sameRoute, storedRoute } from '../../shared/routing/reply-route';
import { groupBy } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { planConfigEdit, saveConfigEdit } from '../home/config-edit';
import type { Home } from '../home/home';
import type { SessionRecords } from '../records/records';
import { rerouteMain } from '../records/reroute';
import { waitForTranscript } from '../store/transcript-lock';
import type { Transaction } from '../store/write-queue';

type FileRepair = Exclude<Repair, { kind: 'config' }>;

function stepsOf(repair: FileRepair): Reason[] {
  switch (repair.kind) {
    case 'permissions':
      return repair.paths.map(({ path, mode, wanted }) =>
        reason('audit.repair.mode', { path, from: octal(mode), to: octal(wanted) }),
      );
    case 'locks':
      return repair.paths.map((path) => reason('audit.repair.lock', { path }));
    case 'retire':
      return [reason('audit.repair.reset', { key: repair.key }), reason('audit.repair.unroute')];
    case 'routes':
      return repair.routes.map(({ name, from, to }) =>
        to
          ? reason('audit.repair.route', { name, from: routeLabel(from), to: routeLabel(to) })
          : reason('audit.repair.clearRoute', { name, from: routeLabel(from) }),
      );
  }
}

function fingerprintOf(repair: FileRepair): string {
  const steps = stepsOf(repair).map((step) => JSON.stringify(step));
  if (repair.kind === 'retire') steps.push(String(repair.sessionId));
  return createHash('sha256').update(steps.sort().join()).digest('hex');
}

export async function previewRepair(home: Home, repair: Repair): Promise<RepairPreview> {
  if (repair.kind === 'config') return { ...(await planConfigEdit(home, repair.edits)), steps: [] };
  return { files: [], steps: stepsOf(repair), fingerprint: fingerprintOf(repair) };
}

function changedMeanwhile(): Failure {
  return new Failure('plan-stale', reason('audit.repair.changed'));
}

async function mendRoutes(tx: Transaction, records: SessionRecords, routes: readonly RouteRepair[]): Promise<void> {
  const found = [];
  for (const { agentId, key, from, to } of routes) {
    const { store, row } = await records.findWritable(tx, { agentId, key });
    if (!sameRoute(storedRoute(row), from)) throw changedMeanwhile();
    found.push({ store, change: [key, { ...row, ...(to ? routeFields(to) : NO_ROUTE) }] as const });
  }
  for (const [store, own] of groupBy(found, (each) => each.store))
    await store.commit(
      tx,
      own.map(({ change }) => change),
    );
}

/** The files of a store outside the home are not ours to change until the operator has confirmed it. */
function assertConfirmed(records: SessionRecords, paths: readonly string[]): void {
  for (const store of records.stores.all()) {
    const outside = records.stores.unconfirmedPath(store);
    if (outside && paths.some((path) => dirname(path) === store.dir)) {
      throw new Failure('read-only', reason('store.outside', { file: outside }));
    }
  }
}

export async function applyRepair(records: SessionRecords, repair: Repair, fingerprint: string): Promise<void> {
  if (repair.kind === 'config') return void (await saveConfigEdit(records.home, repair.edits, fingerprint));
  if (fingerprint !== fingerprintOf(repair)) throw changedMeanwhile();
  await records.home.write(async (tx) => {
    if (repair.kind === 'routes') return mendRoutes(tx, records, repair.routes);
    if (repair.kind === 'retire') return void (await rerouteMain(tx, records, { ...repair, like: null, reset: true }));
    if (repair.kind === 'permissions') {
      assertConfirmed(
        records,
        repair.paths.map(({ path }) => path),
      );
      for (const { path, wanted } of repair.paths) await chmod(path, wanted);
    } else {
      assertConfirmed(records, repair.paths);
      // This looks at each lock again, and removes it only if it is still stale.
      for (const path of repair.paths) await waitForTranscript(path.slice(0, -'.lock'.length));
    }
  });
}
