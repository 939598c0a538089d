import type { SessionWithSenders } from '../routing/peers';
import type { SessionState } from '../turn/scene';

/** What a preview needs to know of a session. */
export type DraftSession = SessionWithSenders & SessionState;
