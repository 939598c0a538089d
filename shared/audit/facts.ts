import type { Outages } from '../alerts/trouble';
import type { Config } from '../config/schema';
import type { Dock } from '../routing/dock';
import type { Peer, SessionWithSenders } from '../routing/peers';
import type { LockFacts } from '../sessions/locks';
import type { SessionView } from '../sessions/view';
import type { Zone } from '../time/zone';
import { type Scene, sceneOf } from '../turn/scene';
import type { Reason } from '../words';

export type AuditSession = SessionWithSenders &
  Readonly<{
    view: SessionView;
    times: SessionView['times'];
    docks?: readonly Dock[];
    /** When a person last wrote to it from outside the window, where its transcript tells. */
    lastDirectAtMs?: number;
  }>;

export type PathRole =
  'state_dir' | 'config' | 'config_include' | 'env_file' | 'sessions_store' | 'credentials_dir' | 'auth_profiles';

export type StoreFacts = Readonly<{
  agentId: string;
  path: string;
  bytes: number;
  problem: Reason | null;
  /** Keys whose value is not a row. */
  junkKeys: readonly string[];
  /** The transcripts that lost their rows to an earlier damage, and whether any of those rows can be had. */
  stranded: Readonly<{ files: readonly string[]; recoverable: boolean }>;
}>;

/** Known where the gateway is ours, or an OpenClaw that answers. */
export type GatewayFacts = Outages & Readonly<{ isOurs: boolean }>;

export type FileFacts = Readonly<{
  /** Empty on Windows, where modes say nothing. */
  paths: readonly Readonly<{ role: PathRole; path: string; mode: number }>[];
  stores: readonly StoreFacts[];
  /** Why OpenClaw's databases, or parts of them, could not be read. */
  databases?: readonly Reason[];
  transcripts: readonly Readonly<{
    path: string;
    handle: string;
    bytes: number;
    damagedLines: number;
    problem?: Reason;
  }>[];
  staleLocks: readonly LockFacts[];
  /** With the session whose transcript it is, if any. */
  heldLocks: readonly (LockFacts & Readonly<{ handle?: string }>)[];
  /** The files that each agent's system prompt goes without. */
  workspaces: readonly Readonly<{ agentId: string; leftOut: readonly Reason[] }>[];
}>;

/** All that the audit judges. Gathering it is the only part that touches a disk. */
export type AuditFacts = Readonly<{
  nowMs: number;
  zone: Zone;
  config: Config;
  configProblem: Reason | null;
  configWarnings: readonly Reason[];
  /** When the config last changed, and whether it was Tidewatch that changed it. */
  configChange: Readonly<{ atMs: number; ours: boolean }> | null;
  /** The senders that OpenClaw's pairing has approved. */
  paired: readonly Peer[];
  /** The names of the HTTP channels. */
  bridges: readonly string[];
  gateway?: GatewayFacts;
  sessions: readonly AuditSession[];
  files: FileFacts;
}>;

export function sceneOfFacts({ config, sessions, nowMs, zone }: AuditFacts): Scene {
  return sceneOf(config, sessions, { nowMs, zone });
}
