import type { ReactNode } from 'react';
import type { OpenClawJob, OpenClawServices } from '../../shared/api/home';
import { MINUTE_MS } from '../../shared/time/units';
import { capitalised } from '../../shared/words/word';
import {
  call,
  formatRelative,
  liveSessions,
  navigate,
  say,
  t,
  useAction,
  useHome,
  useIntent,
  useNow,
  useRead,
  useRefusal,
} from '../app';
import { Banner, Button, orNotify, ScreenBody, Section, WhenLoaded } from '../ui';
import { ChannelState, channelTitle } from './ChannelsSection';
import { NoRows, Row, Rows } from './Rows';
import { formatRun, Schedule, useNextRun } from './Schedule';

function ChannelRow({ status }: Readonly<{ status: OpenClawServices['channels'][number] }>): ReactNode {
  const { state, reason, lastInboundAt } = status;
  const nowMs = useNow(MINUTE_MS);
  return (
    <Row name={channelTitle(status)} actions={<ChannelState state={state} shown={state} />}>
      {lastInboundAt && <p>{t('openclaw.lastInbound', { when: formatRelative(lastInboundAt, nowMs) })}</p>}
      {reason && reason.code !== 'channel.disabled' && (
        <p className={state === 'off' ? undefined : 'text-danger'}>{say(reason)}</p>
      )}
    </Row>
  );
}

function PauseButton({ job: { id, enabled } }: Readonly<{ job: OpenClawJob }>): ReactNode {
  const { run, busy } = useAction(() => orNotify(() => call('cron.pause', { id, paused: enabled })));
  return (
    <Button size="sm" busy={busy} refusal={useRefusal('cron.pause')} onClick={run}>
      {t(enabled ? 'waste.pause.pause' : 'waste.pause.resume')}
    </Button>
  );
}

function JobRow({ job }: Readonly<{ job: OpenClawJob }>): ReactNode {
  const { name, handle, schedule, timeZone, enabled, nextRunAt, lastRun } = job;
  const nowMs = useNow(MINUTE_MS);
  const hasSession = liveSessions.usePart(({ data: byHandle }) => byHandle?.has(handle));
  const timing = { schedule: say(schedule), timeZone };
  const { atMs, fault } = useNextRun(timing);
  // OpenClaw may read an expression that we cannot, so a fault of ours says nothing of it.
  const never = atMs === null && !fault && <span className="text-warn">{t('schedule.never')}</span>;
  const open = hasSession && (
    <Button size="sm" onClick={() => navigate('sessions', { handle })}>
      {t('archive.openSession')}
    </Button>
  );
  const next = enabled
    ? nextRunAt
      ? t('gateway.cron.next', { when: formatRun(nextRunAt, nowMs, timeZone) })
      : never
    : t('gateway.off');
  return (
    <Row
      name={name}
      actions={
        <>
          {open}
          {job.cannotPause ? (
            <span className="text-muted text-sm">{say(job.cannotPause)}</span>
          ) : (
            <PauseButton job={job} />
          )}
        </>
      }
    >
      {typeof schedule === 'string' ? (
        <Schedule {...timing} />
      ) : (
        <p className="text-ink">{capitalised(say(schedule))}</p>
      )}
      {next}
      {next && lastRun && ' · '}
      {lastRun && (
        <span className={lastRun.failure ? 'text-danger' : undefined}>
          {t(lastRun.failure ? 'gateway.cron.lastFailed' : 'gateway.cron.last', {
            when: formatRelative(lastRun.atMs, nowMs),
          })}
          {lastRun.failuresInRow > 1 && ` · ${t('openclaw.failedRuns', { amount: lastRun.failuresInRow })}`}
        </span>
      )}
      {lastRun?.failure && <p className="text-danger">{say(lastRun.failure)}</p>}
    </Row>
  );
}

function Lists({ channels, jobs, problems: [problem] }: OpenClawServices): ReactNode {
  const { stale } = useHome();
  useIntent('gateway', ({ section }) => document.getElementById(`gateway-${section}`)?.scrollIntoView());
  return (
    <ScreenBody>
      <Banner>{t('attach.no.ownGateway')}</Banner>
      {problem && !stale && <Banner tone="warn">{say(problem)}</Banner>}
      <Section id="gateway-channels" title={t('gateway.channels')}>
        {channels.length === 0 ? (
          !problem && <NoRows>{t('openclaw.noChannels')}</NoRows>
        ) : (
          <Rows>
            {channels.map((status) => (
              <ChannelRow key={channelTitle(status)} status={status} />
            ))}
          </Rows>
        )}
      </Section>
      <Section id="gateway-cron" title={t('gateway.cron')}>
        {jobs.length === 0 ? (
          !problem && <NoRows>{t('openclaw.noJobs')}</NoRows>
        ) : (
          <Rows>
            {jobs.map((job) => (
              <JobRow key={job.id} job={job} />
            ))}
          </Rows>
        )}
      </Section>
    </ScreenBody>
  );
}

/** What an attached OpenClaw runs. The operator's jobs can be paused; the rest is set up in OpenClaw. */
export function OpenClawSections(): ReactNode {
  const services = useRead('home.services', {});
  return <WhenLoaded load={services}>{(data) => <Lists {...data} />}</WhenLoaded>;
}
