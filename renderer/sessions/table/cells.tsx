import clsx from 'clsx';
import { Anchor, Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { troubleOf } from '../../../shared/alerts/trouble';
import type { BacklogCounts } from '../../../shared/chat/backlog';
import { isNearLimit } from '../../../shared/context/usage';
import { isKept } from '../../../shared/lifecycle/keep';
import { recipientId } from '../../../shared/routing/reply-route';
import type { SessionView } from '../../../shared/sessions/view';
import { DAY_MS, MINUTE_MS } from '../../../shared/time/units';
import {
  formatChannel,
  formatDateTime,
  formatDay,
  formatRelative,
  formatTime,
  liveHome,
  say,
  t,
  useNow,
} from '../../app';
import { StatusDot } from '../../ui';
import { KeepButton } from '../actions/KeepButton';
import { ContextBar } from '../ContextBar';
import { describeChat, describePercent, describeReset, describeTokens } from '../describe';
import { isExpired, resetsSoon } from '../filter';
import { KeptLine } from '../KeptLine';
import { RunningLine, StopButton } from '../Running';
import { SessionName } from '../SessionName';

export type CellProps = Readonly<{ session: SessionView }>;

const SECOND_LINE = 'truncate text-muted text-xs';

function BacklogMarks({ undelivered, retrying, waiting }: BacklogCounts): ReactNode {
  return (
    <>
      {undelivered && <span className="text-danger">{t('backlog.row.undelivered', { amount: undelivered })} · </span>}
      {retrying && <span className="text-warn">{t('backlog.row.retrying', { amount: retrying })} · </span>}
      {waiting && <span className="font-medium text-ink">{t('backlog.row.waiting', { amount: waiting })} · </span>}
    </>
  );
}

export function NameCell({ session }: CellProps): ReactNode {
  const { name, key, pinned, busy, archived, lastRun, backlog } = session;
  const trouble = liveHome.usePart(({ data: home }) => {
    const found = home && troubleOf(session, home);
    return found && say(found);
  });
  return (
    <div title={[say(name), key, trouble].filter(Boolean).join('\n')} className="flex items-center gap-1">
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-1.5">
          <SessionName name={name} />
          {pinned && <Pin role="img" aria-label={t('sessions.pinned')} className="size-3 text-muted" />}
          {busy && <StatusDot tone="accent" pulse />}
        </div>
        <div className="excerpt text-muted text-xs">
          <BacklogMarks {...backlog} />
          {archived && <span className="font-medium text-ink">{t('sessions.shelved')} · </span>}
          {lastRun?.outcome === 'stopped' && !busy && (
            <span className="font-medium text-ink">{t('run.stopped')} · </span>
          )}
          {busy ? (
            <RunningLine session={session} />
          ) : trouble ? (
            <span className="text-danger">{trouble}</span>
          ) : (
            describeChat(session)
          )}
        </div>
      </div>
      {busy && <StopButton session={session} variant="ghost" tabIndex={-1} />}
    </div>
  );
}

function DockedRoute({ session: { kind, route, dock } }: CellProps): ReactNode {
  const nowMs = useNow();
  if (!dock || !route) return null;
  const lapsed = dock.endsAt !== null && nowMs >= dock.endsAt;
  const shared = kind === 'main' || kind === 'global';
  return (
    <div title={lapsed ? t('sessions.dockLapsedMeaning') : `${dock.person}: ${recipientId(route)}`}>
      <div className={clsx('truncate', lapsed && 'text-muted')}>
        {formatChannel((lapsed && dock.back) || route.channel)}
      </div>
      <div className={clsx('flex items-center gap-1 text-xs', lapsed ? 'text-muted' : 'font-medium text-accent')}>
        <Anchor className="size-3" />
        <span className={shared && !lapsed ? 'excerpt' : 'truncate'}>
          {lapsed ? t('sessions.dockLapsed') : (shared && dock.person) || t('sessions.docked')}
        </span>
      </div>
    </div>
  );
}

export function RouteCell({ session }: CellProps): ReactNode {
  const { route, dock } = session;
  if (!route) return <span className="text-muted">{t('sessions.noRoute')}</span>;
  if (dock) return <DockedRoute session={session} />;
  return (
    <div title={recipientId(route)} className="excerpt text-muted">
      {formatChannel(route.channel)}
    </div>
  );
}

export function ContextCell({ session: { context } }: CellProps): ReactNode {
  const { percent, source, stale } = context;
  if (percent === null) {
    return (
      <span title={t(stale ? 'context.stale' : 'context.unknown')} className="text-muted">
        {describePercent(context)}
      </span>
    );
  }
  const near = isNearLimit(context);
  const origin = source ? t(`context.source.${source}`) : undefined;
  return (
    <div title={context.windowGuessed ? t('context.windowUnknown') : origin} className="@container max-w-36 pr-2">
      <div className="flex items-baseline justify-between gap-2">
        <span className={clsx(near && 'font-medium text-warn', context.used === 0 && 'text-muted')}>
          {describePercent(context)}
        </span>
        <span className={clsx(SECOND_LINE, '@max-[7rem]:hidden')}>{describeTokens(context)}</span>
      </div>
      <ContextBar context={context} />
    </div>
  );
}

function timeOrDay(atMs: number, nowMs: number): string {
  return atMs - nowMs < DAY_MS ? formatTime(atMs) : formatDay(atMs, nowMs);
}

export function ResetCell({ session }: CellProps): ReactNode {
  const nowMs = useNow();
  const { reset, times, automated, archived } = session;
  if (archived)
    return (
      <span title={t('composer.shelved')} className="text-muted">
        {t('sessions.whenUnshelved')}
      </span>
    );
  if (session.stranded)
    return (
      <span title={t('next.stranded')} className="text-warn">
        {t('sessions.stranded')}
      </span>
    );
  const expired = isExpired(session, nowMs);
  const notes = [reset && say(reset.reason), expired && t('life.expired'), times.estimated && t('life.estimated')];
  const soon = !automated && resetsSoon(session, nowMs);
  const { keep } = times;
  return (
    <div title={notes.filter(Boolean).join('\n')} className="flex items-center gap-1">
      <div className="min-w-0">
        <div className={clsx('truncate', (expired || !reset?.cause) && 'text-muted', soon && 'font-medium text-warn')}>
          {describeReset(session, nowMs)}
        </div>
        {isKept(keep, nowMs) ? (
          <KeptLine keep={keep} nowMs={nowMs} />
        ) : (
          reset?.cause &&
          reset.dueAt !== null && (
            <div className={SECOND_LINE}>
              {t(`sessions.cause.${reset.cause}`)} ·{' '}
              {expired ? formatRelative(reset.dueAt, nowMs) : timeOrDay(reset.dueAt, nowMs)}
            </div>
          )
        )}
      </div>
      {(soon || (expired && !automated)) && (
        <KeepButton
          session={session}
          size="sm"
          variant="ghost"
          tabIndex={-1}
          className={clsx('-mr-1', expired && 'not-group-hover:hidden!')}
        />
      )}
    </div>
  );
}

export function LastMessageCell({ session: { times } }: CellProps): ReactNode {
  const nowMs = useNow(MINUTE_MS / 4);
  if (times.lastInteractionAt === 0) return <span className="text-muted">{t('sessions.unknown')}</span>;
  return (
    <div title={formatDateTime(times.lastInteractionAt)} className="truncate text-muted">
      {times.estimated && times.lastInteractionAt === times.startedAt && '~ '}
      {formatRelative(times.lastInteractionAt, nowMs)}
    </div>
  );
}

export function ModelCell({ session: { model } }: CellProps): ReactNode {
  return (
    <div title={model ?? undefined} className="excerpt text-muted">
      {model?.slice(model.indexOf('/') + 1) ?? t('sessions.noModel')}
    </div>
  );
}

export function AgentCell({ session }: CellProps): ReactNode {
  return <div className="excerpt text-muted">{session.agentId}</div>;
}

export function KeyCell({ session: { key } }: CellProps): ReactNode {
  return (
    <div title={key} className="excerpt font-mono text-muted text-xs">
      {key}
    </div>
  );
}
