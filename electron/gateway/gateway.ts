import { accessWhileWaiting, type Sent } from '../../shared/access/waiting';
import type { InboundMessage, OwnMessage, TurnOutcome } from '../../shared/api/chat';
import { type Arrival, type SystemTurn, sessionOf } from '../../shared/chat/backlog';
import { overtakesTurn, parseCommand } from '../../shared/chat/commands';
import { Failure, type FailureData, toFailure } from '../../shared/failure';
import { type ReplyRoute, replyRouteTo } from '../../shared/routing/reply-route';
import { routeMessage } from '../../shared/routing/route';
import type { SessionName } from '../../shared/sessions/row';
import { sessionHandle } from '../../shared/sessions/row';
import type { Destination } from '../../shared/turn/destination';
import { nextTurn } from '../../shared/turn/next-turn';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { RunningTurns } from '../home/running-turns';
import { ModelServers } from '../models/servers';
import type { SessionRecords } from '../records/records';
import { bookkeeping, sceneIn } from '../records/session-facts';
import type { JsonSource } from '../sources/json/source';
import { realPath } from '../store/files';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';
import { ActivityFeed } from './activity';
import { Rerouted } from './admit';
import { ChatLanguage } from './chat-language';
import type { LiveConversation } from './conversation';
import { type Accepted, Inbox, type Persistence, type Taking } from './inbox';
import { Lanes } from './lanes';
import { LateReplies } from './late-replies';
import { NoticeBoard } from './notice-board';
import { type NewReply, Outbox } from './outbox';
import { OwedReplies } from './owed-replies';
import { type PersonTurn, personTurn } from './person-turn';
import { Received } from './received';
import { queuedSystemTurn, type SystemOutcome, systemTurn } from './system-turn';

export const STOP_GRACE_MS = 3000;

/** What a gateway has only while it serves. */
export type Outlets = Readonly<{
  canDeliver(channel: string): boolean;
  /** Gives back the way to end it. */
  showTyping(route: ReplyRoute): () => void;
  afterWrite(store: SessionStore, activeKey: string): void;
}>;

export type NoticeRequest = Readonly<{ sessionKey: string; kind: string; text: string; contextKey?: string }>;

/** Runs turns: receive, route, roll over, record, answer, deliver. The window's chat uses it even when not serving. */
export class Gateway {
  readonly home: Home;
  readonly records: SessionRecords;
  readonly lanes: Lanes;
  readonly turns: RunningTurns;
  readonly activity: ActivityFeed;
  readonly language: ChatLanguage;
  readonly notices = new NoticeBoard();
  readonly servers = new ModelServers(() => this.home.clock.nowMs());
  readonly received: Received;
  readonly inbox: Inbox;
  readonly outbox: Outbox;
  readonly owed: OwedReplies;
  readonly lateReplies: LateReplies;
  outlets?: Outlets;

  constructor(readonly source: JsonSource) {
    const { records } = source;
    const { home } = records;
    this.records = records;
    this.home = home;
    this.lanes = new Lanes(records);
    this.turns = new RunningTurns(home.emit);
    this.activity = new ActivityFeed(home);
    this.language = new ChatLanguage(home);
    this.received = new Received(home.dir, home.report);
    this.inbox = new Inbox(records, this.activity, {
      run: (arrival, taking) => this.take(arrival, taking),
      isBusy: (arrival) => this.lanes.isBusy(sessionOf(home.soundConfig, arrival)),
      overtakes: (arrival) => this.overtakes(arrival),
    });
    this.outbox = new Outbox(records, this.activity, this.inbox.keepTrying);
    this.owed = new OwedReplies(records, this.activity, this.outbox);
    this.lateReplies = new LateReplies(records, this.inbox.keepTrying);
    records.conversationEnded.listen((session) => this.notices.clear(session));
  }

  readonly canDeliver = (channel: string): boolean => this.outlets?.canDeliver(channel) ?? false;

  runSystemTurn(turn: SystemTurn): Promise<SystemOutcome> {
    return this.lanes.run(turn.session, (signal) => systemTurn(this, turn, signal));
  }

  /** A message from a caller who is trusted, and who is handed the reply. */
  receive(message: InboundMessage): Promise<TurnOutcome> {
    return this.runMessage({ message, mayCommand: true }).catch((error) => {
      const { code, reason: why } = toFailure(error);
      if (code === 'refused') this.activity.add('refused', why, undefined, replyRouteTo(message));
      throw error;
    });
  }

  /** The operator's own message, from the window. What could not be recorded as things stand is refused, not kept. */
  async post(
    { text, language, ...ref }: OwnMessage,
    persistence?: Persistence,
  ): Promise<Accepted & Readonly<{ handle: string }>> {
    const { home, records, inbox } = this;
    const { agentId, key } = await records.locate(ref);
    const session = { agentId, key };
    const check = async (tx: Transaction): Promise<void> => {
      await this.storeOf(tx, session);
      const command = parseCommand(home.config, agentId, text);
      const speaks = !command || 'prompt' in command;
      const { refusal } = nextTurn(sceneIn(records), { kind: 'operator', session, resets: command?.name === 'reset' });
      if (refusal && speaks) throw new Failure('refused', refusal);
    };
    await home.write(check, { only: key });
    inbox.resume(
      (_, arrival) => 'operator' in arrival && sessionHandle(arrival.operator.session) === sessionHandle(session),
    );
    return {
      ...(await inbox.accept({ operator: { session, text, language, home: realPath(home.dir) } }, persistence)),
      handle: sessionHandle(session),
    };
  }

