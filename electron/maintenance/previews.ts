import type * as z from 'zod';
import type { CleanupPreview, cleanupOperations } from '../../shared/api/cleanup';
import { Failure } from '../../shared/failure';
import { withoutUnticked } from '../../shared/maintenance/items';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import { canonicalKey } from '../../shared/routing/keys';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { randomUUID } from '../store/crypto';
import type { SessionStore } from '../store/session-store';
import type { Ledger } from './ledger';
import { Openings } from './openings';
import { type PlannedStore, planStore } from './planning';

const PLANS_HELD = 8;

export type PreviewRequest = z.output<(typeof cleanupOperations)['cleanup.preview']['input']>;

type Planned = Pick<CleanupPreview, 'problems'> & Readonly<{ stores: readonly PlannedStore[] }>;

export async function planStores(home: Home, request: PreviewRequest): Promise<Planned> {
  await home.refresh();
  const config = home.requireConfig();
  if (config.generation === 'sqlite') throw new Failure('read-only', home.writeRefusal ?? reason('cleanup.noFiles'));
  const { fixMissing, fixDmScope, detailed, namesOnly, activeKey, enforce } = request;
  const scope = enforce || maintenancePolicy(config).mode === 'enforce' ? 'full' : 'repairs';

  const stores: PlannedStore[] = [];
  const problems: CleanupPreview['problems'][number][] = [];
  for (const store of await home.stores.chosen(request)) {
    if (store.problem) {
      problems.push({ agentId: store.agentId, error: new Failure('store-unreadable', store.problem).toJSON() });
      continue;
    }
    const neighbours = stores.filter((each) => each.store.dir === store.dir).flatMap(({ plan }) => plan.items);
    const withoutFiles = new Set(neighbours.flatMap((item) => item.files.map(({ name }) => name)));
    const activeKeys = activeKey ? [activeKey, canonicalKey(config, activeKey, store.agentId)] : [];
    stores.push(
      await planStore(home, store, { scope, fixMissing, fixDmScope, detailed, namesOnly, activeKeys, withoutFiles }),
    );
  }
  return { stores, problems };
}

/** Holds the latest plans, so that applying one names it and cannot alter it. */
export class Previews {
  private readonly held = new Map<string, readonly PlannedStore[]>();
  private readonly openings = new WeakMap<SessionStore, Openings>();

  constructor(
    private readonly home: Home,
    private readonly ledger: Ledger,
  ) {}

  async make(request: PreviewRequest): Promise<CleanupPreview> {
    const planned = await planStores(this.home, request);
    const { problems } = planned;
    const { untickedIds } = this.ledger;
    // Where there are no ticks to show, the plan names only what will go.
    const stores = request.detailed
      ? planned.stores
      : planned.stores.map((each) => ({ ...each, plan: withoutUnticked(each.plan, untickedIds) }));
    // A plan of names alone cannot be applied, so nothing is held under its id.
    const planId = request.namesOnly ? 'names-only' : randomUUID();
    if (!request.namesOnly) this.held.set(planId, stores);
    for (const oldId of [...this.held.keys()].slice(0, -PLANS_HELD)) this.held.delete(oldId);

    const plans: CleanupPreview['plans'][number][] = [];
    for (const { store, plan } of stores) {
      const openings = this.openings.get(store) ?? new Openings();
      this.openings.set(store, openings);
      const items = request.detailed ? await openings.addTo(plan.items, store.dir) : plan.items;
      plans.push({ ...plan, items, storePath: store.path });
    }
    const unticked = plans.flatMap(({ items }) => items.flatMap(({ id }) => (untickedIds.has(id) ? id : [])));
    return { planId, plans, problems, unticked };
  }

  get(planId: string): readonly PlannedStore[] {
    const stores = this.held.get(planId);
    if (!stores) throw new Failure('plan-stale', reason('cleanup.planLapsed'));
    return stores;
  }
}
