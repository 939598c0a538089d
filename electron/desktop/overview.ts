import type { Activity } from '../../shared/api/chat';
import type { HomeState } from '../../shared/api/home';
import type { SessionView } from '../../shared/sessions/view';
import { SECOND_MS } from '../../shared/time/units';
import type { Host, OpenHome } from './host';
import { log } from './log';

/** Changes are taken together, and the first look leaves the launch to the window. */
const SETTLE_MS = 2 * SECOND_MS;
/** Time alone brings a reset near. */
const TICK_MS = 30 * SECOND_MS;

/** The open home as the tray and the notifications see it, with or without a window. */
export type Overview = Readonly<{
  home: OpenHome;
  state: HomeState;
  /** Null where they are unknown. */
  sessions: readonly SessionView[] | null;
  /** Deliveries that failed since the last overview. */
  failures: readonly Activity[];
}>;

/** Calls `listener` soon after each change and as time passes, with null while no home is open. */
export function followOverview(host: Host, listener: (overview: Overview | null) => void): () => void {
  let sessions: Map<string, SessionView> | null = null;
  let failures: Activity[] = [];
  let pending = false;

  async function look(): Promise<void> {
    const { home } = host;
    if (!home) return listener(null);
    const state = await home.backend.call('home.state', {});
    const listed = state.sessionsKnown && !sessions ? await home.backend.call('sessions.list', {}) : null;
    if (host.home !== home) return;
    if (listed) sessions = new Map(listed.map((session) => [session.handle, session]));
    const known = state.sessionsKnown && sessions ? [...sessions.values()] : null;
    listener({ home, state, sessions: known, failures: failures.splice(0) });
  }

  function lookSoon(): void {
    if (pending) return;
    pending = true;
    setTimeout(() => {
      pending = false;
      look().catch((error) => log.warn('The tray could not be brought up to date:', error.message));
    }, SETTLE_MS);
  }

  host.onHome(() => {
    sessions = null;
    failures = [];
    lookSoon();
  });
  host.onEvent(({ name, payload }) => {
    if (name === 'sessions.changed') {
      for (const handle of payload.removed) sessions?.delete(handle);
      for (const session of payload.changed) sessions?.set(session.handle, session);
    } else if (name === 'chat.activity' && payload.kind === 'delivery-failed') failures.push(payload);
    else if (name === 'home.reloaded') sessions = null;
    else if (name !== 'home.changed') return;
    lookSoon();
  });
  setInterval(lookSoon, TICK_MS);
  lookSoon();
  return lookSoon;
}
