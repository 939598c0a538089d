import { isRecord, own } from '../../values';
import { sameValue } from './edits';

export type Path = readonly (string | number)[];

/** One change to one place in a file. Setting the index after a list's last adds an item. */
export type Step = Readonly<{ path: Path; value?: unknown }>;

/** A value as the files have it, and with its variables filled in. */
export type Current = Readonly<{ written: unknown; resolved: unknown }>;

function child({ written, resolved }: Current, name: string | number): Current {
  const pick = (parent: unknown): unknown => {
    if (Array.isArray(parent)) return parent[Number(name)];
    return isRecord(parent) ? own(parent, String(name)) : undefined;
  };
  return { written: pick(written), resolved: pick(resolved) };
}

function holds({ written, resolved }: Current, wanted: unknown): boolean {
  return sameValue(written, wanted) || sameValue(resolved, wanted);
}

/** Ids in lists may be written as numbers, and are read as text. */
function holdsItem(item: Current, wanted: unknown): boolean {
  return holds(item, wanted) || (typeof item.written === 'number' && String(item.written) === wanted);
}

function listSteps(path: Path, items: readonly Current[], wanted: readonly unknown[]): Step[] {
  const steps: Step[] = [];
  let kept = 0;
  for (const item of items) {
    const next = wanted[kept];
    if (kept < wanted.length && holdsItem(item, next)) {
      kept++;
    } else if (kept < wanted.length && isReworded(item, next)) {
      steps.push(...stepsToward([...path, kept++], item, next));
    } else {
      steps.push({ path: [...path, kept] });
    }
  }
  // An item that only moves is written again as it was, so that a variable in it is not spelt out.
  const added = wanted.slice(kept).map((value) => items.find((item) => holdsItem(item, value))?.written ?? value);
  return [...steps, ...added.map((value, index) => ({ path: [...path, kept + index], value }))];

  function isReworded(item: Current, next: unknown): boolean {
    return !wanted.some((value) => holdsItem(item, value)) && !items.some((other) => holdsItem(other, next));
  }
}

/** The steps that give `path` the wanted value, and leave alone every part of it that is right already. */
export function stepsToward(path: Path, current: Current, wanted: unknown): Step[] {
  const { written } = current;
  if (wanted == null) return written === undefined ? [] : [{ path }];
  if (holds(current, wanted)) return [];
  if (Array.isArray(written) && Array.isArray(wanted)) {
    return listSteps(
      path,
      written.map((_, index) => child(current, index)),
      wanted,
    );
  }
  if (!isRecord(written) || !isRecord(wanted)) return [{ path, value: wanted }];
  // Additions come first, so that an object is never empty in between and keeps its layout.
  const names = new Set([...Object.keys(wanted), ...Object.keys(written)]);
  return [...names].flatMap((name) => stepsToward([...path, name], child(current, name), own(wanted, name)));
}

export function applyStep(parent: unknown, { path: [name, ...path], value }: Step): unknown {
  if (name === undefined) return value;
  const item = applyStep(child({ written: parent, resolved: parent }, name).written, { path, value });
  if (typeof name === 'string') return { ...(isRecord(parent) ? parent : {}), [name]: item };
  return (parent as unknown[]).toSpliced(name, 1, ...(item === undefined ? [] : [item]));
}
