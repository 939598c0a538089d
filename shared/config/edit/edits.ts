import * as z from 'zod';
import { expecting } from '../../expected';
import { isRecord, own } from '../../values';

const MAX_EDITS = 1000;

const key = z
  .string()
  .max(512)
  .refine((name) => name !== '$include' && name !== '__proto__', expecting('expected.keyName'));

/** Sets the value at a path; `null` removes it, as in a JSON merge patch. */
const configEditSchema = z.object({ path: z.array(key).min(1).max(16), value: z.json() });
export const configEditsSchema = z.array(configEditSchema).max(MAX_EDITS);
export type ConfigEdit = Readonly<{ path: readonly string[]; value: unknown }>;

export function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce((parent, name) => (isRecord(parent) ? own(parent, name) : undefined), value);
}

/** Equal as data: the order of an object's keys does not count. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameValue(item, b[index]));
  }
  if (!isRecord(a) || !isRecord(b)) return Object.is(a, b);
  return [...Object.keys(a), ...Object.keys(b)].every((name) => sameValue(own(a, name), own(b, name)));
}

function withValue(parent: unknown, [name, ...rest]: readonly string[], value: unknown): unknown {
  if (name === undefined) return value;
  const record = isRecord(parent) ? parent : {};
  if (value == null && valueAt(record, [name, ...rest]) === undefined) return parent;
  const changed = Object.entries({ ...record, [name]: withValue(own(record, name), rest, value) });
  return Object.fromEntries(changed.filter(([each, item]) => each !== name || item != null));
}

/** The value after the edits. An object that a removal empties stays, since an empty reset block has a meaning. */
export function applyEdits(value: unknown, edits: readonly ConfigEdit[]): unknown {
  return edits.reduce((result, edit) => withValue(result, edit.path, edit.value), value);
}

/** The fewest edits that turn one value into another. */
export function editsBetween(before: unknown, after: unknown, path: readonly string[] = []): ConfigEdit[] {
  if (!isRecord(before) || !isRecord(after)) return sameValue(before, after) ? [] : [{ path, value: after ?? null }];
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...names].flatMap((name) => editsBetween(own(before, name), own(after, name), [...path, name]));
}
