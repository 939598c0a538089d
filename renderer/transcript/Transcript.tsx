import { ArrowDown, MessageSquareDashed } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { ConversationRef } from '../../shared/api/transcript';
import type { Undelivered } from '../../shared/chat/backlog';
import { mayRewindTo } from '../../shared/context/rewind';
import { HOUR_MS } from '../../shared/time/units';
import { damagedLinesIn, type TranscriptItem } from '../../shared/transcript/item';
import { formatDay, localDay, say, t, useNow } from '../app';
import { Banner, Button, EmptyState, ErrorState, LoadingState, orNotify } from '../ui';
import { Item, type RewindOffer, SpeakerHeading } from './Item';
import { MessageText } from './MessageText';
import { markWords } from './mark-words';
import { useTranscript } from './use-transcript';
import './transcript.css';

const AT_END_PX = 24;
const READ_AHEAD_PX = 400;

type Props = Readonly<{
  /** A session's needs its `agentId`, to be followed live. */
  conversation: ConversationRef;
  /** Opens at this item, with these words marked in it. */
  sought?: Readonly<{ itemId: string; words?: string }>;
  rewind?: RewindOffer;
  /** The replies that have not arrived, by their lines' ids. */
  marks?: ReadonlyMap<string | undefined, Undelivered['state']>;
}>;

function continues(item: TranscriptItem, previous: TranscriptItem | undefined): boolean {
  if (item.kind !== 'message' || previous?.kind !== 'message') return false;
  return item.speaker === 'tool' || (item.speaker === 'assistant' && previous.speaker === 'tool');
}

function Items(
  props: Pick<Props, 'marks' | 'rewind'> &
    Readonly<{ items: readonly TranscriptItem[]; soughtId?: string; onShowAll: (id: string) => Promise<void> }>,
): ReactNode {
  const { items, soughtId, marks, rewind, onShowAll } = props;
  const nowMs = useNow(HOUR_MS);
  let day: number | undefined;
  return items.map((item, index) => {
    const newDayAt = item.atMs !== null && localDay(item.atMs) !== day ? item.atMs : null;
    if (newDayAt !== null) day = localDay(newDayAt);
    return (
      <Fragment key={item.id}>
        {newDayAt !== null && (
          <div className="flex items-center gap-3 px-4 pt-3 text-muted text-xs [overflow-anchor:none] before:flex-1 before:border-line before:border-t after:flex-1 after:border-line after:border-t">
            {formatDay(newDayAt, nowMs)}
          </div>
        )}
        <Item
          item={item}
          sought={item.id === soughtId}
          continues={continues(item, items[index - 1])}
          mark={item.kind === 'message' && item.entryId ? marks?.get(item.entryId) : undefined}
          rewind={mayRewindTo(item) ? rewind : undefined}
          onShowAll={onShowAll}
        />
      </Fragment>
    );
  });
}

