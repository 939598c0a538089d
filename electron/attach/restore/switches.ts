import type { PREVIOUS } from '../../../shared/api/archive';
import type { ForkPoint } from '../../../shared/archive/forks';
import type { Session, SessionRow } from '../../../shared/sessions/row';

/** A reset or a restore through OpenClaw, with all that is needed to take it back. */
export type GatewaySwitch = Readonly<{
  after: Session;
  /** The session's last message just after it. */
  lastId?: string;
  /** What it replaced: the conversation before the last reset, one that a fork keeps, or nothing. */
  before: typeof PREVIOUS | ForkPoint | null;
  /** Its row then, where the switch changed the model. */
  choices?: SessionRow;
}>;
