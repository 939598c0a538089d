import { vi } from 'vitest';
import type { Backend } from '../../../../shared/api';
import type { HomeState } from '../../../../shared/api/home';
import type { SessionView } from '../../../../shared/sessions/view';
import { ILSE } from './lived-in';
import { linesOf } from './open';

/** `views` holds the changed ones by key, and the removed ones by handle. */
type Seen = { state?: HomeState; views: Map<string, SessionView | 'removed'>; reloads: number };

export function eventually(check: () => void): Promise<void> {
  return vi.waitFor(check, { timeout: 45_000 });
}

export async function keysOf(backend: Backend): Promise<string[]> {
  return (await backend.call('sessions.list', {})).map(({ key }) => key);
}

/** Makes every kind of read on the lived-in home. Gives how many sessions, archives, hits and lines of a chat it saw. */
export async function readEverything(backend: Backend): Promise<number[]> {
  await Promise.all([backend.call('rules.read', {}), backend.call('health.audit', {})]);
  await backend.call('cleanup.preview', { allAgents: true, detailed: true });
  await backend.call('sessions.detail', { key: ILSE });
  const { conversations } = await backend.call('archive.list', {});
  const { hits } = await backend.call('search.run', { text: 'marzipan' });
  return [await keysOf(backend), conversations, hits, await linesOf(backend, { key: ILSE })].map(
    ({ length }) => length,
  );
}

export function follow(backend: Backend): Seen {
  const seen: Seen = { views: new Map(), reloads: 0 };
  backend.subscribe(({ name, payload }) => {
    if (name === 'home.changed') seen.state = payload;
    if (name === 'home.reloaded') seen.reloads++;
    if (name !== 'sessions.changed') return;
    for (const view of payload.changed) seen.views.set(view.key, view);
    for (const handle of payload.removed) seen.views.set(handle, 'removed');
  });
  return seen;
}
