import { mainKey } from '../routing/keys';
import { lockHolder, outlastsAnyTurn } from '../sessions/locks';
import { sessionHandle } from '../sessions/row';
import { groupBy } from '../values';
import type { Text } from '../words';
import { type Reason, reason } from '../words';
import type { AuditFacts, FileFacts, PathRole, StoreFacts } from './facts';
import type { Finding, Severity } from './finding';

const MEGABYTE = 1024 * 1024;
const OVERSIZED_BYTES = { store: 50 * MEGABYTE, transcript: 100 * MEGABYTE };

type Exposure = readonly [check: string, bits: number, severity: Severity];

const CONFIG_EXPOSURES: readonly Exposure[] = [
  ['writable', 0o022, 'critical'],
  ['world_readable', 0o004, 'critical'],
  ['group_readable', 0o040, 'warn'],
];
const SECRET_EXPOSURES: readonly Exposure[] = [
  ['writable', 0o022, 'critical'],
  ['readable', 0o044, 'warn'],
];

/** The first that fits is reported. */
const EXPOSURES: Record<PathRole, readonly Exposure[]> = {
  state_dir: [
    ['world_writable', 0o002, 'critical'],
    ['group_writable', 0o020, 'warn'],
    ['readable', 0o044, 'warn'],
  ],
  config: CONFIG_EXPOSURES,
  config_include: CONFIG_EXPOSURES,
  env_file: SECRET_EXPOSURES,
  sessions_store: [['readable', 0o066, 'warn']],
  credentials_dir: SECRET_EXPOSURES,
  auth_profiles: SECRET_EXPOSURES,
};

export function octal(mode: number): string {
  return (mode & 0o777).toString(8).padStart(3, '0');
}

