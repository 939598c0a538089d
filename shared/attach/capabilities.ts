import { type OperationName, operations } from '../api';
import { type Reason, reason } from '../words';
import { whyNotThroughOpenClaw } from './refusals';

/** What OpenClaw has from 2026.8: a search, forks to restore with, and a cleanup that only shelves. */
export type Feature = 'searches' | 'forks' | 'shelves';

/** What a connection to OpenClaw has to work with. */
export type Means = Readonly<{
  /** The home is on this machine, and its stores or databases are read there. */
  files: boolean;
  /** Why not, where the home is on this machine all the same. */
  whyNoFiles?: Reason;
  /** What the gateway granted and offers; null until it has first answered. */
  gateway: Readonly<{ scopes: readonly string[] } & Record<Feature, boolean>> | null;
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
  needs?: Feature;
  /** Why not, where neither serves it. */
  otherwise?: Reason;
}>;

const WATCH: Capability = { files: true, scope: 'operator.read' };
const SEARCH: Capability = { ...WATCH, needs: 'searches', otherwise: reason('attach.no.search') };
const READ: Capability = { scope: 'operator.read' };
const WRITE: Capability = { scope: 'operator.write' };
const ADMIN: Capability = { scope: 'operator.admin' };
const RESTORE: Capability = { ...ADMIN, needs: 'forks', otherwise: reason('attach.no.restore') };

const SOURCE_READS = {
  'sessions.list': WATCH,
  'sessions.listing': WATCH,
  'sessions.detail': WATCH,
  'sessions.largest': WATCH,
  'sessions.checkRewind': WATCH,
  'sessions.route': WATCH,
  'sessions.reach': WATCH,
  'chat.backlog': { files: true },
  'chat.commands': WATCH,
  'transcript.page': WATCH,
  'archive.list': { files: true, otherwise: reason('attach.no.archive') },
  'search.run': SEARCH,
  'search.start': SEARCH,
  'search.cancel': SEARCH,
  'cleanup.preview': READ,
  'cleanup.due': READ,
  'rules.read': WATCH,
  'rules.preview': WATCH,
  'health.audit': WATCH,
  'usage.report': WATCH,
  'usage.turns': { files: true, otherwise: reason('usage.no.turns') },
  'usage.waste': WATCH,
} satisfies Partial<Record<OperationName, Capability>>;

const GATEWAY_CALLS = {
  'sessions.rename': WRITE,
  'sessions.pin': WRITE,
  'sessions.reset': ADMIN,
  'sessions.delete': ADMIN,
  'sessions.unshelve': WRITE,
  'sessions.models': READ,
  'sessions.setModel': WRITE,
  'sessions.rewind': { ...RESTORE, otherwise: reason('attach.no.rewind') },
  'sessions.undo': RESTORE,
  'archive.checkRestore': RESTORE,
  'archive.restore': RESTORE,
  'chat.send': WRITE,
  'chat.post': WRITE,
  'chat.stop': WRITE,
  'chat.running': READ,
  'chat.compact': ADMIN,
  'home.services': READ,
  'cron.pause': ADMIN,
  'cleanup.history': READ,
  'cleanup.apply': ADMIN,
  'cleanup.undo': { ...WRITE, needs: 'shelves', otherwise: reason('attach.no.undo') },
  'rules.diff': READ,
  'rules.save': ADMIN,
} satisfies Partial<Record<OperationName, Capability>>;

/** Each has one handler, over any source. */
export type SourceRead = keyof typeof SOURCE_READS;
/** Each has a second handler, which asks the gateway. */
export type GatewayCall = keyof typeof GATEWAY_CALLS;

const CAPABILITIES: Readonly<Partial<Record<OperationName, Capability>>> = { ...SOURCE_READS, ...GATEWAY_CALLS };

/** `state`: the connection itself answers, whether or not it is open. */
export type Way = 'state' | 'files' | 'socket';

/** How an operation is served on this connection, or why it is not. */
export function wayOf(name: OperationName, { files, whyNoFiles, gateway, down }: Means): Way | Reason {
  if (name === 'home.state' || name === 'home.refresh') return 'state';
  // An operation that is named nowhere belongs to Tidewatch's own gateway, and is refused for that.
  const refusal = whyNotThroughOpenClaw(name) ?? reason('attach.no.ownGateway');
  const { scope, needs, otherwise = refusal, ...capability } = CAPABILITIES[name] ?? {};
  if (capability.files && files) return 'files';
  if (!scope) return (capability.files && whyNoFiles) || otherwise;
  if (!gateway) return down ?? otherwise;
  if (needs && !gateway[needs]) return otherwise;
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
