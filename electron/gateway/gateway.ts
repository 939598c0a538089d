import type { InboundMessage, TurnOutcome } from '../../shared/api/chat';
import type { SessionRef } from '../../shared/api/sessions';
import { parseCommand } from '../../shared/chat/commands';
import { maySend } from '../../shared/chat/send-policy';
import { attempt, Failure, type FailureData } from '../../shared/failure';
import { type ReplyRoute, replyRouteTo } from '../../shared/routing/reply-route';
import { routeMessage } from '../../shared/routing/route';
import { reason } from '../../shared/words';
import type { Runtime } from '../backend/runtime';
import type { Home } from '../home/home';
import { bookkeeping } from '../home/session-facts';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';
import { ActivityFeed } from './activity';
import type { Conversation } from './conversation';
import { Lanes, type SessionName } from './lanes';
import { NoticeBoard } from './notice-board';
import { OwedReplies } from './owed-replies';
import { type PersonTurn, personTurn } from './person-turn';
import { Received } from './received';
import { type SystemOutcome, type SystemTurn, systemTurn } from './system-turn';

export const STOP_GRACE_MS = 3000;

/** What a gateway has only while it serves. */
export type Outlets = Readonly<{
  canDeliver(channel: string): boolean;
  deliver(route: ReplyRoute, text: string): Promise<void>;
  /** Gives back the way to end it. */
  showTyping(route: ReplyRoute): () => void;
  afterWrite(store: SessionStore, activeKey: string): void;
}>;

export type NoticeRequest = Readonly<{ sessionKey: string; kind: string; text: string; contextKey?: string }>;

/** Runs turns: receive, route, roll over, record, answer, deliver. The window's chat uses it even when not serving. */
export class Gateway {
  readonly lanes: Lanes;
  readonly activity: ActivityFeed;
  readonly notices = new NoticeBoard();
  readonly received: Received;
  readonly owed: OwedReplies;
  outlets?: Outlets;

  constructor(readonly home: Home) {
    this.lanes = new Lanes(home);
    this.activity = new ActivityFeed(home);
    this.received = new Received(home.dir, home.report);
    this.owed = new OwedReplies(home, this.activity);
    home.conversationEnded.listen((session) => this.notices.clear(session));
  }

  readonly canDeliver = (channel: string): boolean => this.outlets?.canDeliver(channel) ?? false;

  /** Where a message from outside goes. Throws if it goes nowhere, or is a command from someone who may give none. */
  route(message: InboundMessage, mayCommand: boolean): Omit<PersonTurn, 'replyReturned'> {
    this.home.refreshConfig();
    const config = this.home.requireConfig();
    const { agentId, sessionKey: key, agentReason, keyReason, dropped } = routeMessage(config, message);
    const command = parseCommand(config, agentId, message.text);
    const refusal = dropped ? keyReason : command && !mayCommand && reason('turn.commandRefused');
    if (refusal) {
      this.activity.add('refused', refusal, undefined, replyRouteTo(message));
      throw new Failure('refused', refusal);
    }
    const bound = agentReason.code !== 'route.agent.default';
    const why = bound ? reason('turn.routed', { agent: agentReason, key: keyReason }) : keyReason;
    return { session: { agentId, key }, text: message.text, command, message, why };
  }

  runPersonTurn(turn: PersonTurn): Promise<TurnOutcome> {
    return this.lanes.run(turn.session, (signal) => personTurn(this, turn, signal));
  }

  runSystemTurn(turn: SystemTurn): Promise<SystemOutcome> {
    return this.lanes.run(turn.session, (signal) => systemTurn(this, turn, signal));
  }

  /** A message from a caller who is trusted, and who is handed the reply. */
  receive(message: InboundMessage): Promise<TurnOutcome> {
    return this.runPersonTurn({ ...this.route(message, true), replyReturned: true });
  }

  /** The operator's own message, from the window. */
  async chat(ref: SessionRef, text: string): Promise<TurnOutcome> {
    const { agentId, key } = await this.home.locate(ref);
    const command = parseCommand(this.home.requireConfig(), agentId, text);
    return this.runPersonTurn({
      session: { agentId, key },
      text,
      command,
      why: reason('turn.fromWindow'),
      replyReturned: true,
    });
  }

  queueNotice({
    sessionKey,
    kind,
    text,
    contextKey,
  }: NoticeRequest): Promise<{ sessionKey: string; sessionId: string | null }> {
    const { home } = this;
    return home.write(async (tx) => {
      const { agentId, key, store } = await home.locate({ key: sessionKey });
      const row = (await home.writable(tx, store)).rows.get(key);
      if (row) await store.touch(tx, key, bookkeeping(home, store, row));
      this.notices.add({ agentId, key }, { text, contextKey, atMs: home.clock.nowMs(), sessionId: row?.sessionId });
      this.activity.add('system', reason('turn.noticeQueued', { kind }), { agentId, key, row: row ?? {} });
      return { sessionKey: key, sessionId: row?.sessionId ?? null };
    });
  }

  storeOf(tx: Transaction, { agentId }: SessionName): Promise<SessionStore> {
    return this.home.writable(tx, this.home.stores.of(agentId));
  }

  /** A failure is shown and given back, never thrown: the turn itself is done. `optional` skips a channel that is off. */
  async deliver(
    from: Conversation,
    route: ReplyRoute,
    text: string,
    optional: boolean,
  ): Promise<FailureData | 'withheld' | undefined> {
    if (!maySend(this.home.soundConfig, from, route.channel)) {
      this.activity.add('refused', reason('turn.withheld'), from, route);
      return 'withheld';
    }
    if (optional && !this.canDeliver(route.channel)) return undefined;
    const result = await attempt(() => {
      if (!this.outlets) throw new Failure('delivery-failed', reason('turn.notServing'));
      return this.outlets.deliver(route, text);
    });
    if (result.ok) return undefined;
    this.activity.add('delivery-failed', result.error.reason, from, route);
    return result.error;
  }

  /** Shows the chat that a reply is on its way, for as long as `work` takes. */
  whileTyping<Value>(from: Conversation, route: ReplyRoute, work: () => Promise<Value>): Promise<Value> {
    const end = maySend(this.home.soundConfig, from, route.channel) ? this.outlets?.showTyping(route) : undefined;
    return work().finally(end);
  }

  afterWrite({ store, key }: Conversation): void {
    this.outlets?.afterWrite(store, key);
  }
}

const gateways = new WeakMap<Runtime, Gateway>();

/** The home's one gateway, made when it is first needed. */
export function gatewayOf(runtime: Runtime): Gateway {
  const known = gateways.get(runtime);
  if (known) return known;
  const gateway = new Gateway(runtime.home);
  gateways.set(runtime, gateway);
  runtime.isConnected = gateway.canDeliver;
  runtime.onClose(() => gateway.lanes.drain(STOP_GRACE_MS));
  return gateway;
}
