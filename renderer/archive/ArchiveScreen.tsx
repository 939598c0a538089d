import { Archive, BookOpenText } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { MAX_SEARCH_CHARS } from '../../shared/api/archive';
import type { Reason } from '../../shared/words';
import { formatBytes, liveSessions, say, t, useHome, useIntent, useRefusal } from '../app';
import { Banner, EmptyState, ScreenHeader, SearchInput, WhenLoaded } from '../ui';
import { Conversations } from './Conversations';
import { Hits, openHit } from './Hits';
import { ReadingPane } from './ReadingPane';
import { isCurrent, listedAs, open, useArchiveView, whereNow } from './state';
import { useListing } from './use-listing';
import { useSearch } from './use-search';

function Problems({ problems: [first, ...rest] }: Readonly<{ problems: readonly Reason[] }>): ReactNode {
  if (!first) return null;
  return (
    <Banner flush tone="warn">
      {rest.length > 0 ? t('archive.moreProblems', { first, more: rest.length }) : say(first)}
    </Banner>
  );
}

export default function ArchiveScreen(): ReactNode {
  const { text, opened: chosen } = useArchiveView();
  const { sessionsKnown, modeReason } = useHome();
  const unknown = sessionsKnown ? null : modeReason;
  const listRefusal = useRefusal('archive.list') ?? unknown;
  const searchRefusal = useRefusal('search.start') ?? unknown;
  const listing = useListing(!listRefusal);
  const search = useSearch(searchRefusal ? '' : text.trim());
  const column = useRef<HTMLDivElement>(null);
  useIntent('archive', (intent) => {
    useArchiveView.setState({ text: 'search' in intent ? intent.search : '' });
    if ('search' in intent) return;
    const { itemId, name, ...conversation } = intent;
    open({ conversation, name, ...(itemId && { sought: { itemId } }) });
  });

  const conversations = listing.data?.conversations;
  const unread = listing.data?.unread ?? 0;
  const hit = chosen?.hit;
  const current = liveSessions.usePart(({ data: byHandle }) => hit !== undefined && isCurrent(hit, byHandle));
  const place = hit ? whereNow(hit, current, conversations) : chosen?.conversation;
  const opened = chosen && place && { ...chosen, conversation: place };
  const isEarlier = place !== undefined && !('key' in place);
  const archived = place && listedAs(place, conversations);
  // What is open may be newer than the listing; if a fresh one lacks it too, it was restored or cleaned up.
  const unlisted = isEarlier && conversations !== undefined && unread === 0 && !archived;
  // A turn is opened where it was first made, which the listing leaves out if that is now a copy.
  const isAtTurn = !hit && chosen?.sought !== undefined;
  const lookAgain = useEffectEvent(listing.reload);
  useEffect(() => {
    if (unlisted) lookAgain();
  }, [unlisted]);
  const closeIfGone = useEffectEvent(() => unlisted && !isAtTurn && useArchiveView.setState({ opened: null }));
  useEffect(() => {
    if (conversations) closeIfGone();
  }, [conversations]);

  const onChanged = (): void => {
    if (isAtTurn) open({ ...chosen, sought: undefined });
    listing.reload();
    search.again();
  };
  const onSearchKey = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    if (search.hits[0]) openHit(search.hits[0], search.words);
    column.current?.querySelector('section')?.focus();
  };

  const size = formatBytes(conversations?.reduce((sum, each) => sum + each.bytes, 0) ?? 0);
  const summary = conversations?.length ? t('archive.summary', { conversations: conversations.length, size }) : null;
  const unavailable = listRefusal && (
    <EmptyState icon={Archive} title={t(searchRefusal ? 'archive.unavailable' : 'archive.searchOnly')}>
      {say(listRefusal)}
    </EmptyState>
  );
  const list = unavailable ?? (
    <WhenLoaded load={listing}>{(data) => <Conversations conversations={data.conversations} />}</WhenLoaded>
  );
  return (
    <>
      <ScreenHeader
        title={t('screen.archive')}
        summary={unread > 0 ? t('archive.reading', { files: unread }) : summary}
      />
      <Problems problems={search.words ? search.problems : (listing.data?.problems ?? [])} />
      {(searchRefusal && unavailable) || (
        <div className="flex min-h-0 flex-1">
          <div ref={column} className="flex w-[clamp(360px,36%,460px)] shrink-0 flex-col border-r">
            <SearchInput
              autoFocus
              label={searchRefusal ? say(searchRefusal) : t('search.field')}
              disabled={searchRefusal !== null}
              maxLength={MAX_SEARCH_CHARS}
              value={text}
              onChange={(event) => useArchiveView.setState({ text: event.target.value })}
              onKeyDown={onSearchKey}
              className="mx-3 my-2"
            />
            {search.words ? <Hits search={search} /> : list}
          </div>
          <div className="flex min-w-0 flex-1 flex-col">
            {opened ? (
              <ReadingPane opened={opened} archived={archived} isCopy={unlisted && isAtTurn} onChanged={onChanged} />
            ) : (
              <EmptyState icon={BookOpenText} title={t(chosen ? 'archive.hitMoved' : 'archive.choose')}>
                {chosen && listRefusal ? say(listRefusal) : t('archive.chooseHint')}
              </EmptyState>
            )}
          </div>
        </div>
      )}
    </>
  );
}