  /** Where a message from outside goes. Throws if it goes nowhere, or if its sender may not send it. */
  private route(sent: Sent): PersonTurn {
    this.home.refreshConfig();
    const config = this.home.requireConfig();
    const { message } = sent;
    const access = accessWhileWaiting(config, sent);
    if (access.verdict === 'refuse') {
      const sender = message.senderName || (message.senderId ?? message.peerId);
      throw new Failure('refused', reason('access.refused', { sender, why: access.reason }));
    }
    const { agentId, sessionKey: key, agentReason, keyReason, dropped } = routeMessage(config, message);
    const command = parseCommand(config, agentId, message.text);
    const refusal = dropped ? keyReason : command && !access.mayCommand && reason('turn.commandRefused');
    if (refusal) throw new Failure('refused', refusal);
    const bound = agentReason.code !== 'route.agent.default';
    const why = bound ? reason('turn.routed', { agent: agentReason, key: keyReason }) : keyReason;
    return { session: { agentId, key }, text: message.text, command, message, why, language: this.language.current };
  }

  private inLane<Value>(
    session: SessionName,
    taking: Taking | undefined,
    turn: (signal: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    return this.lanes.run(session, (signal) => {
      if (taking?.signal.aborted) throw new Failure('locked', reason('inbox.keptForLater'));
      return turn(signal);
    });
  }

  private overtakes(arrival: Arrival): boolean {
    if ('system' in arrival) return false;
    const config = this.home.soundConfig;
    const session = sessionOf(config, arrival);
    const { text } = 'message' in arrival ? arrival.message : arrival.operator;
    return this.lanes.isBusy(session) && overtakesTurn(parseCommand(config, session.agentId, text));
  }

  /** `again` gives the turn as it is by the time that it runs. */
  private runPersonTurn(turn: PersonTurn, again = (): PersonTurn => turn): Promise<TurnOutcome> {
    const { session, command, taking } = turn;
    if (overtakesTurn(command) && this.lanes.isBusy(session))
      return personTurn(this, { ...turn, aside: true }, AbortSignal.any([]));
    return this.inLane(session, taking, (signal) => personTurn(this, { ...again(), session, taking }, signal));
  }

  private async runMessage(sent: Sent, taking?: Taking): Promise<TurnOutcome> {
    const turn = { ...this.route(sent), taking };
    try {
      // The rules may change while it waits in the lane.
      return await this.runPersonTurn(turn, () => this.route(sent));
    } catch (error) {
      if (error instanceof Rerouted) return this.runMessage(sent, taking);
      throw error;
    }
  }

  private async take(arrival: Arrival, taking: Taking): Promise<unknown> {
    if ('message' in arrival) return this.runMessage(arrival, taking);
    if ('system' in arrival)
      return this.inLane(arrival.system.session, taking, (signal) =>
        queuedSystemTurn(this, arrival.system, signal, taking),
      );
    const { session, text, language = 'en' } = arrival.operator;
    this.home.refreshConfig();
    const command = parseCommand(this.home.requireConfig(), session.agentId, text);
    return this.runPersonTurn({ session, text, command, why: reason('turn.fromWindow'), language, taking });
  }

  queueNotice({
    sessionKey,
    kind,
    text,
    contextKey,
  }: NoticeRequest): Promise<{ sessionKey: string; sessionId: string | null }> {
    const { home, records } = this;
    return home.write(async (tx) => {
      const { agentId, key, store } = await records.locate({ key: sessionKey });
      const row = (await records.stores.writable(tx, store)).rows.get(key);
      if (row) await store.touch(tx, key, bookkeeping(home, store, row));
      this.notices.add({ agentId, key }, { text, contextKey, atMs: home.clock.nowMs(), sessionId: row?.sessionId });
      this.activity.add('system', reason('turn.noticeQueued', { kind }), { agentId, key, row: row ?? {} });
      return { sessionKey: key, sessionId: row?.sessionId ?? null };
    });
  }

  storeOf(tx: Transaction, { agentId }: SessionName): Promise<SessionStore> {
    return this.records.stores.writable(tx, this.records.stores.of(agentId));
  }

  /** Hands a reply to the outbox. A failure is shown and given back, never thrown: the turn itself is done. */
  async deliver(
    from: LiveConversation,
    to: Destination,
    reply: Pick<NewReply, 'text' | 'entryId'>,
    { patient, aside }: Readonly<{ patient: boolean; aside?: boolean }>,
  ): Promise<FailureData | undefined> {
    const { agentId, key, sessionId } = from;
    const session = { agentId, key };
    if (to.route)
      return this.outbox.add(
        { session, sessionId, ...to, ...reply },
        { patient, onKept: async () => (aside ? undefined : this.owed.settle(session)) },
      );
    if (to.cause !== 'unasked')
      this.activity.add(to.cause === 'withheld' ? 'refused' : 'delivery-failed', to.why, from);
    return to.cause === 'nowhere' ? new Failure('delivery-failed', to.why).toJSON() : undefined;
  }

  /** Shows the chat that a reply is on its way, for as long as `work` takes. */
  whileTyping<Value>({ route }: Destination, work: () => Promise<Value>): Promise<Value> {
    const end = route ? this.outlets?.showTyping(route) : undefined;
    return work().finally(end);
  }

  afterWrite({ store, key }: LiveConversation): void {
    this.outlets?.afterWrite(store, key);
  }

  close(): Promise<void> {
    this.inbox.close();
    return this.lanes.drain(STOP_GRACE_MS);
  }
}