function forShell(path: string): string {
  return /^[\w@%+=:,./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

function permissions({ paths }: FileFacts): Finding[] {
  const exposed = paths.flatMap(({ role, path, mode }) => {
    const found = EXPOSURES[role].find(([, bits]) => mode & bits);
    if (!found) return [];
    const [check, , severity] = found;
    return [
      {
        checkId: `fs.${role}.perms_${check}`,
        role,
        severity,
        path,
        mode,
        wanted: role.endsWith('_dir') ? 0o700 : 0o600,
      },
    ];
  });
  return [...groupBy(exposed, ({ checkId }) => checkId).values()].flatMap((group) =>
    group.slice(0, 1).map(({ checkId, role, severity, wanted }): Finding => {
      const what = reason(`audit.path.${role}`);
      const named = group.map(({ path }) => forShell(path)).join(' ');
      return {
        checkId,
        severity,
        title: reason(checkId.endsWith('writable') ? 'audit.perms.writable' : 'audit.perms.readable', { what }),
        detail: reason(`audit.path.${role}.holds`),
        evidence: group.map((each) => reason('audit.perms.mode', { path: each.path, mode: octal(each.mode) })),
        remediation: reason('audit.perms.fix', { command: `chmod ${octal(wanted)} ${named}` }),
        fix: {
          kind: 'permissions',
          paths: group.map((each) => ({ path: each.path, mode: each.mode, wanted: each.wanted })),
        },
      };
    }),
  );
}

function sizeOf({ path, bytes }: Readonly<{ path: string; bytes: number }>): Reason {
  return reason('audit.size', { path, megabytes: Math.round(bytes / MEGABYTE) });
}

type FileCheck =
  | 'sessions_store.unreadable'
  | 'sessions_store.missing'
  | 'sessions_store.bad_rows'
  | 'sessions_store.conversations_waiting'
  | 'sessions_store.oversized'
  | 'database.unreadable'
  | 'transcript.damaged'
  | 'transcript.oversized'
  | 'workspace.unreadable'
  | 'lock.stale'
  | 'lock.held';

function fileFinding(check: FileCheck, severity: Severity, evidence: readonly Text[], fix: Finding['fix']): Finding[] {
  if (evidence.length === 0) return [];
  return [
    {
      checkId: `fs.${check}`,
      severity,
      title: reason(`audit.${check}`, { files: evidence.length }),
      detail: reason(`audit.${check}.detail`),
      evidence,
      remediation: reason(`audit.${check}.fix`),
      fix,
    },
  ];
}

function storeFindings({ agentId, path, problem, junkKeys, stranded }: StoreFacts): Finding[] {
  const recover = { kind: 'recover', agentId } as const;
  const check = problem?.code === 'store.away' ? 'sessions_store.missing' : 'sessions_store.unreadable';
  const junk = junkKeys.map((key) => reason('audit.badRow', { path, key }));
  return [
    ...fileFinding(
      check,
      'critical',
      problem ? [problem] : [],
      problem?.code === 'store.outOfReach' ? { kind: 'archive' } : recover,
    ),
    ...fileFinding('sessions_store.bad_rows', 'warn', junk, recover),
    ...fileFinding(
      'sessions_store.conversations_waiting',
      'warn',
      stranded.files,
      stranded.recoverable ? recover : { kind: 'archive' },
    ),
  ].map((finding) => ({ ...finding, subject: agentId }));
}

function stuckLocks({ files, config }: AuditFacts): Finding[] {
  const stuck = files.heldLocks.filter((lock) => outlastsAnyTurn(lock, config));
  const evidence = stuck.map((lock) => reason('audit.lock.holder', { path: lock.path, holder: lockHolder(lock) }));
  const handle = stuck.find((lock) => lock.handle)?.handle;
  return fileFinding('lock.held', 'warn', evidence, handle ? { kind: 'session', handle } : { kind: 'archive' });
}

/** The fix opens the context of the agent's latest session, which lists the files that its prompt did have. */
function workspaceFindings({ files, config, sessions }: AuditFacts): Finding[] {
  return files.workspaces.flatMap(({ agentId, leftOut }) => {
    const session = sessions.find((each) => each.agentId === agentId) ?? { agentId, key: mainKey(config, agentId) };
    const fix = { kind: 'session', handle: sessionHandle(session), tab: 'context' } as const;
    return fileFinding('workspace.unreadable', 'warn', leftOut, fix).map((each) => ({ ...each, subject: agentId }));
  });
}

export function fileFindings(facts: AuditFacts): Finding[] {
  const { files } = facts;
  const { stores, transcripts, staleLocks } = files;
  const bloated = stores.filter(({ bytes }) => bytes > OVERSIZED_BYTES.store).map(sizeOf);
  const damaged = transcripts.filter(({ damagedLines, problem }) => damagedLines > 0 || problem);
  const damage = damaged.map(
    ({ path, damagedLines: lines, problem }) => problem ?? reason('audit.damage', { path, lines }),
  );
  const huge = transcripts.filter(({ bytes }) => bytes > OVERSIZED_BYTES.transcript);
  const locks = staleLocks.map(({ path, pid }) =>
    pid === null ? reason('audit.lock.junk', { path }) : reason('audit.lock.dead', { path, pid }),
  );
  const firstOf = ([first]: FileFacts['transcripts']): Finding['fix'] => ({
    kind: 'session',
    handle: first?.handle ?? '',
  });
  return [
    ...permissions(files),
    ...stores.flatMap(storeFindings),
    ...fileFinding('database.unreadable', 'critical', files.databases ?? [], { kind: 'archive' }),
    ...fileFinding('sessions_store.oversized', 'warn', bloated, { kind: 'cleanup', fixDmScope: false }),
    ...fileFinding('transcript.damaged', 'warn', damage, firstOf(damaged)),
    ...fileFinding('transcript.oversized', 'warn', huge.map(sizeOf), firstOf(huge)),
    ...fileFinding('lock.stale', 'warn', locks, { kind: 'locks', paths: staleLocks.map(({ path }) => path) }),
    ...stuckLocks(facts),
    ...workspaceFindings(facts),
  ];
}
