import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { StoreChoice } from '../../shared/api/sessions';
import { defaultAgentId } from '../../shared/config/agents';
import { Failure } from '../../shared/failure';
import { classifyFile } from '../../shared/maintenance/files';
import { normaliseAgentId } from '../../shared/routing/ids';
import { requireAgent } from '../../shared/sessions/agent';
import type { Session } from '../../shared/sessions/row';
import { textOf } from '../../shared/values';
import type { Reason } from '../../shared/words';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { ownPath } from '../home/own-file';
import { agentIdsIn, lacksNamedFolder } from '../home/store-place';
import { storedPath, storedSpellings } from '../home/stored-path';
import { hasDeadLink, isInside, namesIn, realPath } from '../store/files';
import { SessionStore, type StoreOptions } from '../store/session-store';
import type { Transaction } from '../store/write-queue';
import { namesBehindLinks, type StoreName } from './store-links';

/** FNV-1a of 64 bits, which spares every command from loading `node:crypto`. */
function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}

/**
 * A row is written before its transcript, so live transcripts prove a store, unless it was set aside on purpose. In a
 * folder that stores may share, they may be another's.
 */
function liesBesideTranscripts(path: string, mayShare: boolean): boolean {
  const names = namesIn(dirname(path));
  if (mayShare && names.some((name) => /^[^.].*\.json$/s.test(name) && classifyFile(name, '').kind === 'other'))
    return false;
  const kinds = names.map((name) => classifyFile(name).kind);
  return kinds.includes('transcript') && !kinds.includes('damaged-store');
}

/** Finds each agent's store, and keeps one cache per file. */
export class Stores {
  private readonly byPath = new Map<string, SessionStore>();
  /** By the path that an agent is given. Links are followed when all stores are asked for, and not for each row. */
  private readonly names = new Map<string, StoreName>();

  constructor(
    private readonly home: Home,
    private readonly onChange: StoreOptions['onChange'],
  ) {}

  /** Those of the config, the default first, and then any other that has a folder of sessions. */
  agentIds(): string[] {
    return agentIdsIn(this.home);
  }

  /** As cached: `refresh` it before trusting its rows. */
  of(agentId: string): SessionStore {
    const given = this.home.storePlace.pathOf(agentId);
    const name = this.names.get(given) ?? this.firstLookAt({ agentId, path: given });
    return this.byPath.get(name.path) ?? this.open(name.path === given ? { agentId, path: given } : name);
  }

  /** Its agent's store, unless it lies in another's, as a few old rows do. */
  holding({ agentId, key, row }: Session): SessionStore {
    const own = this.of(agentId);
    const isHere = (store: SessionStore): boolean => store.rows.get(key) === row;
    return isHere(own) ? own : ([...this.byPath.values()].find(isHere) ?? own);
  }

  /** None on a newer OpenClaw's home, where a `sessions.json` is not the truth. */
  all(): SessionStore[] {
    if (this.home.config.generation === 'sqlite') return [];
    const agentIds = this.agentIds();
    this.followLinks(agentIds);
    return [...new Set(agentIds.map((agentId) => this.of(agentId)))];
  }

  async refreshed(stores = this.all()): Promise<SessionStore[]> {
    for (const store of stores) await store.refresh();
    return stores;
  }

  knownAgent(name: string): string {
    return this.home.storeFile ? normaliseAgentId(name) : requireAgent(name, this.agentIds());
  }

  chosen({ agentId, allAgents }: StoreChoice): Promise<SessionStore[]> {
    if (allAgents) return this.refreshed();
    return this.refreshed([this.of(agentId ? this.knownAgent(agentId) : defaultAgentId(this.home.config))]);
  }

  /** The store as it now is on disk, if it may be written. */
  async writable(tx: Transaction, store: SessionStore): Promise<SessionStore> {
    tx.assertOpen();
    await this.assertWritable(store);
    return store;
  }

  /** For a check ahead of a write, which must still ask for `writable`. */
  async assertWritable(store: SessionStore): Promise<void> {
    const outside = this.unconfirmedPath(store);
    if (outside) throw new Failure('read-only', reason('store.outside', { file: outside }));
    const { unclearFile } = this.home.kind;
    if (unclearFile && !existsSync(store.path))
      throw new Failure('read-only', reason('home.sqliteUnclear', { file: unclearFile }));
    await store.refresh();
    store.assertWritable();
  }

  /** The store's real path, if that is outside the home and the operator has not confirmed it. */
  unconfirmedPath(store: SessionStore): string | null {
    const home = realPath(this.home.dir);
    const outside = [store.path, store.dir].map(realPath).some((path) => !isInside(home, path));
    if (!outside || this.home.storeFile) return null;
    const path = realPath(store.path);
    const { confirmedStores } = this.home.settings.readOrEmpty();
    return confirmedStores.some((each) => each.home === home && each.path === path) ? null : path;
  }

  private followLinks(agentIds: readonly string[]): void {
    const { dir, storePlace } = this.home;
    const given = agentIds.map((agentId) => ({ agentId, path: storePlace.pathOf(agentId) }));
    for (const [path, name] of namesBehindLinks(dir, given)) this.names.set(path, name);
  }

  private firstLookAt(given: StoreName): StoreName {
    this.names.set(given.path, given);
    this.followLinks(this.agentIds());
    return this.names.get(given.path) ?? given;
  }

  private open({ agentId, path }: StoreName): SessionStore {
    const { dir, presence } = this.home;
    const journalOf = (stored: string): string => ownPath(dir, 'journal', `${shortHash(stored)}.jsonl`);
    const journalsOf = (given: string): string[] => storedSpellings(dir, given).map(journalOf);
    const journalPath = journalOf(storedPath(dir, path));
    const earlierJournals = journalsOf(path).filter((each) => each !== journalPath);
    const store = new SessionStore({
      agentId,
      path,
      journalPath,
      otherJournalPaths: () =>
        [...this.names]
          .flatMap(([given, name]) => (name.path === path && given !== path ? journalsOf(given) : []))
          .concat(earlierJournals),
      onChange: this.onChange,
      whyAway: () => this.whyAway({ agentId, path }),
      onPresent: () => presence.saw(path),
    });
    this.byPath.set(path, store);
    return store;
  }

  /** A named store that never existed is still made, where its folder exists or is the home's to make. */
  private whyAway({ agentId, path }: StoreName): Reason | undefined {
    const { presence, config, storePlace } = this.home;
    const unreached = storePlace.unreachedPathOf?.(agentId);
    if (unreached || lacksNamedFolder(this.home) || hasDeadLink(path))
      return reason('store.outOfReach', { file: unreached ?? path });
    return presence.isAway(path) || liesBesideTranscripts(path, textOf(config.session?.store) !== undefined)
      ? reason('store.away', { file: path })
      : undefined;
  }
}
