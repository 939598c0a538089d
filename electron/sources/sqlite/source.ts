import type { SessionRef, StoreChoice } from '../../../shared/api/sessions';
import type { ConversationRef, EarlierRef, TranscriptPage } from '../../../shared/api/transcript';
import type { ForkPoint } from '../../../shared/archive/forks';
import { defaultAgentId } from '../../../shared/config/agents';
import { Failure } from '../../../shared/failure';
import { sessionTimes } from '../../../shared/lifecycle/times';
import { sessionNamed } from '../../../shared/routing/keys';
import { requireAgent } from '../../../shared/sessions/agent';
import { requireSession, type Session, type SessionName } from '../../../shared/sessions/row';
import type { SessionFacts } from '../../../shared/sessions/view';
import type { TranscriptEntry } from '../../../shared/transcript/entry';
import type { SessionState } from '../../../shared/turn/scene';
import { type Reason, reason } from '../../../shared/words';
import type { Clock } from '../../home/clock';
import type { Home } from '../../home/home';
import { Signal } from '../../home/signal';
import { ForeignRuns } from '../foreign-runs';
import type {
  CallRequest,
  ConversationFilter,
  EarlierConversations,
  LoggedCalls,
  PageRequest,
  RowChange,
  SearchPart,
  SearchRequest,
  SessionSource,
  SourceRules,
  SourceStore,
} from '../source';
import type { History } from './history';
import { databaseAgentIds, placeOf } from './places';
import { DatabaseStore } from './store';

/** The databases of OpenClaw 2026.8 or later, whether or not it runs. What a listing does not need is loaded when asked for. */
export class SqliteSource implements SessionSource {
  readonly clock: Clock;
  readonly rowsChanged = new Signal<RowChange>();
  readonly rulesChanged: SessionSource['rulesChanged'];
  private readonly byAgent = new Map<string, DatabaseStore>();
  private readonly foreignRuns = new ForeignRuns();
  private loadedHistory?: Promise<History>;

  constructor(readonly home: Home) {
    this.clock = home.clock;
    this.rulesChanged = home.configChanged;
  }

  get rules(): SourceRules {
    return this.home.loaded;
  }

  /** Why some of what the databases hold cannot be had from them, as last read. */
  get trouble(): Reason | null {
    return this.storesAsLastRead().flatMap(({ problem, database }) => problem ?? database.damage ?? [])[0] ?? null;
  }

  get shortfall(): Reason | null {
    return (
      this.storesAsLastRead().flatMap(({ problem, database, doubt }) =>
        problem ? [] : (database.damage ?? doubt ?? []),
      )[0] ?? null
    );
  }

  get refusal(): Failure | null {
    const stores = this.storesAsLastRead();
    const problem = stores.find((store) => store.problem)?.problem;
    if (!problem || stores.some((store) => !store.problem && store.isThere)) return null;
    return new Failure('read-only', reason('database.unread', { problem, next: this.home.writeRefusal ?? '' }));
  }

  refreshRules(): Promise<void> {
    return this.home.refresh();
  }

  async refresh(only?: SessionName): Promise<void> {
    if (only) return this.storeOf(only.agentId).refresh(true);
    await this.home.refresh();
    await this.stores();
  }

  async stores({ agentId, allAgents }: StoreChoice = { allAgents: true }): Promise<readonly DatabaseStore[]> {
    const stores = allAgents ? this.storesAsLastRead() : [this.storeOf(this.agentNamed(agentId))];
    for (const store of stores) await store.refresh();
    return stores;
  }

  storesAsLastRead(): readonly DatabaseStore[] {
    const { home } = this;
    if (home.absence || home.config.generation !== 'sqlite') return [];
    return databaseAgentIds(home).map((agentId) => this.storeOf(agentId));
  }

  doubtsOf(stores: readonly SourceStore[]): Failure[] {
    return stores.flatMap(({ agentId }) => {
      const doubt = this.byAgent.get(agentId)?.doubt;
      return doubt ? new Failure('store-unreadable', doubt) : [];
    });
  }