function Reader({ conversation, sought, marks, rewind }: Props): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const atEnd = useRef(!sought);
  const lastTop = useRef(0);
  const [away, setAway] = useState(false);
  const { page, error, streaming, retry, extend, showLatest, showAll } = useTranscript(
    conversation,
    sought?.itemId,
    atEnd,
  );
  const items = page?.items ?? [];
  const elementOf = (id?: string): HTMLElement | null | undefined =>
    content.current?.querySelector<HTMLElement>(`[data-item="${CSS.escape(id ?? '')}"]`);

  const onScroll = (): void => {
    if (!scroller.current || !page) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    const below = scrollHeight - scrollTop - clientHeight;
    // Only the reader's own move upwards lets go of the end: text that grows under it does not.
    if (below < AT_END_PX) atEnd.current = page.later === null;
    else if (scrollTop < lastTop.current) atEnd.current = false;
    lastTop.current = scrollTop;
    setAway(!atEnd.current);
    if (scrollTop < READ_AHEAD_PX) void orNotify(() => extend('earlier'));
    if (below < READ_AHEAD_PX) void orNotify(() => extend('later'));
  };

  const shown = items.length > 0 || streaming !== null;
  const keepPlace = useEffectEvent(() => {
    if (atEnd.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    const element = elementOf(sought?.itemId);
    if (element && sought?.words) markWords(element, sought.words);
  });
  useLayoutEffect(() => {
    if (!shown) return;
    const sizes = new ResizeObserver(() => keepPlace());
    for (const element of [scroller.current, content.current]) if (element) sizes.observe(element);
    // Markdown takes the place of plain text once its parser has loaded, often at the same size.
    const changes = new MutationObserver(() => keepPlace());
    if (content.current) changes.observe(content.current, { childList: true, subtree: true });
    return () => {
      sizes.disconnect();
      changes.disconnect();
    };
  }, [shown]);

  // The browser keeps the place when earlier items arrive, except at the very top.
  const firstId = useRef<string>(undefined);
  useLayoutEffect(() => {
    const [was, is] = [elementOf(firstId.current), elementOf(items[0]?.id)];
    firstId.current = items[0]?.id;
    if (was && is && was !== is && scroller.current?.scrollTop === 0) {
      scroller.current.scrollTop = was.offsetTop - is.offsetTop;
    }
  });

  const soughtItem = items.find((item) => item.id === sought?.itemId);
  const reveal = useEffectEvent((item: TranscriptItem) => {
    const element = elementOf(item.id);
    if (!element || !scroller.current || !sought) return;
    const words = sought.words ? markWords(element, sought.words) : undefined;
    const { top, height } = scroller.current.getBoundingClientRect();
    scroller.current.scrollTop += (words ?? element).getBoundingClientRect().top - top - height / 3;
    const isCut = item.kind === 'oversized' || ('parts' in item && item.parts.some((part) => part.cutChars > 0));
    if (sought.words && !words && isCut) void orNotify(() => showAll(item.id));
  });
  useEffect(() => {
    if (soughtItem) reveal(soughtItem);
  }, [soughtItem]);

  if (!page)
    return error ? <ErrorState error={error} onRetry={retry} /> : <LoadingState label={t('transcript.loading')} />;
  const live = 'key' in conversation;
  if (!shown) {
    return (
      <EmptyState icon={MessageSquareDashed} title={t(live ? 'transcript.empty' : 'transcript.emptyArchive')}>
        {live && t('transcript.emptyHint')}
      </EmptyState>
    );
  }

  const damaged = items.reduce((sum, item) => sum + damagedLinesIn(item), 0);
  const more = (side: 'earlier' | 'later'): ReactNode =>
    page[side] !== null && (
      <div className="flex justify-center pt-2 [overflow-anchor:none]">
        <Button size="sm" variant="ghost" onClick={() => orNotify(() => extend(side))}>
          {t(`transcript.${side}`)}
        </Button>
      </div>
    );
  const jumpToLatest = async (): Promise<void> => {
    if (page.later !== null) await showLatest();
    atEnd.current = true;
    setAway(false);
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    scroller.current?.focus();
  };
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      {error && (
        <Banner flush tone="warn">
          {say(error.reason)}
        </Banner>
      )}
      {damaged > 0 && (
        <Banner flush tone="warn">
          {t('transcript.damageSoFar', { lines: damaged })}
        </Banner>
      )}
      <section
        ref={scroller}
        aria-label={t('transcript.label')}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={onScroll}
        className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        <div ref={content} className="pb-4 normal-nums">
          {more('earlier')}
          <Items items={items} soughtId={sought?.itemId} marks={marks} rewind={rewind} onShowAll={showAll} />
          {more('later')}
          {streaming !== null && page.later === null && (
            <article aria-busy className="flex flex-col gap-0.5 px-4 py-0.5">
              <SpeakerHeading agent name={t('transcript.speaker.assistant')} note={t('transcript.replying')} />
              <MessageText text={streaming} />
            </article>
          )}
        </div>
      </section>
      {away && (
        <Button
          icon={ArrowDown}
          label={t('transcript.latest')}
          onClick={() => orNotify(jumpToLatest)}
          className="absolute right-4 bottom-3 shadow-float"
        />
      )}
    </div>
  );
}

/** A conversation, read backwards from its end. It fills a flex column, and follows a session and its replies live. */
export function Transcript(props: Props): ReactNode {
  return <Reader key={JSON.stringify([props.conversation, props.sought])} {...props} />;
}
