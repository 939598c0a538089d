import { PREVIOUS } from '../../../shared/api/archive';
import type { EarlierRef, TranscriptPage } from '../../../shared/api/transcript';
import type { ForkPoint } from '../../../shared/archive/forks';
import { Failure } from '../../../shared/failure';
import type { Session } from '../../../shared/sessions/row';
import { parseEntry, type TranscriptEntry } from '../../../shared/transcript/entry';
import { textOf } from '../../../shared/values';
import { reason } from '../../../shared/words';
import type { Home } from '../../home/home';
import { Endings } from '../../records/endings';
import { recentEntries } from '../../store/transcript-file';
import { callsInFolders } from '../json/calls';
import { EarlierFiles } from '../json/earlier';
import { readFilePage } from '../json/read-page';
import { searchTranscripts } from '../json/search';
import type { CallRequest, EarlierConversations, LoggedCalls, PageRequest, SearchPart, SearchRequest } from '../source';
import { storeFailure } from '../views';
import { askOne } from './ask';
import { callsInDatabase } from './calls';
import { Catalogue, type Contents } from './catalogue';
import { stretchNamed } from './conversation-id';
import { conversationIdOf, EarlierStretches, endedIn, forkableFrom } from './earlier';
import { familiesIn } from './families';
import { findLeftover, readLeftovers } from './leftovers';
import { searchStretches } from './search';
import type { DatabaseStore } from './store';
import type { TranscriptName } from './transcript';

/** How much of a scan's progress the databases stand for, where there are files as well. */
const DATABASE_SHARE = 0.8;

type Readers = Readonly<{ catalogue: Catalogue; stretches: EarlierStretches; files: EarlierFiles }>;

/** The session whose present transcript has `owner`'s conversation, which ends with that message. */
type Holder = Readonly<{ owner: string; key: string; sessionId: string; messageId?: string }>;

type Whereabouts =
  | Readonly<{ store: DatabaseStore; name: TranscriptName & Readonly<{ from?: number }> }>
  | Readonly<{ path: string; sessionId: string }>;

function* parsed(lines: readonly string[]): Generator<TranscriptEntry> {
  for (const line of lines) {
    const entry = parseEntry(line);
    if (entry) yield entry;
  }
}

/** What was said in a home's databases, and in the files that 2026.7 left beside them. */
export class History {
  private readonly readers = new WeakMap<DatabaseStore, Readers>();
  private readonly endings: Endings;

  constructor(
    private readonly home: Home,
    private readonly stores: () => readonly DatabaseStore[],
  ) {
    this.endings = new Endings(home.dir);
  }

  async latestEntries(conversation: Session | EarlierRef): Promise<Iterable<TranscriptEntry>> {
    const found = await this.whereIs(conversation);
    if ('path' in found) return recentEntries(found.path);
    return parsed(await askOne(found.store.database, 'recent', found.name));
  }

  async page(conversation: Session | EarlierRef, request: PageRequest): Promise<TranscriptPage> {
    const found = await this.whereIs(conversation);
    if ('path' in found) return { sessionId: found.sessionId, ...(await readFilePage(found.path, request)) };
    const { store, name } = found;
    const page = await askOne(store.database, 'page', { ...name, request });
    if (!('row' in conversation) && page.items.length === 0 && !page.earlier && !page.later) throw gone(conversation);
    return { sessionId: name.sessionId || null, ...page };
  }

  async earlier(
    stores: readonly DatabaseStore[],
    filter: Readonly<{ key?: string; latest?: number }>,
  ): Promise<EarlierConversations> {
    const parts: EarlierConversations[] = [];
    // What is a copy is told from all of them, whichever are asked about.
    const everyAgents = await this.contentsOf(this.stores());
    const families = await familiesIn(everyAgents);
    for (const contents of everyAgents.filter(({ store }) => stores.includes(store))) {
      const { stretches, files } = this.readersOf(contents.store);
      parts.push(await stretches.list(contents, families, filter));
      const isPart = filter.key !== undefined || filter.latest !== undefined;
      const left = await files.list(await readLeftovers(contents, this.endings), { ...filter, isPart });
      const cannotRestore = reason('restore.no.oldFile');
      parts.push({ ...left, conversations: left.conversations.map((each) => ({ ...each, cannotRestore })) });
    }
    const all = parts.flatMap(({ conversations }) => conversations).sort((a, b) => b.endedAt - a.endedAt);
    const unreadable = stores.flatMap((store) => storeFailure(store) ?? []);
    if (unreadable[0] && all.length === 0) throw unreadable[0];
    const conversations = all.slice(0, filter.latest);
    return {
      conversations,
      unread: parts.reduce((sum, { unread }) => sum + unread, all.length - conversations.length),
      problems: [...unreadable.map((failure) => failure.reason), ...parts.flatMap(({ problems }) => problems)],
    };
  }