  async locate({ key, agentId }: SessionRef): Promise<SessionName> {
    const name = sessionNamed(this.home.config, key, this.agentNamed(agentId));
    const [store] = await this.stores({ agentId: name.agentId });
    return store?.rows.has(key) ? { ...name, key } : name;
  }

  async find({ key, agentId }: SessionRef): Promise<Session> {
    const name = sessionNamed(this.home.config, key, this.agentNamed(agentId));
    const found = await this.storeOf(this.agentNamed(name.agentId)).find([key, name.key]);
    return requireSession(found ?? name, found?.row);
  }

  stateOf(name: SessionName): SessionState | undefined {
    const row = this.byAgent.get(name.agentId)?.rows.get(name.key);
    return row && { row, times: this.factsOf({ ...name, row }).times };
  }

  factsOf(session: Session): SessionFacts {
    const { agentId, row } = session;
    const told = this.byAgent.get(agentId)?.fromTranscript(row);
    return {
      rulesKnown: this.rules.problem === null,
      times: sessionTimes(row, this.clock.nowMs(), () => told?.startedAt),
      docks: [],
      // A gateway that was killed leaves its rows as running.
      busy: this.home.owner.kind === 'openclaw' && this.foreignRuns.isLive(session),
      lastUsage: () => told?.lastUsage,
    };
  }

  markIdle(session: Session): void {
    this.foreignRuns.markIdle(session);
    this.rowsChanged.send({ store: this.storeOf(session.agentId), keys: [session.key] });
  }

  async promptReport({ row }: Session): Promise<unknown> {
    return row.systemPromptReport;
  }

  async latestEntries(conversation: Session | EarlierRef): Promise<Iterable<TranscriptEntry>> {
    return (await this.history()).latestEntries(conversation);
  }

  async page(conversation: ConversationRef, request: PageRequest): Promise<TranscriptPage> {
    return (await this.history()).page('key' in conversation ? await this.find(conversation) : conversation, request);
  }

  async earlierConversations({ session, agentId, latest }: ConversationFilter): Promise<EarlierConversations> {
    const only = session && (await this.locate(session));
    const stores = await this.stores({ agentId: only?.agentId ?? agentId, allAgents: !only && !agentId });
    return (await this.history()).earlier(stores, { key: only?.key, latest });
  }

  async forkPoint(session: Session, id: string): Promise<ForkPoint> {
    const store = this.storeOf(session.agentId);
    await store.refresh(true);
    return (await this.history()).forkPoint(store, session, id);
  }

  async *search(request: SearchRequest): AsyncGenerator<SearchPart> {
    const stores = await this.stores({ agentId: request.agentId, allAgents: !request.agentId });
    yield* (await this.history()).search(stores, request, (session) => this.factsOf(session).times.startedAt);
  }

  async modelCalls(request: CallRequest): Promise<LoggedCalls> {
    return (await this.history()).modelCalls(await this.stores(), request);
  }

  close(): void {
    for (const { database } of this.byAgent.values()) database.close();
  }

  private history(): Promise<History> {
    this.loadedHistory ??= import('./history').then(
      ({ History }) => new History(this.home, () => this.storesAsLastRead()),
    );
    return this.loadedHistory;
  }

  private agentNamed(agentId: string | undefined): string {
    return agentId ? requireAgent(agentId, databaseAgentIds(this.home)) : defaultAgentId(this.home.config);
  }

  private storeOf(agentId: string): DatabaseStore {
    const place = placeOf(this.home, agentId);
    const known = this.byAgent.get(agentId);
    if (known?.path === place.file) return known;
    known?.database.close();
    const store = new DatabaseStore(this.home, agentId, place, (changed, keys) =>
      this.rowsChanged.send({ store: changed, keys }),
    );
    this.byAgent.set(agentId, store);
    return store;
  }
}
