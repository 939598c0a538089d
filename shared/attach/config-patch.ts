import { applyEdits, type ConfigEdit, editsBetween, valueAt } from '../config/edit/edits';
import { isRecord } from '../values';

/** The parameters of OpenClaw's `config.patch`: a JSON merge patch, and the lists that it may take entries from. */
export type ConfigPatch = Readonly<{ raw: string; replacePaths: readonly string[] }>;

function listPaths(value: unknown, path: readonly string[]): string[] {
  if (Array.isArray(value)) return [path.join('.')];
  return isRecord(value) ? Object.entries(value).flatMap(([name, each]) => listPaths(each, [...path, name])) : [];
}

export function configPatch(config: unknown, edits: readonly ConfigEdit[]): ConfigPatch {
  const changes = editsBetween(config, applyEdits(config, edits));
  // A null must stand in the patch, where `applyEdits` would take it for a removal.
  const removal = Symbol('removal');
  const patch = applyEdits(
    {},
    changes.map(({ path, value }) => ({ path, value: value ?? removal })),
  );
  return {
    raw: JSON.stringify(patch, (_, value) => (value === removal ? null : value)),
    replacePaths: changes.flatMap(({ path }) => listPaths(valueAt(config, path), path)),
  };
}
