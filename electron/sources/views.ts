import type { StoreChoice } from '../../shared/api/sessions';
import type { EarlierRef } from '../../shared/api/transcript';
import type { Config } from '../../shared/config/schema';
import { Failure } from '../../shared/failure';
import { isMainKey } from '../../shared/routing/keys';
import type { Session } from '../../shared/sessions/row';
import { type SessionView, viewSession } from '../../shared/sessions/view';
import { type Writers, writersIn } from '../../shared/transcript/writers';
import type { Scene } from '../../shared/turn/scene';
import { momentOf } from '../home/clock';
import { mapInSlices } from '../store/breathe';
import type { SessionSource, SourceStore } from './source';

/** For an answer that depends on the rules, which must never be given from defaults. */
export function requireRules({ rules }: SessionSource): Config {
  if (rules.problem) throw new Failure('config-invalid', rules.problem);
  return rules.config;
}

/** For an answer that "none" would make untrue. Only reading the stores shows whether any can be read. */
export async function listableStores(source: SessionSource, choice: StoreChoice): Promise<readonly SourceStore[]> {
  const stores = await source.stores(choice);
  if (source.refusal) throw source.refusal;
  return stores;
}

export function storeFailure({ problem }: SourceStore): Failure | null {
  return problem && new Failure('store-unreadable', problem);
}

export function sessionsIn(stores: readonly SourceStore[]): Session[] {
  return stores.flatMap((store) => Array.from(store.rows, ([key, row]) => store.session(key, row)));
}

/** `sessionsIn`, for a scan of the whole home. */
export async function sessionsInSlices(stores: readonly SourceStore[]): Promise<Session[]> {
  const sessions: Session[] = [];
  for (const store of stores)
    await mapInSlices([...store.rows], ([key, row]) => sessions.push(store.session(key, row)));
  return sessions;
}

export function viewOf(source: SessionSource, session: Session): SessionView {
  return viewSession(source.rules.config, session, source.factsOf(session), momentOf(source.clock));
}

export function sceneOfSource(source: SessionSource): Scene {
  return { ...momentOf(source.clock), config: requireRules(source), find: (name) => source.stateOf(name) };
}

/** Who wrote in a session whose key does not say, or in the conversation that is to be restored there. */
export async function writersOf(
  source: SessionSource,
  session: Session,
  restored?: EarlierRef,
): Promise<Writers | undefined> {
  if (!isMainKey(session.key)) return undefined;
  try {
    return writersIn(await source.latestEntries(restored ?? session));
  } catch {
    // A conversation that cannot be read must not hide its row. Opening it reports the cause.
    return undefined;
  }
}