  async forkPoint(store: DatabaseStore, { agentId, key, row }: Session, id: string): Promise<ForkPoint> {
    const from =
      id === PREVIOUS ? { owner: key, key, sessionId: row.sessionId ?? '' } : await this.holderOf(store, key, id);
    const cut = await askOne(store.database, 'cut', from);
    if (!cut) throw new Failure('not-found', reason('restore.no.previous', { key }));
    return { ...cut, owner: from.owner, holder: { agentId, key: from.key } };
  }

  async *search(
    stores: readonly DatabaseStore[],
    request: SearchRequest,
    startOf: (session: Session) => number,
  ): AsyncGenerator<SearchPart> {
    const contents = await this.contentsOf(stores);
    const folders = (await Promise.all(contents.map((each) => readLeftovers(each, this.endings)))).flat();
    const share = folders.length > 0 ? DATABASE_SHARE : 1;
    for await (const part of searchStretches(contents, request, startOf))
      yield { ...part, fraction: part.fraction * share };
    for await (const part of searchTranscripts(this.home.dir, folders, request))
      yield { ...part, fraction: share + part.fraction * (1 - share) };
  }

  async modelCalls(stores: readonly DatabaseStore[], request: CallRequest): Promise<LoggedCalls> {
    const parts: LoggedCalls[] = [];
    for (const [index, store] of stores.entries()) {
      const within = (from: number, share: number): CallRequest => ({
        ...request,
        onProgress: (fraction) => request.onProgress((index + from + share * fraction) / stores.length),
      });
      const own = await callsInDatabase(store, within(0, DATABASE_SHARE));
      const folders = await readLeftovers({ store, transcripts: own.stored }, this.endings);
      parts.push(own, await callsInFolders(this.home.dir, folders, within(DATABASE_SHARE, 1 - DATABASE_SHARE)));
    }
    return { transcripts: parts.flatMap((part) => part.transcripts), problems: parts.flatMap((part) => part.problems) };
  }

  /** A `sessionId` may name several conversations, and stands for the latest. */
  private async holderOf(store: DatabaseStore, key: string, id: string): Promise<Holder> {
    const { agentId } = store;
    const all = endedIn(store, await familiesIn(await this.contentsOf(this.stores())));
    const ended = all.find((each) => conversationIdOf(each) === id || each.transcript.stored.sessionId === id);
    if (!ended) {
      const { conversations } = await this.earlier([store], {});
      const old = conversations.find(({ conversationId, sessionId }) => [conversationId, sessionId].includes(id));
      if (old?.cannotRestore) throw new Failure('refused', old.cannotRestore);
      const { sessionId } = stretchNamed({ conversationId: id }) ?? { sessionId: id };
      if (store.rows.get(key)?.sessionId === sessionId)
        throw new Failure('refused', reason('archive.isCurrent', { sessionId: id, key }));
      throw new Failure('not-found', reason('archive.notFound', { sessionId: id, agentId }));
    }
    const found = forkableFrom(ended);
    if ('refusal' in found) throw new Failure('refused', found.refusal);
    const { key: holder, stored } = found.holder;
    return {
      owner: ended.transcript.key ?? '',
      key: holder ?? '',
      sessionId: stored.sessionId,
      messageId: ended.stretch.lastMessage?.id,
    };
  }

  private contentsOf(stores: readonly DatabaseStore[]): Promise<Contents[]> {
    return Promise.all(stores.map((store) => this.readersOf(store).catalogue.read()));
  }

  private readersOf(store: DatabaseStore): Readers {
    const readers = this.readers.get(store) ?? {
      catalogue: new Catalogue(store),
      stretches: new EarlierStretches(),
      files: new EarlierFiles(this.home.dir),
    };
    this.readers.set(store, readers);
    return readers;
  }

  private async whereIs(conversation: Session | EarlierRef): Promise<Whereabouts> {
    const named =
      'row' in conversation
        ? { agentId: conversation.agentId, sessionId: textOf(conversation.row.sessionId) ?? '' }
        : stretchNamed(conversation);
    const agentId = named?.agentId ?? ('agentId' in conversation ? conversation.agentId : undefined);
    const stores = this.stores().filter((store) => agentId === undefined || store.agentId === agentId);
    if (named && stores[0]?.isThere) return { store: stores[0], name: named };
    for (const store of 'row' in conversation ? [] : stores) {
      const file = await findLeftover(this.home.dir, store, conversation as EarlierRef);
      if (file) return file;
    }
    throw gone(conversation);
  }
}

function gone(conversation: Session | EarlierRef): Failure {
  const file =
    'row' in conversation ? conversation.key : 'file' in conversation ? conversation.file : conversation.conversationId;
  return new Failure('not-found', reason('transcript.gone', { file }));
}
