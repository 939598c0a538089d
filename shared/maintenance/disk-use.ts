import type { SessionRow } from '../sessions/row';
import { mapInSteps, type Steps } from '../time/pause';
import { DISK_KINDS, type DiskKind, type DiskUse, type Selection } from './items';

const FIELDS_SHOWN = 3;
const EMPTY_STORE_BYTES = '{}'.length;
const encoder = new TextEncoder();

export type RowSize = Readonly<{ bytes: number; fields: ReadonlyMap<string, number> }>;
const rowSizes = new WeakMap<SessionRow, RowSize>();

/** What a row takes in a store with two-space indents, less its key. Rows never change, so each is measured once. */
export function rowSize(row: SessionRow): RowSize {
  const known = rowSizes.get(row);
  if (known) return known;
  const fields = new Map<string, number>();
  let bytes = 0;
  for (const [name, value] of Object.entries(row)) {
    if (value === undefined) continue;
    // Two levels of brackets give the field the indent that it has in the store.
    const fieldBytes =
      encoder.encode(JSON.stringify([{ [name]: value }], null, 2)).length - '[\n  {\n  }\n]'.length + 1;
    if (fieldBytes > 200) fields.set(name, fieldBytes);
    bytes += fieldBytes;
  }
  const size = { bytes: bytes === 0 ? '{}'.length : bytes + '{\n  }'.length - 1, fields };
  rowSizes.set(row, size);
  return size;
}

export function storedBytes(key: string, row: SessionRow): number {
  return encoder.encode(`  ${JSON.stringify(key)}: ,\n`).length + rowSize(row).bytes;
}

export function storeBytes(rows: readonly Readonly<{ key: string; row: SessionRow }>[]): number {
  return rows.reduce((sum, { key, row }) => sum + storedBytes(key, row), EMPTY_STORE_BYTES);
}

function largestFirst(fields: Iterable<readonly [string, number]>): DiskUse['fields'] {
  const totals = new Map<string, number>();
  for (const [name, bytes] of fields) totals.set(name, (totals.get(name) ?? 0) + bytes);
  return [...totals]
    .map(([name, bytes]) => ({ name, bytes }))
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, FIELDS_SHOWN);
}

type Counted = Readonly<{ kind: DiskKind; files: number; bytes: number }>;

function countByKind(counted: readonly Counted[]): DiskUse['kinds'] {
  const kinds = Object.fromEntries(DISK_KINDS.map((kind) => [kind, { files: 0, bytes: 0 }]));
  for (const { kind, files, bytes } of counted) {
    const total = kinds[kind] as { files: number; bytes: number };
    total.files += files;
    total.bytes += bytes;
  }
  return kinds as DiskUse['kinds'];
}

export function* measureDisk(
  counted: readonly Counted[],
  rows: readonly Readonly<{ key: string; row: SessionRow }>[],
): Steps<DiskUse> {
  const fields = yield* mapInSteps(rows, ({ row }) => [...rowSize(row).fields]);
  const sizes = yield* mapInSteps(rows, ({ key, row }) => storedBytes(key, row));
  return {
    kinds: countByKind(counted),
    fields: largestFirst(fields.flat()),
    rewrittenStoreBytes: sizes.reduce((sum, bytes) => sum + bytes, EMPTY_STORE_BYTES),
  };
}

function countedIn({ kinds }: DiskUse): Counted[] {
  return DISK_KINDS.map((kind) => ({ kind, ...kinds[kind] }));
}

/** The folder once the ticked items of a detailed plan are done. */
export function diskAfter(before: DiskUse, { rows, files }: Selection): DiskUse {
  const sizes = rows.flatMap((item) => (item.action === 'remove' && item.size ? [item.size] : []));
  const rewrittenStoreBytes = sizes.reduce((left, { bytes }) => left - bytes, before.rewrittenStoreBytes);
  const changes = files.flatMap(({ kind, action, bytes = 0 }): Counted[] => {
    const gone = { kind, files: -1, bytes: -bytes };
    if (action === 'erase') return [gone];
    const leftAs = kind === 'transcripts' ? 'strays' : kind;
    return [gone, { kind: action === 'archive' ? 'archives' : leftAs, files: 1, bytes }];
  });
  if (rows.length > 0) changes.push({ kind: 'store', files: 0, bytes: rewrittenStoreBytes - before.kinds.store.bytes });
  return {
    kinds: countByKind([...countedIn(before), ...changes]),
    fields: before.fields.map(({ name, bytes }, index) => ({
      name,
      bytes: sizes.reduce((left, { fieldBytes }) => left - (fieldBytes[index] ?? 0), bytes),
    })),
    rewrittenStoreBytes,
  };
}

/** Several stores' folders as one. */
export function joinDiskUse(uses: readonly DiskUse[]): DiskUse {
  return {
    kinds: countByKind(uses.flatMap(countedIn)),
    fields: largestFirst(uses.flatMap(({ fields }) => fields.map(({ name, bytes }) => [name, bytes] as const))),
    rewrittenStoreBytes: uses.reduce((sum, use) => sum + use.rewrittenStoreBytes, 0),
  };
}
