import { dirname } from 'node:path';
import type { CleanupPreview } from '../../shared/api/cleanup';
import { Failure } from '../../shared/failure';
import { withoutUnticked } from '../../shared/maintenance/items';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import { canonicalKey } from '../../shared/routing/keys';
import { reason } from '../../shared/words';
import type { SourceStore } from '../sources/source';
import { listableStores, requireRules, storeFailure } from '../sources/views';
import type { HeldPlans, PreviewRequest } from './held-plans';
import { Ledger } from './ledger';
import { Openings } from './openings';
import { type PlannedStore, type Planner, planStore } from './planning';

type Planned = Pick<CleanupPreview, 'problems'> & Readonly<{ stores: readonly PlannedStore[] }>;

/** From the source as it was last read. */
export async function planStores(planner: Planner, request: PreviewRequest): Promise<Planned> {
  const { source, files } = planner;
  const config = requireRules(source);
  const chosen = await listableStores(source, request);
  const { fixMissing, fixDmScope, detailed, namesOnly, activeKey, enforce } = request;
  if (fixMissing && !files) throw new Failure('read-only', reason('attach.rowsOnly'));
  const scope = enforce || maintenancePolicy(config).mode === 'enforce' ? 'full' : 'repairs';

  const stores: PlannedStore[] = [];
  const problems: CleanupPreview['problems'][number][] = [];
  for (const store of chosen) {
    const failure = storeFailure(store);
    if (failure) {
      problems.push({ agentId: store.agentId, error: failure.toJSON() });
      continue;
    }
    const neighbours = stores.filter((each) => dirname(each.store.path) === dirname(store.path));
    const taken = neighbours.flatMap(({ plan }) => plan.items).flatMap((item) => item.files.map(({ name }) => name));
    const activeKeys = activeKey ? [activeKey, canonicalKey(config, activeKey, store.agentId)] : [];
    const options = { scope, fixMissing, fixDmScope, detailed, namesOnly, activeKeys } as const;
    stores.push(await planStore(planner, store, { ...options, withoutFiles: new Set(taken) }));
  }
  return { stores, problems };
}

/** Makes the plans that the operator is shown. */
export class Previews {
  private readonly ledger?: Ledger;
  private readonly openings = new WeakMap<SourceStore, Openings>();

  constructor(
    private readonly planner: Planner,
    private readonly held: HeldPlans,
  ) {
    this.ledger = planner.files && new Ledger(planner.files);
  }

  async make(request: PreviewRequest): Promise<CleanupPreview> {
    await this.planner.source.refresh();
    const planned = await planStores(this.planner, request);
    const untickedIds = this.untickedIds();
    // Where there are no ticks to show, the plan names only what will go.
    const stores = request.detailed
      ? planned.stores
      : planned.stores.map((each) => ({ ...each, plan: withoutUnticked(each.plan, untickedIds) }));
    // A plan of names alone cannot be applied, so nothing is held under its id.
    const planId = request.namesOnly ? 'names-only' : this.held.add({ request, stores });

    const plans: CleanupPreview['plans'][number][] = [];
    for (const { store, plan } of stores) {
      const openings = this.openings.get(store) ?? new Openings();
      this.openings.set(store, openings);
      const items = request.detailed ? await openings.addTo(plan.items, dirname(store.path)) : plan.items;
      plans.push({ ...plan, items, storePath: store.path });
    }
    const unticked = plans.flatMap(({ items }) => items.flatMap(({ id }) => (untickedIds.has(id) ? id : [])));
    return { planId, plans, problems: planned.problems, unticked };
  }

  /** What a plain cleanup of all agents would take. */
  async due(): Promise<{ items: number; unfinished: boolean }> {
    const request = { allAgents: true, enforce: true, fixMissing: false, fixDmScope: false, detailed: false };
    const { stores } = await planStores(this.planner, request);
    const untickedIds = this.untickedIds();
    return {
      items: stores.flatMap(({ plan }) => plan.items).filter(({ id }) => !untickedIds.has(id)).length,
      unfinished: Boolean(this.ledger?.unfinished),
    };
  }

  private untickedIds(): ReadonlySet<string> {
    return this.ledger?.untickedIds ?? new Set();
  }
}
