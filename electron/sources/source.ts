import type { ArchivedConversation, SearchHit } from '../../shared/api/archive';
import type { SessionRef, StoreChoice } from '../../shared/api/sessions';
import type { ConversationRef, EarlierRef, TranscriptPage } from '../../shared/api/transcript';
import type { UsageGrouping } from '../../shared/api/usage';
import type { ForkPoint } from '../../shared/archive/forks';
import type { EndFacts } from '../../shared/archive/why-ended';
import type { Failure } from '../../shared/failure';
import type { Session, SessionName, SessionRow } from '../../shared/sessions/row';
import type { SessionFacts } from '../../shared/sessions/view';
import type { TranscriptEntry } from '../../shared/transcript/entry';
import type { SessionState } from '../../shared/turn/scene';
import type { CallLog } from '../../shared/usage/call-log';
import type { LoggedTranscript } from '../../shared/usage/count';
import type { DayRange } from '../../shared/usage/days';
import type { Figures } from '../../shared/usage/report';
import type { Reason } from '../../shared/words';
import type { Clock } from '../home/clock';
import type { LoadedConfig } from '../home/config-file';
import type { Home } from '../home/home';
import type { News } from '../home/signal';
import type { SessionRecords } from '../records/records';

/** With a `problem`, the rules are unknown. */
export type SourceRules = Pick<LoadedConfig, 'path' | 'config' | 'problem' | 'warnings'>;

/** One agent's rows, or those of several that share a file. It keeps its identity as they change. */
export interface SourceStore {
  readonly agentId: string;
  /** A file, or a gateway's address. */
  readonly path: string;
  readonly rows: ReadonlyMap<string, SessionRow>;
  /** Why it cannot be read. Its sessions are then unknown, which is not the same as none. */
  readonly problem: Reason | null;
  session(key: string, row: SessionRow): Session;
}

export type RowChange = Readonly<{ store: SourceStore; keys: readonly string[] }>;

/**
 * What was said between two resets. A file may hold one and a database's transcript several, so only its
 * `conversationId` names it.
 */
export type Conversation = EndFacts &
  Pick<
    ArchivedConversation,
    'conversationId' | 'agentId' | 'sessionId' | 'file' | 'bytes' | 'opening' | 'openedBy' | 'cannotRestore'
  > &
  Readonly<{ machinesOnly: boolean }>;

/** With `latest`, only that many need be opened. */
export type ConversationFilter = Readonly<{ session?: SessionRef; agentId?: string; latest?: number }>;

export type EarlierConversations = Readonly<{
  conversations: readonly Conversation[];
  /** How many `latest` left out. */
  unread: number;
  problems: readonly Reason[];
}>;

export type PageRequest = Readonly<{ before?: string; after?: string; around?: string; limit: number; whole: boolean }>;

/** A source need find no more than one match beyond each limit. */
export type SearchRequest = Readonly<{ text: string; agentId?: string; limit: number; perConversation?: number }>;

export type Found = Readonly<{
  hit: SearchHit;
  /** The same in every copy of the line. */
  lineId: string;
  /** It is dropped if the line was found in another conversation, so an original comes before its copies. */
  mayBeCopy: boolean;
}>;

/** `limited`: the source itself has left matches out. */
export type SearchPart = Readonly<{
  found: readonly Found[];
  problems: readonly Reason[];
  fraction: number;
  limited?: boolean;
}>;

/** `known` are the logs of an earlier reading, by their transcripts' ids. */
export type CallRequest = Readonly<{ known: ReadonlyMap<string, CallLog>; onProgress(fraction: number): void }>;

export type LoggedCalls = Readonly<{ transcripts: readonly LoggedTranscript[]; problems: readonly Reason[] }>;

/** Where a home's sessions are read from. It gives what is stored; what that means is worked out once, above it. */
export interface SessionSource {
  /** In the zone that decides daily resets. */
  readonly clock: Clock;
  /** As last read. */
  readonly rules: SourceRules;
  /** Why no session can be listed at all, if so. */
  readonly refusal: Failure | null;
  /** Why something may be missing, although every store has rows to show. */
  readonly shortfall?: Reason | null;
  /** Set where it is read on this machine, and so is never stale. */
  readonly home?: Home;
  /** Set where that home keeps `sessions.json` files, for the checks that only those allow. */
  readonly records?: SessionRecords;
  readonly rowsChanged: News<RowChange>;
  readonly rulesChanged: News;

  refreshRules(): Promise<void>;
  /** Reads one session afresh, or else the rules and every session. */
  refresh(only?: SessionName): Promise<void>;

  /** By default, all of them. */
  stores(choice?: StoreChoice): Promise<readonly SourceStore[]>;
  storesAsLastRead(): readonly SourceStore[];
  /** Why these stores' rows may be out of date. */
  doubtsOf(stores: readonly SourceStore[]): Failure[];
  /** The agent and full key for a key as a caller gave it. The session need not exist. */
  locate(ref: SessionRef): Promise<SessionName>;
  /** An existing session, as it is now. */
  find(ref: SessionRef): Promise<Session>;
  /** As last read. */
  stateOf(name: SessionName): SessionState | undefined;
  factsOf(session: Session): SessionFacts;
  /** OpenClaw has no turn in flight there, whatever the row says. */
  markIdle(session: Session): void;
  /** Where rows lack the times that resets count from, finds better guesses for these. */
  estimateTimes?(sessions: readonly Session[]): Promise<void>;
  /** The last run's report of its prompt, if there is one. */
  promptReport(session: Session): Promise<unknown>;

  /** The end of a conversation, newest first: for figures that are not worth a long read. */
  latestEntries(conversation: Session | EarlierRef): Promise<Iterable<TranscriptEntry>>;
  page(conversation: ConversationRef, request: PageRequest): Promise<TranscriptPage>;
  earlierConversations(filter: ConversationFilter): Promise<EarlierConversations>;
  /** Where OpenClaw can fork: how to get the conversation with this id, or `PREVIOUS`, for that session. Fails with why not. */
  forkPoint?(session: Session, id: string): Promise<ForkPoint>;
  /** The latest conversations first, so that a limit cuts off the oldest. */
  search(request: SearchRequest): AsyncIterable<SearchPart>;
  /** Every transcript's model calls, copies and all. */
  modelCalls?(request: CallRequest): Promise<LoggedCalls>;
  /** In its place, where transcripts cannot be listed: what the gateway has counted. */
  reportedUsage?(range: DayRange, by: UsageGrouping): Promise<Figures>;
}
