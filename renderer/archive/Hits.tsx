import { CircleAlert, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SearchHit } from '../../shared/api/archive';
import { HOUR_MS } from '../../shared/time/units';
import { formatMoment, liveSessions, t, useNow } from '../app';
import { Badge, Button, EmptyState, ProgressBar } from '../ui';
import { ChoiceList } from './ChoiceList';
import { ownerName, SaidBy } from './Conversations';
import { conversationOf, hitId, isCurrent, open, useArchiveView } from './state';
import type { Search } from './use-search';

export function openHit(hit: SearchHit, words: string): void {
  open({
    conversation: conversationOf(hit),
    name: hit.name,
    hit,
    mayBeEarlier: hit.mayBeEarlier,
    sought: { itemId: hit.itemId, words },
  });
}

function Hit({ hit }: Readonly<{ hit: SearchHit }>): ReactNode {
  const { name, file, atMs, sender, snippet, match } = hit;
  const nowMs = useNow(HOUR_MS);
  const current = liveSessions.usePart(({ data: byHandle }) => isCurrent(hit, byHandle));
  return (
    <>
      <span className="flex items-center gap-2 text-sm">
        <bdi className="excerpt font-semibold">{ownerName(name)}</bdi>
        {file === null && current && !hit.mayBeEarlier && <Badge>{t('archive.current')}</Badge>}
        {atMs !== null && <span className="ml-auto shrink-0 text-muted">{formatMoment(atMs, nowMs)}</span>}
      </span>
      <span className="line-clamp-2 normal-nums [--excerpt:1] wrap-anywhere">
        <SaidBy sender={sender} chat={name} />
        {snippet.slice(0, match[0])}
        <mark className="rounded-xs bg-accent text-on-accent">{snippet.slice(...match)}</mark>
        {snippet.slice(match[1])}
      </span>
    </>
  );
}

function statusOf({ state, hits, limited }: Search): string {
  if (state === 'running' && hits.length === 0) return t('search.running');
  if (state === 'stopped') return t('search.stopped', { hits: hits.length });
  return t(limited ? 'search.foundSome' : 'search.found', { hits: hits.length });
}

export function Hits({ search }: Readonly<{ search: Search }>): ReactNode {
  const { hits, state, words, fraction, stop, again } = search;
  const opened = useArchiveView((view) => view.opened);
  const retry = (
    <Button size="sm" onClick={again}>
      {t('ui.retry')}
    </Button>
  );
  if (state === 'failed')
    return <EmptyState icon={CircleAlert} tone="danger" title={t('ui.loadFailed')} action={retry} />;
  if (state === 'done' && hits.length === 0) {
    return (
      <EmptyState icon={SearchX} title={t('search.none')}>
        {t('search.noneHint')}
      </EmptyState>
    );
  }
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-3 border-b px-4 pb-2 text-muted text-sm">
        <span role="status" className="truncate">
          {statusOf(search)}
        </span>
        {state === 'running' && (
          <>
            <ProgressBar label={t('search.running')} value={fraction} total={1} className="min-w-8 flex-1" />
            <Button size="sm" onClick={stop}>
              {t('search.stop')}
            </Button>
          </>
        )}
        {state === 'stopped' && <span className="ml-auto">{retry}</span>}
      </div>
      <ChoiceList
        label={t('search.results')}
        rows={hits.map((value) => ({ id: hitId(value), value }))}
        chosenId={opened?.hit && hitId(opened.hit)}
        onChoose={(hit) => openHit(hit, words)}
      >
        {(hit) => <Hit hit={hit} />}
      </ChoiceList>
    </>
  );
}
