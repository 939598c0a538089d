import { folded } from '../values';

function normaliseId(raw: string | undefined, fallback: string): string {
  const id = folded(raw ?? '');
  if (/^[a-z0-9][a-z0-9_-]{0,63}$/.test(id)) return id;
  const dashed = id.replace(/[^a-z0-9_-]+/g, '-');
  return dashed.replace(/^-+|(?<!-)-+$/g, '').slice(0, 64) || fallback;
}

export function normaliseAgentId(raw: string | undefined): string {
  return normaliseId(raw, 'main');
}

export function normaliseAccountId(raw: string | undefined): string {
  const id = normaliseId(raw, 'default');
  return ['constructor', 'prototype', '__proto__'].includes(id) ? 'default' : id;
}
