import type { SessionRef, StoreChoice } from '../../../shared/api/sessions';
import type { ConversationRef, EarlierRef, TranscriptPage } from '../../../shared/api/transcript';
import { Failure } from '../../../shared/failure';
import type { Session, SessionName } from '../../../shared/sessions/row';
import type { SessionFacts } from '../../../shared/sessions/view';
import type { TranscriptEntry } from '../../../shared/transcript/entry';
import type { SessionState } from '../../../shared/turn/scene';
import { textOf } from '../../../shared/values';
import { reason } from '../../../shared/words';
import type { Clock } from '../../home/clock';
import type { Home } from '../../home/home';
import type { SessionRecords } from '../../records/records';
import { factsOf, stateOf } from '../../records/session-facts';
import { recentEntries } from '../../store/transcript-file';
import { ForeignRuns } from '../foreign-runs';
import type {
  CallRequest,
  ConversationFilter,
  EarlierConversations,
  LoggedCalls,
  PageRequest,
  SearchPart,
  SearchRequest,
  SessionSource,
  SourceRules,
  SourceStore,
} from '../source';
import { runtimeLack } from '../sqlite/runtime';
import type { EarlierFiles } from './earlier';

/** A home's `sessions.json` files and the transcripts beside them. What a listing does not need is loaded when asked for. */
export class JsonSource implements SessionSource {
  readonly clock: Clock;
  readonly rowsChanged: SessionSource['rowsChanged'];
  readonly rulesChanged: SessionSource['rulesChanged'];
  readonly home: Home;
  private earlier?: EarlierFiles;
  private readonly foreignRuns = new ForeignRuns();

  constructor(readonly records: SessionRecords) {
    this.home = records.home;
    this.clock = this.home.clock;
    this.rowsChanged = records.rowsChanged;
    this.rulesChanged = this.home.configChanged;
  }

  get rules(): SourceRules {
    return this.home.loaded;
  }

  /** On a newer OpenClaw's home, a `sessions.json` is not the truth. */
  get refusal(): Failure | null {
    const { config, writeRefusal, storeFile } = this.home;
    if (config.generation !== 'sqlite') return null;
    const next = writeRefusal ?? reason('home.sqliteStopped');
    const problem = storeFile ? null : runtimeLack();
    return new Failure('read-only', problem ? reason('database.unread', { problem, next }) : next);
  }

  refreshRules(): Promise<void> {
    return this.home.refresh();
  }

  async refresh(): Promise<void> {
    await this.home.refresh();
    await this.stores();
  }

  async stores(choice: StoreChoice = { allAgents: true }): Promise<readonly SourceStore[]> {
    return this.refusal ? [] : this.records.stores.chosen(choice);
  }

  storesAsLastRead(): readonly SourceStore[] {
    return this.home.absence ? [] : this.records.stores.all();
  }

  doubtsOf(stores: readonly SourceStore[]): Failure[] {
    const { standIn } = this.home.storePlace;
    return [
      ...(standIn ? [new Failure('read-only', standIn)] : []),
      ...stores.flatMap(({ agentId }) => this.records.stores.of(agentId).journalFailure ?? []),
    ];
  }

  async locate(ref: SessionRef): Promise<SessionName> {
    const { store, ...name } = await this.records.locate(ref);
    return name;
  }

  async find(ref: SessionRef): Promise<Session> {
    const { store, ...session } = await this.records.find(ref);
    return session;
  }

  stateOf(name: SessionName): SessionState | undefined {
    return stateOf(this.records, name);
  }

  factsOf(session: Session): SessionFacts {
    const facts = factsOf(this.records, session);
    return this.home.owner.kind === 'openclaw' && this.foreignRuns.isLive(session) ? { ...facts, busy: true } : facts;
  }

  markIdle(session: Session): void {
    this.foreignRuns.markIdle(session);
    this.records.rowsChanged.send({ store: this.records.stores.holding(session), keys: [session.key] });
  }

  async promptReport({ row }: Session): Promise<unknown> {
    return row.systemPromptReport;
  }

  async latestEntries(conversation: Session | EarlierRef): Promise<Iterable<TranscriptEntry>> {
    const { path } = await this.transcriptOf(conversation);
    return path ? recentEntries(path) : [];
  }

  async page(conversation: ConversationRef, request: PageRequest): Promise<TranscriptPage> {
    const { path, sessionId } = await this.transcriptOf(
      'key' in conversation ? await this.find(conversation) : conversation,
    );
    if (!path) return { sessionId, items: [], earlier: null, later: null };
    return { sessionId, ...(await (await import('./read-page')).readFilePage(path, request)) };
  }

  async earlierConversations({ session, agentId, latest }: ConversationFilter): Promise<EarlierConversations> {
    const { records } = this;
    const { EarlierFiles } = await import('./earlier');
    const { readTranscriptFolder, readTranscriptFolders } = await import('./transcript-folder');
    const only = session && (await records.locate(session));
    const folders = only
      ? [await readTranscriptFolder(records, only.store)]
      : await readTranscriptFolders(records, agentId);
    this.earlier ??= new EarlierFiles(this.home.dir);
    return this.earlier.list(folders, { key: only?.key, latest, isPart: Boolean(only || agentId || latest) });
  }

  async *search(request: SearchRequest): AsyncGenerator<SearchPart> {
    const folders = await (await import('./transcript-folder')).readTranscriptFolders(this.records, request.agentId);
    yield* (await import('./search')).searchTranscripts(this.home.dir, folders, request);
  }

  async modelCalls(request: CallRequest): Promise<LoggedCalls> {
    const folders = await (await import('./transcript-folder')).readTranscriptFolders(this.records);
    return (await import('./calls')).callsInFolders(this.home.dir, folders, request);
  }

  /** A session that has not spoken yet has no file, which is not an error. */
  private async transcriptOf(conversation: Session | EarlierRef): Promise<{ path?: string; sessionId: string | null }> {
    if ('row' in conversation) {
      const { row } = conversation;
      return {
        path: this.records.stores.holding(conversation).transcriptPath(row),
        sessionId: textOf(row.sessionId) ?? null,
      };
    }
    const found = (await import('./conversation-id')).findTranscript(this.records, conversation);
    if (found) return found;
    const file = 'file' in conversation ? conversation.file : conversation.conversationId;
    throw new Failure('not-found', reason('transcript.gone', { file }));
  }
}
