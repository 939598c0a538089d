import type { Outages } from '../../shared/alerts/trouble';
import type { Emit } from '../../shared/api';
import type { OpenClawServices } from '../../shared/api/home';
import { HeldPlans } from '../maintenance/held-plans';
import type { SessionSource } from '../sources/source';
import type { OwnHome } from './own-home';
import { SessionFeed } from './session-feed';

/** What the handlers of reads work with. */
export type Reading<Source extends SessionSource = SessionSource> = Readonly<{
  source: Source;
  feed: SessionFeed;
  plans: HeldPlans;
  emit: Emit;
  /** Fires when the home is closed. */
  closed: AbortSignal;
  /** Absent where OpenClaw is the writer. */
  own?: OwnHome;
  /** Both ask an attached OpenClaw. */
  askOutages?(): Promise<Outages>;
  askServices?(): Promise<OpenClawServices>;
}>;

export function readingOf<Source extends SessionSource>(
  source: Source,
  emit: Emit,
  closed: AbortSignal,
): Reading<Source> {
  return { source, emit, closed, feed: new SessionFeed(source, emit, closed), plans: new HeldPlans() };
}
