import type { Reason, Text } from '../words';
import { reason } from '../words';
import type { FileFacts } from './files';
import type { MaintenancePolicy } from './policy';
import type { Protection } from './protection';

export const DISK_KINDS = ['transcripts', 'archives', 'trajectories', 'strays', 'store', 'other'] as const;
export type DiskKind = (typeof DISK_KINDS)[number];

export type RowCause = 'repair' | 'missing' | 'dm-scope' | 'probe' | 'age' | 'cap' | 'disk' | 'cron-run';
export type FileCause = 'row' | 'old-archive' | 'unreferenced' | 'temp' | 'disk';

/** `archive` renames it to a `deleted` archive. `leave` keeps it in place, though no row will refer to it any more. */
export type FileStep = Partial<FileFacts> &
  Readonly<{ name: string; kind: DiskKind; action: 'archive' | 'erase' | 'leave'; cause: FileCause }>;

export type RowItem = Readonly<{
  type: 'row';
  id: string;
  key: string;
  name: Text;
  /** `shelve` marks it as archived (OpenClaw 2026.8 and later). `repair` points it at `transcript`. */
  action: 'remove' | 'shelve' | 'repair';
  transcript?: string;
  cause: RowCause;
  reason: Reason;
  automated: boolean;
  sessionId: string | null;
  updatedAt: number | null;
  /** A file that two rows share is listed under both, and stays unless both go. */
  files: readonly FileStep[];
  /** In a detailed plan: its share of the store, and of each of `DiskUse.fields`. */
  size?: Readonly<{ bytes: number; fieldBytes: readonly number[] }>;
}>;

/** A file that no row refers to. */
export type FileItem = Readonly<{
  type: 'file';
  id: string;
  name: string;
  cause: FileCause;
  reason: Reason;
  files: readonly [FileStep];
  /** In a detailed plan: how a conversation begins, and whether a person may have spoken in it. */
  opening?: Readonly<{ text: string; byPerson: boolean }>;
}>;

/** What the operator ticks or unticks. */
export type PlanItem = RowItem | FileItem;

export type KeptRow = Readonly<{ key: string; name: Text; protection: Protection | null; updatedAt: number | null }>;

export type DiskUse = Readonly<{
  kinds: Readonly<Record<DiskKind, Readonly<{ files: number; bytes: number }>>>;
  /** The row fields that take the most room in the store, largest first. */
  fields: readonly Readonly<{ name: string; bytes: number }>[];
  /** The store's size once we have written it, which differs if another program laid it out. */
  rewrittenStoreBytes: number;
}>;

/** As OpenClaw's `sessions cleanup --json` reports it. */
export type DiskBudgetReport = Readonly<{
  totalBytesBefore: number;
  totalBytesAfter: number;
  removedFiles: number;
  removedEntries: number;
  freedBytes: number;
  maxBytes: number;
  highWaterBytes: number;
  overBudget: boolean;
}>;

export type CleanupPlan = Readonly<{
  agentId: string;
  policy: MaintenancePolicy;
  rowCount: number;
  fileCount: number;
  items: readonly PlanItem[];
  protectedCounts: Readonly<Partial<Record<Protection, number>>>;
  /** A cap or a budget that cannot be met, and files that are left alone. */
  warnings: readonly Reason[];
  diskBudget: DiskBudgetReport | null;
  /** In a detailed plan: every row that stays. */
  kept?: readonly KeptRow[];
  /** In a detailed plan that has files. */
  disk?: DiskUse;
}>;

export function rowItemId(agentId: string, key: string): string {
  return `${agentId}/row/${key}`;
}

export function fileItemId(agentId: string, name: string): string {
  return `${agentId}/file/${name}`;
}

/** A person's conversation that no row refers to: the window unticks it until the operator says otherwise. */
export function isStrayChat(item: PlanItem): boolean {
  return item.type === 'file' && item.files[0].kind === 'strays' && item.opening?.byPerson === true;
}

export type Selection = Readonly<{ rows: readonly RowItem[]; files: readonly FileStep[] }>;

/** What a plan does once some items are unticked. Nothing else is taken in their place. */
export function selectItems(items: readonly PlanItem[], unticked: ReadonlySet<string> = new Set()): Selection {
  const ticked = items.filter((item) => !unticked.has(item.id));
  const files = new Map<string, FileStep>();
  for (const item of ticked) for (const step of item.files) files.set(step.name, step);
  for (const item of items) {
    if (unticked.has(item.id)) for (const step of item.files) files.delete(step.name);
  }
  return { rows: ticked.filter((item) => item.type === 'row'), files: [...files.values()] };
}

/** The plan less these items and the files that they hold on to, with a warning that says so. */
export function withoutUnticked(plan: CleanupPlan, unticked: ReadonlySet<string>): CleanupPlan {
  const ticked = plan.items.filter(({ id }) => !unticked.has(id));
  if (ticked.length === plan.items.length) return plan;
  const going = new Set(selectItems(plan.items, unticked).files.map(({ name }) => name));
  return {
    ...plan,
    items: ticked.map((item) =>
      item.type === 'row' ? { ...item, files: item.files.filter(({ name }) => going.has(name)) } : item,
    ),
    warnings: [...plan.warnings, reason('cleanup.leftUnticked', { amount: plan.items.length - ticked.length })],
  };
}

/** `rows` are those removed. `shelved` is absent where there is none. */
export type Tally = Readonly<{
  rows: number;
  shelved?: number;
  repaired: number;
  archived: number;
  erased: number;
  erasedBytes: number;
}>;

export function tally({ rows, files }: Selection): Tally {
  const erased = files.filter((step) => step.action === 'erase');
  const repaired = rows.filter((item) => item.action === 'repair').length;
  const shelved = rows.filter((item) => item.action === 'shelve').length;
  return {
    rows: rows.length - repaired - shelved,
    ...(shelved > 0 && { shelved }),
    repaired,
    archived: files.filter((step) => step.action === 'archive').length,
    erased: erased.length,
    erasedBytes: totalBytes(erased),
  };
}

export function totalBytes(sized: readonly Readonly<{ bytes?: number }>[]): number {
  return sized.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
}

export function joinSelections(selections: readonly Selection[]): Selection {
  return { rows: selections.flatMap(({ rows }) => rows), files: selections.flatMap(({ files }) => files) };
}

export function isEmpty({ rows, files }: Readonly<Record<'rows' | 'files', readonly unknown[]>>): boolean {
  return rows.length + files.length === 0;
}
