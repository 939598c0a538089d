import PQueue from 'p-queue';
import type { SessionRef, StoreChoice } from '../../../shared/api/sessions';
import type { ConversationRef, EarlierRef, TranscriptPage } from '../../../shared/api/transcript';
import type { UsageGrouping } from '../../../shared/api/usage';
import type { ForkPoint } from '../../../shared/archive/forks';
import { Failure } from '../../../shared/failure';
import { isFresh } from '../../../shared/lifecycle/next-reset';
import { requireSession, type Session, type SessionName, type SessionRow } from '../../../shared/sessions/row';
import type { SessionFacts } from '../../../shared/sessions/view';
import type { TranscriptEntry } from '../../../shared/transcript/entry';
import type { SessionState } from '../../../shared/turn/scene';
import type { DayRange } from '../../../shared/usage/days';
import type { Figures } from '../../../shared/usage/report';
import { type Reason, reason } from '../../../shared/words';
import type { Clock } from '../../home/clock';
import { ForeignRuns } from '../foreign-runs';
import type { PageRequest, SearchPart, SearchRequest, SessionSource, SourceRules, SourceStore } from '../source';
import { sessionsIn, viewOf } from '../views';
import type { Connection } from './connection';
import { forkPointOverSocket } from './fork-point';
import { readLatestEntries } from './history';
import { Mirror } from './mirror';
import { readHistoryPage } from './pager';
import { agentParam, nameOf } from './rows';
import { anchorOf, searchGateway } from './search';
import { reportedUsage } from './usage';

/** Each estimate costs the gateway a read of the conversation. Other sessions get theirs when they are opened. */
const ESTIMATED_AT_ONCE = 200;

function noArchive(): Failure {
  return new Failure('read-only', reason('attach.no.archive'));
}

/** A running OpenClaw, through its socket. None of the calls here counts as activity in a session. */
export class SocketSource implements SessionSource {
  readonly refusal = null;
  readonly rowsChanged: SessionSource['rowsChanged'];
  readonly rulesChanged: SessionSource['rulesChanged'];

  private readonly mirror: Mirror;
  private readonly foreignRuns = new ForeignRuns();
  private readonly estimating = new PQueue({ concurrency: 3 });
  /** The Rules preview asks at every key that is pressed. */
  private readonly entriesByRow = new WeakMap<SessionRow, readonly TranscriptEntry[]>();

  constructor(
    private readonly connection: Connection,
    readonly clock: Clock,
    private readonly whyUsed: () => Reason | null = () => null,
  ) {
    this.mirror = new Mirror(connection);
    this.rowsChanged = this.mirror.rowsChanged;
    this.rulesChanged = this.mirror.rulesChanged;
  }

  get rules(): SourceRules {
    return this.mirror.rules;
  }

  get shortfall(): Reason | null {
    return this.whyUsed();
  }

  /** While the socket is down, the rules that were last seen stand. */
  async refreshRules(): Promise<void> {
    if (!this.connection.problem) await this.mirror.reloadRules();
  }

  async refresh(only?: SessionName): Promise<void> {
    await (only ? this.mirror.reloadOne(only) : this.mirror.reload());
  }

  async stores(choice: StoreChoice = { allAgents: true }): Promise<readonly SourceStore[]> {
    return this.mirror.stores(choice);
  }

  storesAsLastRead(): readonly SourceStore[] {
    return this.mirror.stores({ allAgents: true });
  }

  doubtsOf(): Failure[] {
    const { shortfall, connection } = this;
    return [connection.problem ?? [], shortfall ? new Failure('read-only', shortfall) : []].flat();
  }

  async locate(ref: SessionRef): Promise<SessionName> {
    return nameOf(this.rules.config, ref);
  }

  async find(ref: SessionRef): Promise<Session> {
    const name = await this.locate(ref);
    return requireSession(name, (await this.mirror.reloadOne(name))?.row);
  }

  stateOf(name: SessionName): SessionState | undefined {
    const row = this.mirror.rowOf(name);
    return row && { row, times: this.factsOf({ ...name, row }).times };
  }

  factsOf(session: Session): SessionFacts {
    return {
      rulesKnown: this.rules.problem === null,
      times: this.mirror.estimates.timesOf(session, this.clock.nowMs()),
      docks: [],
      busy: this.foreignRuns.isLive(session),
      lastUsage: () => undefined,
    };
  }

  markIdle(session: Session): void {
    this.foreignRuns.markIdle(session);
    this.mirror.announce(session);
  }

  /** One that has expired even when counted from its last update has expired whenever it began, and is passed by. */
  async estimateTimes(sessions: readonly Session[]): Promise<void> {
    const { mirror } = this;
    const matters = (session: Session): boolean => {
      const { automated, reset } = viewOf(this, session);
      return !automated && (!reset || isFresh(reset, this.clock.nowMs()));
    };
    const latest = sessions.filter(matters).sort((a, b) => (b.row.updatedAt ?? 0) - (a.row.updatedAt ?? 0));
    await this.estimating.addAll(
      latest.slice(0, ESTIMATED_AT_ONCE).map((name) => async () => {
        const row = mirror.rowOf(name);
        if (!row) return;
        await mirror.estimates.update({ ...name, row });
        mirror.announce(name);
      }),
    );
  }

  /** Without one the rest of the pane is still worth showing. */
  async promptReport(session: Session): Promise<unknown> {
    const params = { key: session.key, ...agentParam(session), includeContextWeight: true };
    const usage = await this.connection
      .request<{ sessions?: { contextWeight?: unknown }[] }>('sessions.usage', params)
      .catch(() => undefined);
    return usage?.sessions?.[0]?.contextWeight;
  }

  async latestEntries(conversation: Session | EarlierRef): Promise<Iterable<TranscriptEntry>> {
    if (!('row' in conversation)) throw noArchive();
    const entries = this.entriesByRow.get(conversation.row) ?? (await readLatestEntries(this.connection, conversation));
    this.entriesByRow.set(conversation.row, entries);
    return entries;
  }

  async page(conversation: ConversationRef, request: PageRequest): Promise<TranscriptPage> {
    if ('key' in conversation) return this.pageOf(await this.find(conversation), request);
    const anchor = 'conversationId' in conversation && anchorOf(conversation.conversationId);
    if (!anchor) throw noArchive();
    const around = request.around ?? (request.before || request.after ? undefined : anchor.itemId);
    return this.pageOf(await this.find(anchor), { ...request, around });
  }

  earlierConversations(): never {
    throw noArchive();
  }

  forkPoint(session: Session, id: string): Promise<ForkPoint> {
    return forkPointOverSocket(this.connection, sessionsIn(this.storesAsLastRead()), session, id);
  }

  async *search(request: SearchRequest): AsyncGenerator<SearchPart> {
    yield await searchGateway(this.connection, this.mirror, request);
  }

  reportedUsage(range: DayRange, by: UsageGrouping): Promise<Figures> {
    return reportedUsage(this.connection, (name) => this.mirror.rowOf(name), range, by);
  }

  private pageOf(session: Session, request: PageRequest): Promise<TranscriptPage> {
    return readHistoryPage(this.connection, session, this.mirror.estimates.lastResetOf(session), request);
  }
}
