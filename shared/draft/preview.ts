import type { Finding } from '../audit/finding';
import { ruleMistakes } from '../audit/rule-mistakes';
import type { ConfigEdit } from '../config/edit/edits';
import type { Config } from '../config/schema';
import { sessionHandle } from '../sessions/row';
import type { Pause } from '../time/pause';
import type { Moment } from '../time/zone';
import { type Leftover, leftovers } from '../turn/leftover';
import { sceneOf } from '../turn/scene';
import { type CleanupEffect, cleanupEffect, type StoreContents, storesOf } from './cleanup';
import { draftConfig } from './config';
import { contextEffects, type SharingChange, type Stranding } from './contexts';
import { type ResetChange, resetEffects } from './resets';
import { type DoubledRoute, newlyDoubled } from './routes';
import type { DraftSession } from './session';

const ITEMS_SHOWN = 100;

/** The first of a list that may be thousands long. */
export type Some<Item> = Readonly<{ count: number; items: readonly Item[] }>;

export type DraftPreview = Readonly<{
  sessions: number;
  expire: Some<ResetChange>;
  revive: Some<ResetChange>;
  move: Some<ResetChange>;
  share: Some<SharingChange>;
  separate: Some<SharingChange>;
  strand: Some<Stranding>;
  cleanup: Omit<CleanupEffect, 'added'> & Readonly<{ added: Some<CleanupEffect['added'][number]> }>;
  /** The main sessions that the draft moves people out of, and what stays behind there. */
  leftovers?: readonly Leftover[];
  /** The chats that Health would find two sessions replying to, once their people have written. */
  doubled?: Some<DoubledRoute>;
  /** What Health would say of the draft's links and channel names. */
  mistakes: readonly Finding[];
}>;

function some<Item>(items: readonly Item[]): Some<Item> {
  return { count: items.length, items: items.slice(0, ITEMS_SHOWN) };
}

/** What only a home's own files tell. */
type Surroundings = Readonly<{ stores?: readonly StoreContents[]; bridges?: readonly string[]; pause?: Pause }>;

/** What saving the edits would do to today's sessions, by the rules that the gateway runs. */
export async function previewDraft(
  config: Config,
  edits: readonly ConfigEdit[],
  sessions: readonly DraftSession[],
  moment: Moment,
  { stores = storesOf(sessions), bridges, pause }: Surroundings = {},
): Promise<DraftPreview> {
  const draft = draftConfig(config, edits);
  const { share, separate, strand, arrivals, abandoned } = await contextEffects(config, draft, sessions, moment, pause);
  await pause?.();
  // No message will reach an abandoned session, so its reset time no longer matters.
  const reached = sessions.filter((session) => !abandoned.has(sessionHandle(session)));
  await pause?.();
  const { expire, revive, move } = await resetEffects(config, draft, reached, moment, pause);
  const cleanup = await cleanupEffect(config, draft, stores, moment.nowMs, pause);
  return {
    sessions: sessions.length,
    expire: some(expire),
    revive: some(revive),
    move: some(move),
    share: some(share),
    separate: some(separate),
    strand: some(strand),
    cleanup: { ...cleanup, added: some(cleanup.added) },
    leftovers: strand.length > 0 ? leftovers(sceneOf(draft, sessions, moment), sessions) : [],
    doubled: some(await newlyDoubled(sessions, arrivals, pause)),
    mistakes: ruleMistakes(draft, sessions, bridges),
  };
}
