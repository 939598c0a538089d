import type { SecretState } from '../api/setup';
import { type ConfigEdit, sameValue } from '../config/edit/edits';
import { usableSecret } from '../config/expand';
import { Failure } from '../failure';
import { type Reason, reason } from '../words';

export function secretState(value: unknown): SecretState {
  if (!value) return 'none';
  return usableSecret(value) ? 'set' : 'unusable';
}

const HIDDEN_PATH = '/…';

/** Without a password or a query, and with `hidePath` without the path, where webhooks keep their secret. */
export function shownAddress(address: string | undefined, hidePath = false): string {
  if (!address || !URL.canParse(address)) return '';
  const { protocol, host, pathname } = new URL(address);
  return `${protocol}//${host}${pathname.length < 2 ? '' : hidePath ? HIDDEN_PATH : pathname}`;
}

/** Saved as it stands, such an address would lose its real path. */
export function hidesPath(address: string): boolean {
  return address.includes(HIDDEN_PATH);
}

export function invalidForm(why: Reason): Failure {
  return new Failure('invalid-input', why);
}

export function requireUnique(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) throw invalidForm(reason('setup.nameTaken', { name }));
    seen.add(name);
  }
}

/** Adding must not overwrite, and editing must not bring back what was removed meanwhile. */
export function requireExpected(name: string, isNew: boolean, exists: boolean): void {
  if (isNew && exists) throw invalidForm(reason('setup.nameTaken', { name }));
  if (!isNew && !exists) throw new Failure('not-found', reason('setup.gone', { name }));
}

/** Edits for the keys of `after` that differ from `before`. An undefined one is left alone, and a null one removed. */
export function changedKeys(
  path: readonly string[],
  after: Readonly<Record<string, unknown>>,
  before: Readonly<Record<string, unknown>> = {},
): ConfigEdit[] {
  return Object.entries(after)
    .filter(([key, value]) => value !== undefined && !sameValue(value, before[key]))
    .map(([key, value]) => ({ path: [...path, key], value }));
}
