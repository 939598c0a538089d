import clsx from 'clsx';
import { Bookmark, ChevronRight, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { PREVIOUS } from '../../../shared/api/archive';
import { isKept, type Keep } from '../../../shared/lifecycle/keep';
import { recipientId } from '../../../shared/routing/reply-route';
import type { SessionView } from '../../../shared/sessions/view';
import { MINUTE_MS } from '../../../shared/time/units';
import {
  formatChannel,
  formatMoment,
  formatRelative,
  formatTime,
  localOffsetMs,
  navigate,
  refOf,
  say,
  t,
  useHome,
  useNow,
  useRead,
  useRefusal,
} from '../../app';
import { RestoreButton } from '../../archive/RestoreButton';
import { conversationStamp } from '../../archive/state';
import { Badge, Button, Card, Code, copyText, Fact, Facts, ProgressBar, Section, WhenLoaded } from '../../ui';
import { releaseKeep } from '../actions/effects';
import { useKeepRefusal } from '../actions/offers';
import { describeKeep, describeReset } from '../describe';
import { isExpired, resetsSoon } from '../filter';
import { openDialog } from '../store';
import { Disclosure } from './Disclosure';
import type { PaneProps } from './SidePane';

type Props = Readonly<{ session: SessionView }>;

function Keeping({ session, keep }: Props & Readonly<{ keep: Keep | undefined }>): ReactNode {
  const nowMs = useNow(MINUTE_MS);
  const refusal = useKeepRefusal(session);
  return (
    <div className="-mx-3 mt-2 -mb-1 flex flex-col gap-1.5 border-t px-3 pt-2">
      <div className="flex flex-wrap items-center gap-1.5">
        {keep && (
          <span className="mr-auto font-medium text-accent">
            {t('report.kept', { until: describeKeep(keep, nowMs) })}
          </span>
        )}
        <div className="flex gap-1.5">
          <Button size="sm" icon={Bookmark} refusal={refusal} onClick={() => openDialog({ kind: 'keep', session })}>
            {t(keep ? 'keep.change' : 'keep.open')}
          </Button>
          {keep && (
            <Button size="sm" refusal={refusal} onClick={() => releaseKeep(session)}>
              {t('keep.release')}
            </Button>
          )}
        </div>
      </div>
      {(refusal || keep) && <p className="text-muted text-sm">{refusal ? say(refusal) : t('keep.notOpenClaw')}</p>}
    </div>
  );
}

function NextReset({ session }: Props): ReactNode {
  const nowMs = useNow();
  const { zoneOffsetMs } = useHome();
  const { reset, times } = session;
  const dueAt = session.stranded ? null : (reset?.dueAt ?? null);
  const expired = dueAt !== null && isExpired(session, nowMs);
  const countedFrom = reset?.cause === 'idle' ? times.lastInteractionAt : times.startedAt;
  const keep = isKept(times.keep, nowMs) ? times.keep : undefined;
  const counting = dueAt !== null && !expired;
  const otherZone = zoneOffsetMs !== localOffsetMs(nowMs);
  return (
    <Card className="flex flex-col gap-1 p-3">
      <div className="flex items-center justify-between">
        <h3 className="text-muted text-sm">{t('sessions.column.reset')}</h3>
        <Button
          variant="ghost"
          size="sm"
          onClick={() => navigate('rules', { section: 'resets' })}
          className="-my-1 -mr-1.5"
        >
          {t('life.editRules')}
        </Button>
      </div>
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <span className={clsx('font-semibold text-xl', counting && resetsSoon(session, nowMs) && 'text-warn')}>
          {describeReset(session, nowMs)}
        </span>
        {dueAt !== null && <span className="text-muted">{formatMoment(dueAt, nowMs)}</span>}
      </div>
      {counting && (
        <ProgressBar
          label={t('life.elapsed')}
          value={nowMs - countedFrom}
          total={dueAt - countedFrom}
          className="my-1"
        />
      )}
      {expired && <p>{t('life.startsAnew')}</p>}
      <p className={clsx('wrap-anywhere', expired && 'text-muted text-sm')}>
        {session.stranded ? t('life.stranded') : reset ? say(reset.reason) : t('life.rulesUnknown')}
      </p>
      <div className="text-muted text-sm empty:hidden">
        {dueAt !== null && otherZone && (
          <p>{t('life.twoZones', { gateway: formatTime(dueAt, zoneOffsetMs), yours: formatTime(dueAt) })}</p>
        )}
        {counting && !keep && reset?.cause === 'daily' && !!reset.idleMinutes && (
          <p>{t('life.idleToo', { minutes: reset.idleMinutes })}</p>
        )}
        {counting && !keep && reset?.cause === 'idle' && (
          <p>{t(reset.mode === 'daily' ? 'life.dailyToo' : 'life.idleMoves')}</p>
        )}
        {times.estimated && dueAt !== null && <p>{t('life.estimated')}</p>}
      </div>
      {(dueAt !== null || keep) && <Keeping session={session} keep={keep} />}
    </Card>
  );
}

type StampProps = Readonly<{ which: 'started' | 'lastMessage' | 'updated'; atMs: number | null; estimated?: boolean }>;

function Stamp({ which, atMs, estimated }: StampProps): ReactNode {
  const nowMs = useNow(MINUTE_MS / 4);
  return (
    <Fact label={t(`life.${which}`)}>
      <div className="flex flex-wrap items-center gap-x-2">
        {atMs ? formatMoment(atMs, nowMs) : t('sessions.unknown')}
        {!!atMs && <span className="text-muted text-sm">{formatRelative(atMs, nowMs)}</span>}
        {estimated && <Badge>{t('life.estimate')}</Badge>}
      </div>
      <div className="text-muted text-xs">{t(`life.${which}.role`)}</div>
    </Fact>
  );
}

const EARLIER_LISTED = 8;

/** Where nothing lists earlier conversations, the one that the last reset ended can still be had. */
function RestorePrevious({ session }: Props): ReactNode {
  const { agentId, key, name } = session;
  const check = useRead(
    'archive.checkRestore',
    useRefusal('archive.restore') ? null : { agentId, key, sessionId: PREVIOUS },
  );
  const conversation = { agentId, conversationId: PREVIOUS, file: '', owner: { key, name } };
  return (
    check.data && (
      <RestoreButton conversation={conversation} className="self-start">
        {t('restore.previous')}
      </RestoreButton>
    )
  );
}

function Earlier({ session }: Props): ReactNode {
  const nowMs = useNow(MINUTE_MS);
  const refusal = useRefusal('archive.list');
  const listing = useRead('archive.list', refusal ? null : { session: refOf(session) });
  if (refusal) {
    return (
      <>
        <p className="text-muted text-sm">{say(refusal)}</p>
        <RestorePrevious key={session.times.startedAt} session={session} />
      </>
    );
  }
  return (
    <WhenLoaded load={listing}>
      {({ conversations }) =>
        conversations.length === 0 ? (
          <p className="text-muted text-sm">{t('life.noEarlier')}</p>
        ) : (
          <Card className="divide-y overflow-hidden">
            {conversations.slice(0, EARLIER_LISTED).map(({ conversationId, opening, activeAt, ended }) => (
              <button
                key={conversationId}
                type="button"
                onClick={() => navigate('archive', { conversationId })}
                className="flex w-full items-center gap-2 px-3 py-1.5 text-left -outline-offset-2 hover:bg-hover"
              >
                <span className="min-w-0 flex-1 *:block *:excerpt">
                  <span>{opening}</span>
                  <span className="text-muted text-xs">
                    {formatMoment(activeAt, nowMs)} · {say(ended.summary)}
                  </span>
                </span>
                <ChevronRight className="size-3.5 text-faint" />
              </button>
            ))}
            {conversations.length > EARLIER_LISTED && (
              <Button variant="ghost" onClick={() => navigate('archive')} className="w-full">
                {t('life.moreEarlier', { amount: conversations.length - EARLIER_LISTED })}
              </Button>
            )}
          </Card>
        )
      }
    </WhenLoaded>
  );
}

function RawRow({ json }: Readonly<{ json: string }>): ReactNode {
  return (
    <div className="relative">
      <Button
        size="sm"
        icon={Copy}
        label={t('ui.copy')}
        onClick={() => copyText(json)}
        className="absolute top-2 right-2"
      />
      <pre className="whitespace-pre-wrap rounded-lg border bg-sunken p-3 font-mono text-xs wrap-anywhere">{json}</pre>
    </div>
  );
}

export function LifecycleTab({ session, detail }: PaneProps): ReactNode {
  const { times, route } = session;
  // A key that needs two lines breaks before its id, and not inside it.
  const idAt = session.key.lastIndexOf(':') + 1;
  return (
    <div className="flex flex-col gap-5 p-4">
      <NextReset session={session} />
      <Facts>
        <Stamp which="started" atMs={times.startedAt} estimated={times.estimated} />
        <Stamp which="lastMessage" atMs={times.lastInteractionAt} estimated={times.estimated} />
        <Stamp which="updated" atMs={session.updatedAt} />
        <Fact label={t('sessions.column.route')}>
          {route ? `${formatChannel(route.channel)} ${recipientId(route)} ` : t('sessions.noRoute')}
          {session.docked && <Badge tone="accent">{t('sessions.docked')}</Badge>}
        </Fact>
        <Fact label={t('sessions.column.key')}>
          <Code>
            {session.key.slice(0, idAt)}
            <wbr />
            {session.key.slice(idAt)}
          </Code>
        </Fact>
      </Facts>
      <Section title={t('life.earlier')}>
        <Earlier key={conversationStamp(session)} session={session} />
      </Section>
      <Disclosure title={t('life.rawRow')}>
        {() => <WhenLoaded load={detail}>{({ row }) => <RawRow json={JSON.stringify(row, null, 2)} />}</WhenLoaded>}
      </Disclosure>
    </div>
  );
}
