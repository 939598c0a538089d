import { readFileSync, type Stats, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { configuredChannels } from '../../shared/access/writers';
import type { AuditFacts, FileFacts, PathRole, StoreFacts } from '../../shared/audit/facts';
import { configuredAgentIds } from '../../shared/config/agents';
import type { Peer } from '../../shared/routing/peers';
import type { LockFacts } from '../../shared/sessions/locks';
import { sessionHandle } from '../../shared/sessions/row';
import { SECOND_MS } from '../../shared/time/units';
import { strandedOn } from '../archive/recover';
import { configBackupsDir } from '../home/config-edit';
import type { Home } from '../home/home';
import { agentIdsIn } from '../home/store-place';
import { buildSystemPrompt } from '../models/system-prompt';
import type { SessionRecords } from '../records/records';
import { readTranscriptFolder } from '../sources/json/transcript-folder';
import { listFolder, namesIn, realPath } from '../store/files';
import type { SessionStore } from '../store/session-store';
import { transcriptLock } from '../store/transcript-lock';

/** A save writes its backup a moment before or after it stamps the new file. */
const SAVE_TAKES_MS = 5 * SECOND_MS;

/** What cannot be looked at is reported by whatever reads it: the config, or its store. */
function orNothing<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

async function namesBeside(dir: string): Promise<string[]> {
  return (await listFolder(dir).catch(() => [])).map(({ name }) => name);
}

function statsOf(path: string): Stats | undefined {
  return orNothing(() => statSync(path));
}

function configFiles({ dir, loaded }: Home): string[] {
  return [...loaded.sources.keys()].filter((path) => path !== join(dir, '.env'));
}

function oncePerFile(paths: readonly string[]): string[] {
  const files = paths.map(realPath);
  return paths.filter((path, index) => files.indexOf(realPath(path)) === index);
}

export function pathFacts(home: Home, stores: readonly Pick<SessionStore, 'path'>[]): FileFacts['paths'] {
  if (process.platform === 'win32') return [];
  const paths: Record<PathRole, string[]> = {
    state_dir: [home.dir],
    config: [home.loaded.path],
    config_include: configFiles(home).filter((path) => path !== home.loaded.path),
    env_file: [join(home.dir, '.env')],
    sessions_store: stores.map(({ path }) => path),
    credentials_dir: [join(home.dir, 'credentials')],
    auth_profiles: agentIdsIn(home).map((id) => join(home.dir, 'agents', id, 'agent', 'auth-profiles.json')),
  };
  return (Object.keys(paths) as PathRole[]).flatMap((role) =>
    oncePerFile(paths[role]).flatMap((path) => {
      const stats = statsOf(path);
      return stats ? [{ role, path, mode: stats.mode & 0o777 }] : [];
    }),
  );
}

/** While the store itself has a problem, that is the finding. */
async function strandedBeside(records: SessionRecords, store: SessionStore): Promise<StoreFacts['stranded']> {
  const wasDamaged = (await namesBeside(store.dir)).some((name) => name.startsWith(`${basename(store.path)}.damaged.`));
  const stranded = wasDamaged && !store.problem ? await strandedOn(await readTranscriptFolder(records, store)) : [];
  return {
    files: stranded.map(({ earlier, owner }) => [earlier.file, owner?.key].filter(Boolean).join(' ← ')),
    recoverable: stranded.some(({ owner }) => owner && !owner.hasRow),
  };
}

export async function storeFacts(records: SessionRecords, stores: readonly SessionStore[]): Promise<StoreFacts[]> {
  const facts: StoreFacts[] = [];
  for (const store of stores) {
    const { agentId, path, problem, junkKeys } = store;
    facts.push({
      agentId,
      path,
      problem,
      junkKeys,
      bytes: statsOf(path)?.size ?? 0,
      stranded: await strandedBeside(records, store),
    });
  }
  return facts;
}

export async function lockFacts(stores: readonly SessionStore[]): Promise<Pick<FileFacts, 'staleLocks' | 'heldLocks'>> {
  const locks: (LockFacts & Readonly<{ isHeld: boolean }>)[] = [];
  for (const dir of new Set(stores.map(({ dir }) => dir))) {
    const names = (await namesBeside(dir)).filter((name) => name.endsWith('.lock'));
    locks.push(...names.flatMap((name) => transcriptLock(join(dir, name.slice(0, -'.lock'.length))) ?? []));
  }
  const held = locks.filter(({ isHeld }) => isHeld);
  const handles = new Map<string, string>();
  for (const store of held.length > 0 ? stores : []) {
    for (const session of store.sessions())
      handles.set(`${store.transcriptPath(session.row)}.lock`, sessionHandle(session));
  }
  return {
    staleLocks: locks.filter(({ isHeld }) => !isHeld),
    heldLocks: held.map((lock) => ({ ...lock, handle: handles.get(lock.path) })),
  };
}

/** Nothing where the turns are OpenClaw's, which reads these files in its own way, or the workspaces are unknown. */
export async function workspaceFacts({ config, dir, owner, loaded }: Home): Promise<FileFacts['workspaces']> {
  if (owner.kind !== 'none' || loaded.problem) return [];
  return Promise.all(
    configuredAgentIds(config).map(async (agentId) => ({
      agentId,
      leftOut: (await buildSystemPrompt({ config, agentId, homeDir: dir })).leftOut,
    })),
  );
}

export function configChange(home: Home): AuditFacts['configChange'] {
  const atMs = Math.max(0, ...configFiles(home).map((path) => statsOf(path)?.mtimeMs ?? 0));
  if (atMs === 0) return null;
  const dir = configBackupsDir(home);
  const ours = namesIn(dir).some((name) => Math.abs((statsOf(join(dir, name))?.mtimeMs ?? 0) - atMs) < SAVE_TAKES_MS);
  return { atMs, ours };
}

/** OpenClaw keeps them in `credentials/<channel>[-<account>]-allowFrom.json`. */
export function pairedSenders(home: Home): Peer[] {
  const dir = join(home.dir, 'credentials');
  const names = (orNothing(() => namesIn(dir)) ?? []).filter((name) => name.endsWith('-allowFrom.json'));
  return configuredChannels(home.config).flatMap((channel) =>
    names
      .filter((name) => name.startsWith(`${channel}-`))
      .flatMap((name) => {
        const accountId = name.slice(channel.length + 1, -'-allowFrom.json'.length) || 'default';
        const ids: unknown = orNothing(() => JSON.parse(readFileSync(join(dir, name), 'utf8')).allowFrom);
        return Array.isArray(ids) ? ids.map((id) => ({ channel, accountId, peerId: String(id) })) : [];
      }),
  );
}
