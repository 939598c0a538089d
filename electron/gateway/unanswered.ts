import { sessionModel } from '../../shared/config/models';
import { sessionName } from '../../shared/sessions/name';
import type { Session } from '../../shared/sessions/row';
import { amountOf } from '../../shared/values';
import { reason, say } from '../../shared/words';
import { lastMessageOf } from '../home/session-facts';
import type { SessionStore } from '../store/session-store';
import type { Gateway } from './gateway';

const NAMES_SHOWN = 5;

/** After a crash, names the chats whose last word is a person's. Only rows that suggest it have their transcript read. */
export function tellOfUnanswered({ home, activity }: Gateway, servedSinceMs: number): void {
  const isUnanswered = (store: SessionStore, { agentId, row }: Session): boolean => {
    if ((row.lastInteractionAt ?? 0) < Math.max(servedSinceMs, amountOf(row.endedAt) ?? 0)) return false;
    if (!sessionModel(home.config, agentId, row)) return false;
    const last = lastMessageOf(store, row);
    return last?.role === 'user' && last.__openclaw?.senderChannel !== undefined;
  };
  const unanswered = home.stores.all().flatMap((store) => store.sessions().filter((each) => isUnanswered(store, each)));
  if (unanswered.length === 0) return;
  for (const session of unanswered) activity.add('system', reason('turn.unanswered'), session);
  const names = unanswered.slice(0, NAMES_SHOWN).map(({ key, row }) => say(sessionName(key, row)));
  if (unanswered.length > NAMES_SHOWN) names.push(`+${unanswered.length - NAMES_SHOWN}`);
  home.emit('home.trouble', reason('turn.unansweredChats', { names: names.join(', ') }));
}
