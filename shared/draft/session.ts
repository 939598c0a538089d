import type { SessionTimes } from '../lifecycle/times';
import type { SessionWithSenders } from '../routing/peers';

/** What a preview needs to know of a session. */
export type DraftSession = SessionWithSenders & Readonly<{ times: SessionTimes }>;
