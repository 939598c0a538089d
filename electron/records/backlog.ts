import type { SessionBacklog } from '../../shared/api/chat';
import {
  type Arrival,
  type BacklogCounts,
  describeArrival,
  type Outgoing,
  sessionOf,
  undelivered,
} from '../../shared/chat/backlog';
import { type SessionName, sessionHandle } from '../../shared/sessions/row';
import type { Home } from '../home/home';
import { ownPath } from '../home/own-file';
import { realPath } from '../store/files';
import { OwnQueue, timeOfId } from './own-queue';

const SHOWN_CHARS = 500;

const areTexts = (...values: unknown[]): boolean => values.every((value) => typeof value === 'string');

function isWholeArrival(arrival: Arrival): boolean {
  if ('message' in arrival) return areTexts(arrival.message?.channel, arrival.message?.peerId, arrival.message?.text);
  const turn = 'system' in arrival ? arrival.system : arrival.operator;
  return areTexts(turn?.session?.agentId, turn?.session?.key, turn?.text);
}

function isWholeReply({ session, route, text }: Outgoing): boolean {
  return areTexts(session?.agentId, session?.key, route?.channel, text);
}

/** The messages that wait for their turn and the replies that have not arrived. Any process may look; the gateway acts. */
export class Backlog {
  readonly inbox: OwnQueue<Arrival>;
  readonly outbox: OwnQueue<Outgoing>;
  private counts?: Map<string, BacklogCounts>;

  constructor(
    private readonly home: Home,
    private readonly onChange: (session: SessionName) => void,
  ) {
    this.inbox = new OwnQueue(ownPath(home.dir, 'inbox'), isWholeArrival);
    this.outbox = new OwnQueue(ownPath(home.dir, 'outbox'), isWholeReply);
    this.inbox.changed.listen((arrival) => this.announce(sessionOf(home.soundConfig, arrival)));
    this.outbox.changed.listen(({ session }) => this.announce(session));
    // The rules say which session a message waits for, and serving says what becomes of a reply.
    home.stateChanged.listen(() => {
      this.counts = undefined;
      for (const { session } of this.outbox.items.values()) this.announce(session);
    });
  }

  /** What was seen in a home that has gone is not taken to be done with. */
  refresh(): void {
    if (this.home.absence) return;
    for (const queue of [this.inbox, this.outbox]) queue.refresh();
  }

  /** The ids of what the operator wrote in this very folder. In a copy of it, those are another folder's to answer. */
  ownWaiting(): string[] {
    const isOwn = (arrival: Arrival): boolean =>
      'operator' in arrival && arrival.operator.home === realPath(this.home.dir);
    return this.inbox.list().flatMap(([id, arrival]) => (isOwn(arrival) ? id : []));
  }

  of(session: SessionName): SessionBacklog {
    const { soundConfig, serving } = this.home;
    const isHere = (other: SessionName): boolean => sessionHandle(other) === sessionHandle(session);
    return {
      waiting: this.inbox.list().flatMap(([id, arrival]) => {
        if (!isHere(sessionOf(soundConfig, arrival))) return [];
        const { from, text } = describeArrival(arrival);
        return { id, atMs: timeOfId(id), from, text: text.slice(0, SHOWN_CHARS) };
      }),
      undelivered: this.outbox.list().flatMap(([id, reply]) => {
        const trouble = isHere(reply.session) && undelivered(reply, serving !== null);
        const { entryId, route, text } = reply;
        return trouble ? { id, atMs: timeOfId(id), entryId, route, text: text.slice(0, SHOWN_CHARS), ...trouble } : [];
      }),
    };
  }

  countsOf(session: SessionName): BacklogCounts | undefined {
    this.counts ??= this.count();
    return this.counts.size > 0 ? this.counts.get(sessionHandle(session)) : undefined;
  }

  private count(): Map<string, BacklogCounts> {
    const { soundConfig, serving } = this.home;
    const counts = new Map<string, BacklogCounts>();
    const add = (session: SessionName, what: keyof BacklogCounts): void => {
      const before = counts.get(sessionHandle(session));
      counts.set(sessionHandle(session), { ...before, [what]: (before?.[what] ?? 0) + 1 });
    };
    for (const arrival of this.inbox.items.values()) add(sessionOf(soundConfig, arrival), 'waiting');
    for (const reply of this.outbox.items.values()) {
      const state = undelivered(reply, serving !== null)?.state;
      if (state) add(reply.session, state === 'retrying' ? state : 'undelivered');
    }
    return counts;
  }

  private announce(session: SessionName): void {
    this.counts = undefined;
    this.onChange(session);
    this.home.emit('chat.backlogChanged', { handle: sessionHandle(session) });
  }
}
