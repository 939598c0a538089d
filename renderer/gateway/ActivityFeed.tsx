import clsx from 'clsx';
import {
  ArrowDownLeft,
  ArrowUpRight,
  Ban,
  CircleAlert,
  type LucideIcon,
  Radio,
  RotateCcw,
  SquareSlash,
  Timer,
  Trash2,
} from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Activity } from '../../shared/api/chat';
import { MINUTE_MS } from '../../shared/time/units';
import { formatChannel, formatMoment, navigate, say, t, useEvent, useNow, useRead } from '../app';
import { EmptyState, VirtualList, WhenLoaded } from '../ui';

const MAX_LINES = 500;

const ICONS: Record<Activity['kind'], LucideIcon> = {
  message: ArrowDownLeft,
  command: SquareSlash,
  reset: RotateCcw,
  reply: ArrowUpRight,
  system: Timer,
  refused: Ban,
  'model-failed': CircleAlert,
  'delivery-failed': CircleAlert,
  maintenance: Trash2,
};

function Line({ activity: { kind, session, route, reason, atMs } }: Readonly<{ activity: Activity }>): ReactNode {
  const Icon = ICONS[kind];
  const failed = kind.endsWith('-failed');
  const channel = route && formatChannel(route.channel);
  const now = useNow(MINUTE_MS);
  return (
    <div className="flex gap-2 px-3 py-1.5 text-sm">
      <Icon className={clsx('mt-0.5 size-3.5', failed ? 'text-danger' : 'text-muted')} />
      <div className="min-w-0 flex-1">
        <div className="flex gap-1.5 whitespace-nowrap">
          {session && (
            <button
              type="button"
              className="excerpt font-medium hover:underline"
              onClick={() => navigate('sessions', { handle: session.handle })}
            >
              {say(session.name)}
            </button>
          )}
          {channel && !session && <span className="excerpt font-medium">{channel}</span>}
          <time className="ml-auto text-muted">{formatMoment(atMs, now)}</time>
        </div>
        <p className={clsx('wrap-anywhere', failed ? 'text-danger' : 'text-muted')}>
          {session && channel && `${channel} · `}
          {say(reason)}
        </p>
      </div>
    </div>
  );
}

/** Ids start over when the gateway does. */
function keyOf({ atMs, id }: Activity): string {
  return `${atMs}/${id}`;
}

export function ActivityFeed(): ReactNode {
  const earlier = useRead('chat.activity', {});
  const [live, setLive] = useState<readonly Activity[]>([]);
  useEvent('chat.activity', (activity) => setLive((before) => [...before.slice(1 - MAX_LINES), activity]));
  const lines = useMemo(() => {
    const unique = new Map([...(earlier.data ?? []), ...live].map((activity) => [keyOf(activity), activity]));
    return [...unique.values()].sort((a, b) => b.atMs - a.atMs || b.id - a.id).slice(0, MAX_LINES);
  }, [earlier.data, live]);

  return (
    <aside className="flex w-[32%] max-w-96 shrink-0 flex-col border-l">
      <h2 className="px-3 pt-3 pb-1.5 font-semibold">{t('gateway.activity')}</h2>
      <WhenLoaded load={earlier}>
        {() =>
          lines.length === 0 ? (
            <EmptyState icon={Radio} title={t('gateway.activity.none')}>
              {t('gateway.activity.noneDetail')}
            </EmptyState>
          ) : (
            <VirtualList label={t('gateway.activity')} items={lines} keyOf={keyOf} rowHeight={56}>
              {(activity) => <Line activity={activity} />}
            </VirtualList>
          )
        }
      </WhenLoaded>
    </aside>
  );
}
