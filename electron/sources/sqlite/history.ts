import type { EarlierRef, TranscriptPage } from '../../../shared/api/transcript';
import { Failure } from '../../../shared/failure';
import type { Session } from '../../../shared/sessions/row';
import { parseEntry, type TranscriptEntry } from '../../../shared/transcript/entry';
import { textOf } from '../../../shared/values';
import { reason } from '../../../shared/words';
import type { Home } from '../../home/home';
import { Endings } from '../../records/endings';
import { recentEntries } from '../../store/transcript-file';
import { EarlierFiles } from '../json/earlier';
import { readFilePage } from '../json/read-page';
import { searchTranscripts } from '../json/search';
import type { EarlierConversations, PageRequest, SearchPart, SearchRequest } from '../source';
import { storeFailure } from '../views';
import { askOne } from './ask';
import { Catalogue, type Contents } from './catalogue';
import { stretchNamed } from './conversation-id';
import { EarlierStretches } from './earlier';
import { familiesIn } from './families';
import { findLeftover, readLeftovers } from './leftovers';
import { searchStretches } from './search';
import type { DatabaseStore } from './store';
import type { TranscriptName } from './transcript';

/** How much of a search's progress the databases stand for, where there are files as well. */
const DATABASE_SHARE = 0.8;

type Readers = Readonly<{ catalogue: Catalogue; stretches: EarlierStretches; files: EarlierFiles }>;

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
      parts.push(await files.list(await readLeftovers(contents, this.endings), { ...filter, isPart }));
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
