import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CronJobView } from '../../shared/api/cron';
import type { SetupState } from '../../shared/api/setup';
import { MINUTE_MS } from '../../shared/time/units';
import {
  call,
  formatMoment,
  formatRelative,
  say,
  t,
  useAction,
  useEvent,
  useHome,
  useNow,
  useRead,
  useRefusal,
} from '../app';
import { Button, Code, Field, Input, notify, Section, Select, Switch, Textarea, WhenLoaded } from '../ui';
import { DeliveryFields, isChannelTarget } from './DeliveryFields';
import { FormDialog, useDraft } from './forms';
import { EditButton, NoRows, Row, Rows } from './Rows';

function JobDialog({
  job,
  setup,
  onClose,
}: Readonly<{ job?: CronJobView; setup: SetupState; onClose(): void }>): ReactNode {
  const {
    name = '',
    schedule = '0 8 * * *',
    timeZone = '',
    message = '',
    enabled = true,
    agentId,
    delivery,
  } = job ?? {};
  const draft = useDraft({
    name,
    schedule,
    timeZone,
    message,
    enabled,
    agentId,
    target: delivery?.channel ?? 'none',
    to: delivery?.to ?? '',
  });
  const { values, set, text } = draft;
  const { target, to, ...fields } = values;
  const save = (): Promise<unknown> =>
    call('cron.save', {
      ...fields,
      id: job?.id,
      timeZone: fields.timeZone.trim() || undefined,
      delivery: isChannelTarget(target) ? { channel: target, to } : undefined,
    });
  return (
    <FormDialog
      title={job ? t('gateway.editNamed', { name }) : t('gateway.cron.add')}
      onSave={save}
      onRemove={job && (() => call('cron.remove', { id: job.id }))}
      onClose={onClose}
    >
      <div className="flex gap-3">
        <Field label={t('gateway.name')} className="flex-1">
          <Input required {...text('name')} />
        </Field>
        {setup.agentIds.length > 1 && (
          <Field label={t('gateway.cron.agent')} className="w-40">
            <Select
              value={values.agentId ?? setup.agentIds[0]}
              options={setup.agentIds.map((value) => ({ value, label: value }))}
              onChange={(agentId) => set({ agentId })}
            />
          </Field>
        )}
      </div>
      <div className="grid grid-cols-2 gap-3">
        <Field label={t('gateway.cron.schedule')} hint={t('gateway.cron.scheduleHint')}>
          <Input required className="font-mono" {...text('schedule')} />
        </Field>
        <Field label={t('gateway.cron.zone')}>
          <Input placeholder={t('gateway.cron.zoneDefault')} {...text('timeZone')} />
        </Field>
      </div>
      <Field label={t('gateway.cron.message')}>
        <Textarea required {...text('message')} />
      </Field>
      <DeliveryFields setup={setup} draft={draft} />
      {job && <Switch label={t('gateway.enabled')} checked={values.enabled} onChange={(enabled) => set({ enabled })} />}
    </FormDialog>
  );
}

function JobRow({ job, onEdit }: Readonly<{ job: CronJobView; onEdit(): void }>): ReactNode {
  const { id, name, enabled, nextRunAt, lastRun } = job;
  const now = useNow(MINUTE_MS);
  const nextWord = useHome().serving ? 'gateway.cron.next' : 'gateway.cron.nextIfServing';
  const { run, busy, error } = useAction(async () => {
    await call('cron.run', { id });
    notify(t('gateway.cron.ran', { name }));
  });
  const failure = busy ? undefined : (lastRun?.failure ?? error?.reason);
  const actions = (
    <>
      <Button size="sm" busy={busy} refusal={useRefusal('cron.run')} onClick={() => run()}>
        {t('gateway.cron.run')}
      </Button>
      <EditButton name={name} refusal={useRefusal('cron.save')} onClick={onEdit} />
    </>
  );
  return (
    <Row name={name} title={<Code>{job.schedule}</Code>} actions={actions}>
      {enabled && nextRunAt ? t(nextWord, { when: formatMoment(nextRunAt, now) }) : t('gateway.off')}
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
