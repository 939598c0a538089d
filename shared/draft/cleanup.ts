import type { Config } from '../config/schema';
import type { Folder } from '../maintenance/files';
import { type CleanupPlan, selectItems, type Tally, tally } from '../maintenance/items';
import { type PlanRequest, planCleanupInSteps } from '../maintenance/plan';
import { type MaintenanceMode, maintenancePolicy } from '../maintenance/policy';
import type { Session, SessionRow } from '../sessions/row';
import type { Pause } from '../time/pause';
import { groupBy } from '../values';
import type { Reason, Text } from '../words';

export type StoreContents = Readonly<{
  agentId: string;
  rows: readonly (readonly [string, SessionRow])[];
  folder?: Folder;
  keptIds?: ReadonlySet<string>;
}>;

/** Where no file can be seen: one store for each agent. */
export function storesOf(sessions: readonly Session[]): StoreContents[] {
  return [...groupBy(sessions, ({ agentId }) => agentId)].map(([agentId, own]) => ({
    agentId,
    rows: own.map(({ key, row }) => [key, row] as const),
  }));
}

export type CleanupEffect = Readonly<{
  mode: MaintenanceMode;
  before: Tally;
  after: Tally;
  /** What the draft takes and the saved rules do not, people's chats first. */
  added: readonly Readonly<{ id: string; name: Text; reason: Reason }>[];
  warnings: readonly Reason[];
  /** Per-person sessions that `--fix-dm-scope` could retire, when the draft goes back to `dmScope: "main"`. */
  retirable: number;
}>;

export async function cleanupEffect(
  config: Config,
  draft: Config,
  stores: readonly StoreContents[],
  nowMs: number,
  pause?: Pause,
): Promise<CleanupEffect> {
  const plansUnder = async (rules: Config, options?: Partial<PlanRequest>): Promise<CleanupPlan[]> => {
    const made: CleanupPlan[] = [];
    for (const store of stores)
      made.push(await planCleanupInSteps({ ...store, config: rules, nowMs, ...options }, pause));
    return made;
  };
  const samePolicy = JSON.stringify(maintenancePolicy(config)) === JSON.stringify(maintenancePolicy(draft));
  const plans = await plansUnder(draft);
  const items = plans.flatMap((plan) => plan.items);
  await pause?.();
  const savedItems = samePolicy ? items : (await plansUnder(config)).flatMap((plan) => plan.items);
  const saved = new Set(savedItems.map(({ id }) => id));
  const rank = (item: (typeof items)[number]): number => (item.type === 'row' ? Number(item.automated) : 2);

  await pause?.();
  const [was, willBe] = [config, draft].map(({ session }) => session?.dmScope ?? 'main');
  const retiring = { folder: undefined, scope: 'repairs', fixDmScope: true } as const;
  const retirable = (was !== 'main' && willBe === 'main' ? await plansUnder(draft, retiring) : []).flatMap(
    (plan) => plan.items,
  );
  const before = tally(selectItems(savedItems));
  await pause?.();
  return {
    mode: maintenancePolicy(draft).mode,
    before,
    after: tally(selectItems(items)),
    added: items
      .filter(({ id }) => !saved.has(id))
      .sort((a, b) => rank(a) - rank(b))
      .map(({ id, name, reason }) => ({ id, name, reason })),
    warnings: plans.flatMap(({ warnings }) => warnings),
    retirable: retirable.length,
  };
}
