import type { SessionRow } from '../sessions/row';
import type { Reason } from '../words';

/** `replaced`: by a restore. `rerun`: by the next run of a cron job. `interrupted`: its last run was cut short. */
export type EndCause =
  'manual' | 'daily' | 'idle' | 'interrupted' | 'rerun' | 'deleted' | 'cleanup' | 'replaced' | 'rewound';

/** Why a conversation ended, and whose it was: the two things that an archive's name does not say. */
export type Ending = Readonly<{
  atMs: number;
  agentId: string;
  key: string;
  sessionId: string;
  cause: EndCause;
  /** The config path that decided, for `daily` and `idle`. */
  rule?: string;
  reason?: Reason;
  /** The archive's name beside the store; absent if the conversation had no transcript. */
  file?: string;
  /** The row as it stood, less what the next turn rebuilds. */
  row: SessionRow;
}>;

export type EndReason = Pick<Ending, 'cause' | 'rule' | 'reason'>;

export function rowWorthKeeping(row: SessionRow): SessionRow {
  const { systemPromptReport, skillsSnapshot, contextBudgetStatus, ...kept } = row;
  return kept;
}
