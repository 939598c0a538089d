import type { ConfigEdit } from '../config/edit/edits';
import type { ReplyRoute } from '../routing/reply-route';
import type { Reason, Text } from '../words';

export const SEVERITIES = ['critical', 'warn', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A change that Health makes itself, once the operator has seen its preview. */
export type Repair =
  | Readonly<{ kind: 'config'; edits: readonly ConfigEdit[] }>
  | Readonly<{ kind: 'permissions'; paths: readonly Readonly<{ path: string; mode: number; wanted: number }>[] }>
  | Readonly<{ kind: 'locks'; paths: readonly string[] }>
  | Readonly<{ kind: 'routes'; routes: readonly RouteRepair[] }>
  /** Resets a main session, and clears its route. */
  | Readonly<{ kind: 'retire'; agentId: string; key: string; sessionId: string | null }>;

/** With no `to`, the session has no outside route until someone next writes to it. */
export type RouteRepair = Readonly<{
  agentId: string;
  key: string;
  name: Text;
  from: ReplyRoute;
  to: ReplyRoute | null;
}>;

/** A repair, or the screen that previews what is to be done. */
export type Fix =
  | Repair
  | Readonly<{ kind: 'rules'; edits: readonly ConfigEdit[] }>
  | Readonly<{ kind: 'session'; handle: string; tab?: 'conversation' | 'context'; action?: 'reset' }>
  | Readonly<{ kind: 'cleanup'; fixDmScope: boolean /** The items to tick. */; only?: readonly string[] }>
  | Readonly<{ kind: 'recover'; agentId: string }>
  | Readonly<{ kind: 'gateway'; section: 'channels' | 'cron' | 'heartbeat' | 'hooks' }>
  | Readonly<{ kind: 'archive' }>
  | Readonly<{ kind: 'config-file' }>;

export type Finding = Readonly<{
  /** OpenClaw's, where it has the check. */
  checkId: string;
  /** What tells apart the findings of one check. */
  subject?: string;
  severity: Severity;
  title: Reason;
  detail: Reason;
  evidence: readonly Text[];
  remediation: Reason;
  fix: Fix;
}>;

export function findingId({ checkId, subject }: Finding): string {
  return subject === undefined ? checkId : `${checkId} ${subject}`;
}

export function isRepair(fix: Fix): fix is Repair {
  return ['config', 'permissions', 'locks', 'routes', 'retire'].includes(fix.kind);
}
