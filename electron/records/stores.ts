import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { StoreChoice } from '../../shared/api/sessions';
import { configuredAgentIds, defaultAgentId } from '../../shared/config/agents';
import { Failure } from '../../shared/failure';
import { classifyFile } from '../../shared/maintenance/files';
import { normaliseAgentId } from '../../shared/routing/ids';
import { requireAgent } from '../../shared/sessions/agent';
import type { Session } from '../../shared/sessions/row';
import { textOf } from '../../shared/values';
import type { Reason } from '../../shared/words';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { expandPath } from '../home/location';
import { ownPath } from '../home/own-file';
import { hasDeadLink, isInside, namesIn, realPath } from '../store/files';
import { SessionStore, type StoreOptions } from '../store/session-store';
import type { Transaction } from '../store/write-queue';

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

  constructor(
    private readonly home: Home,
    private readonly onChange: StoreOptions['onChange'],
  ) {}

  /** Those of the config, the default first, and then any other that has a folder of sessions. */
  agentIds(): string[] {
    const agentsDir = join(this.home.dir, 'agents');
    const onDisk = namesIn(agentsDir).filter(
      (id) => id === normaliseAgentId(id) && existsSync(join(agentsDir, id, 'sessions')),
    );
    return [...new Set([...configuredAgentIds(this.home.config), ...onDisk.sort()])];
  }

  /** As cached: `refresh` it before trusting its rows. */
  of(agentId: string): SessionStore {
    const { dir, presence } = this.home;
    const path = this.pathOf(agentId);
    let store = this.byPath.get(path);
    if (!store) {
      const name = shortHash(relative(dir, path));
      store = new SessionStore({
        agentId,
        path,
        journalPath: ownPath(dir, 'journal', `${name}.jsonl`),
        onChange: this.onChange,
        whyAway: () => this.whyAway(path),
        onPresent: () => presence.saw(path),
      });
      this.byPath.set(path, store);
    }
    return store;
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
    return [...new Set(this.agentIds().map((agentId) => this.of(agentId)))];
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
    const outside = this.unconfirmedPath(store);
    if (outside) throw new Failure('read-only', reason('store.outside', { file: outside }));
    const { unclearFile } = this.home.kind;
    if (unclearFile && !existsSync(store.path))
      throw new Failure('read-only', reason('home.sqliteUnclear', { file: unclearFile }));
    await store.refresh();
    store.assertWritable();
    return store;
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

  /** A named store that never existed is still made, where its folder exists or is the home's to make. */
  private whyAway(path: string): Reason | undefined {
    const { dir, presence, loaded } = this.home;
    const { config, env } = loaded;
    const named = textOf(config.session?.store);
    const folder = named && dirname(expandPath(named.replace(/\{agentId\}.*/s, 'any'), env));
    const lacksFolder = folder && !isInside(dir, folder) && !existsSync(folder);
    if (lacksFolder || hasDeadLink(path)) return reason('store.outOfReach', { file: path });
    return presence.isAway(path) || liesBesideTranscripts(path, named !== undefined)
      ? reason('store.away', { file: path })
      : undefined;
  }

  private pathOf(agentId: string): string {
    const { config, env } = this.home.loaded;
    const named = this.home.storeFile ?? textOf(config.session?.store);
    if (named) return expandPath(named.replaceAll('{agentId}', agentId), env);
    return join(this.home.dir, 'agents', agentId, 'sessions', 'sessions.json');
  }
}
