import type { PREVIOUS } from '../../../shared/api/archive';
import type { ForkPoint } from '../../../shared/archive/forks';
import type { Session, SessionRow } from '../../../shared/sessions/row';

/** `leafId` is the tip of the branch that a rewind left, and `shownId` its last message that history shows. */
export type LeftBranch = Readonly<{ leafId: string; shownId?: string }>;

/** A reset, a restore or a rewind through OpenClaw, with all that is needed to take it back. */
export type GatewaySwitch = Readonly<{
  after: Session;
  /** The session's last message just after it. */
  lastId?: string;
  /** What it replaced: the conversation before the last reset, one that a fork keeps, a branch, or nothing. */
  before: typeof PREVIOUS | ForkPoint | LeftBranch | null;
  /** Its row then, where the switch changed the model. */
  choices?: SessionRow;
}>;
