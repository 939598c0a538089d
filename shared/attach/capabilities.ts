import { type OperationName, operations } from '../api';
import { type Reason, reason } from '../words';

/** What a connection to OpenClaw has to work with. */
export type Means = Readonly<{
  /** The home is on this machine, and keeps its sessions in `sessions.json`. */
  files: boolean;
  /** What the gateway granted and offers; null until it has first answered. */
  gateway: Readonly<{ scopes: readonly string[]; searches: boolean }> | null;
  /** Why the socket is not open just now. */
  down: Reason | null;
}>;

/** Each includes those before it. */
export const SCOPES = ['operator.read', 'operator.write', 'operator.admin'] as const;

type Capability = Readonly<{
  /** Served from the files, where there are any. */
  files?: true;
  /** Served through the socket, given this scope. */
  scope?: (typeof SCOPES)[number];
  needsSearch?: true;
  /** Why not, where neither serves it. */
  otherwise?: Reason;
}>;

const WATCH: Capability = { files: true, scope: 'operator.read' };
const SEARCH: Capability = { ...WATCH, needsSearch: true, otherwise: reason('attach.no.search') };
const READ: Capability = { scope: 'operator.read' };
const WRITE: Capability = { scope: 'operator.write' };
const ADMIN: Capability = { scope: 'operator.admin' };
const NO_UNDO: Capability = { otherwise: reason('attach.no.undo') };

/** An operation that is not named here belongs to Tidewatch's own gateway, and is refused. */
const CAPABILITIES: Readonly<Partial<Record<OperationName, Capability>>> = {
  'sessions.list': WATCH,
  'sessions.listing': WATCH,
  'sessions.detail': WATCH,
  'sessions.route': WATCH,
  'sessions.rename': WRITE,
  'sessions.pin': WRITE,
  'sessions.reset': ADMIN,
  'sessions.delete': ADMIN,
  'sessions.dock': { otherwise: reason('attach.no.dock') },
  'chat.compact': ADMIN,
  'chat.send': { otherwise: reason('attach.no.chat') },
  'chat.post': { otherwise: reason('attach.no.chat') },
  'chat.backlog': { files: true },
  'sessions.reach': WATCH,
  'sessions.undo': { otherwise: reason('attach.no.restore') },
  'sessions.reroute': { otherwise: reason('attach.no.reroute') },
  'transcript.page': WATCH,
  'archive.list': { files: true, otherwise: reason('attach.no.archive') },
  'archive.restore': { otherwise: reason('attach.no.restore') },
  'archive.targets': { otherwise: reason('attach.no.restore') },
  'archive.previewRecovery': { otherwise: reason('attach.no.files') },
  'archive.recover': { otherwise: reason('attach.no.files') },
  'archive.setStoreAside': { otherwise: reason('attach.no.files') },
  'search.run': SEARCH,
  'search.start': SEARCH,
  'search.cancel': SEARCH,
  'cleanup.preview': READ,
  'cleanup.due': READ,
  'cleanup.history': READ,
  'cleanup.apply': ADMIN,
  'cleanup.tick': { otherwise: reason('attach.no.ticks') },
  'cleanup.undo': NO_UNDO,
  'cleanup.finish': NO_UNDO,
  'cleanup.stop': NO_UNDO,
  'cleanup.emptyTrash': NO_UNDO,
  'rules.read': WATCH,
  'rules.preview': WATCH,
  'rules.diff': READ,
  'rules.save': ADMIN,
  'health.audit': WATCH,
  'health.previewRepair': { otherwise: reason('attach.no.files') },
  'health.repair': { otherwise: reason('attach.no.files') },
  'home.confirmStore': { otherwise: reason('attach.no.files') },
};

/** `state`: the connection itself answers, whether or not it is open. */
export type Way = 'state' | 'files' | 'socket';

/** How an operation is served on this connection, or why it is not. */
export function wayOf(name: OperationName, { files, gateway, down }: Means): Way | Reason {
  if (name === 'home.state' || name === 'home.refresh') return 'state';
  const { scope, needsSearch, otherwise = reason('attach.no.ownGateway'), ...capability } = CAPABILITIES[name] ?? {};
  if (capability.files && files) return 'files';
  if (!scope) return otherwise;
  if (!gateway) return down ?? otherwise;
  if (needsSearch && !gateway.searches) return otherwise;
  // What was last seen may still be read while the socket is down.
  if (down && operations[name].access === 'write') return down;
  const granted = SCOPES.slice(SCOPES.indexOf(scope)).some((each) => gateway.scopes.includes(each));
  return granted ? 'socket' : reason('attach.missingScope', { scope });
}

export function refusalsOf(means: Means): Record<string, Reason> {
  return Object.fromEntries(
    (Object.keys(operations) as OperationName[]).flatMap((name) => {
      const way = wayOf(name, means);
      return typeof way === 'string' ? [] : [[name, way]];
    }),
  );
}
