import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CronJobView } from '../../shared/api/cron';
import type { SetupState } from '../../shared/api/setup';
import { MINUTE_MS } from '../../shared/time/units';
import { call, formatRelative, say, t, useAction, useEvent, useHome, useNow, useRead, useRefusal } from '../app';
import { Button, notify, Section, WhenLoaded } from '../ui';
import { JobDialog } from './JobDialog';
import { EditButton, NoRows, Row, Rows } from './Rows';
import { formatRun, Schedule, useNextRun } from './Schedule';

function Upcoming({ job }: Readonly<{ job: CronJobView }>): ReactNode {
  const now = useNow(MINUTE_MS);
  const nextWord = useHome().serving ? 'gateway.cron.next' : 'gateway.cron.nextIfServing';
  const { atMs, fault } = useNextRun(job);
  if (!job.enabled) return t('gateway.off');
  if (job.nextRunAt) return t(nextWord, { when: formatRun(job.nextRunAt, now, job.timeZone) });
  if (atMs) return t('gateway.cron.allOff');
  return <span className="text-warn">{fault ? say(fault.why) : t('schedule.never')}</span>;
}

function JobRow({ job, onEdit }: Readonly<{ job: CronJobView; onEdit(): void }>): ReactNode {
  const { id, name, schedule, timeZone, agentId, delivery, lastRun } = job;
  const now = useNow(MINUTE_MS);
  const route = JSON.stringify([agentId, delivery]);
  const [triedRoute, setTriedRoute] = useState(route);
  const { run, busy, error } = useAction(async () => {
    setTriedRoute(route);
    await call('cron.run', { id });
    notify(t('gateway.cron.ran', { name }));
  });
  const failure = busy ? undefined : (lastRun?.failure ?? (triedRoute === route && error?.reason));
  const actions = (
    <>
      <Button size="sm" busy={busy} refusal={useRefusal('cron.run')} onClick={() => run()}>
        {t('gateway.cron.run')}
      </Button>
      <EditButton name={name} refusal={useRefusal('cron.save')} onClick={onEdit} />
    </>
  );
  return (
    <Row name={name} actions={actions}>
      <Schedule schedule={schedule} timeZone={timeZone} />
      <Upcoming job={job} />
      {lastRun && ' · '}
      {lastRun && (
        <span className={lastRun.failed ? 'text-danger' : undefined}>
          {t(lastRun.failed ? 'gateway.cron.lastFailed' : 'gateway.cron.last', {
            when: formatRelative(lastRun.atMs, now),
          })}
        </span>
      )}
      {failure && <p className="text-danger">{say(failure)}</p>}
    </Row>
  );
}

export function CronSection({ setup }: Readonly<{ setup: SetupState }>): ReactNode {
  const jobs = useRead('cron.list', {});
  const [editing, setEditing] = useState<{ job?: CronJobView }>();
  useEvent(
    'chat.backlogChanged',
    ({ handle }) => jobs.data?.some(({ lastRun }) => lastRun?.handle === handle) && jobs.reload(),
  );
  const add = (
    <Button size="sm" icon={Plus} refusal={useRefusal('cron.save')} onClick={() => setEditing({})}>
      {t('gateway.cron.add')}
    </Button>
  );
  return (
    <Section id="gateway-cron" title={t('gateway.cron')} actions={add}>
      <WhenLoaded load={jobs}>
        {(list) =>
          list.length === 0 ? (
            <NoRows>{t('gateway.cron.none')}</NoRows>
          ) : (
            <Rows>
              {list.map((job) => (
                <JobRow key={job.id} job={job} onEdit={() => setEditing({ job })} />
              ))}
            </Rows>
          )
        }
      </WhenLoaded>
      {editing && <JobDialog {...editing} setup={setup} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}
