import type { Config } from '../config/schema';
import type { Peer, SessionWithSenders } from '../routing/peers';
import type { SessionView } from '../sessions/view';
import type { Reason } from '../words';

export type AuditSession = SessionWithSenders &
  Readonly<{
    view: SessionView;
    /** When a person last wrote to it from outside the window, where its transcript tells. */
    lastDirectAtMs?: number;
  }>;

export type PathRole =
  'state_dir' | 'config' | 'config_include' | 'env_file' | 'sessions_store' | 'credentials_dir' | 'auth_profiles';

export type FileFacts = Readonly<{
  /** Empty on Windows, where modes say nothing. */
  paths: readonly Readonly<{ role: PathRole; path: string; mode: number }>[];
  stores: readonly Readonly<{ path: string; bytes: number; problem: Reason | null }>[];
  transcripts: readonly Readonly<{
    path: string;
    handle: string;
    bytes: number;
    damagedLines: number;
    problem?: Reason;
  }>[];
  staleLocks: readonly Readonly<{ path: string; pid: number | null }>[];
}>;

/** All that the audit judges. Gathering it is the only part that touches a disk. */
export type AuditFacts = Readonly<{
  nowMs: number;
  config: Config;
  configProblem: Reason | null;
  configWarnings: readonly Reason[];
  /** When the config last changed, and whether it was Tidewatch that changed it. */
  configChange: Readonly<{ atMs: number; ours: boolean }> | null;
  /** The senders that OpenClaw's pairing has approved. */
  paired: readonly Peer[];
  sessions: readonly AuditSession[];
  files: FileFacts;
}>;
