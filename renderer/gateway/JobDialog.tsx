import { type ReactNode, useId } from 'react';
import type { CronJobView } from '../../shared/api/cron';
import type { SetupState } from '../../shared/api/setup';
import { typedSchedule } from '../../shared/setup/schedule';
import { MINUTE_MS } from '../../shared/time/units';
import { call, say, t, useNow } from '../app';
import { Field, Input, notify, Select, Switch, Textarea } from '../ui';
import { DeliveryFields, isChannelTarget } from './DeliveryFields';
import { FormDialog, useDraft } from './forms';
import { formatRun, Schedule, useNextRun } from './Schedule';

type Props = Readonly<{ job?: CronJobView; setup: SetupState; onClose(): void }>;

export function JobDialog({ job, setup, onClose }: Props): ReactNode {
  const draft = useDraft({
    name: job?.name ?? '',
    schedule: job?.schedule ?? '0 8 * * *',
    timeZone: job?.timeZone ?? '',
    message: job?.message ?? '',
    enabled: job?.enabled ?? true,
    agentId: job?.agentId,
    target: job?.delivery?.channel ?? 'none',
    to: job?.delivery?.to ?? '',
  });
  const { values, set, text } = draft;
  const { target, to, ...fields } = values;
  const timing = { schedule: typedSchedule(values.schedule), timeZone: values.timeZone.trim() || undefined };
  const { atMs, fault } = useNextRun(timing);
  const nowMs = useNow(MINUTE_MS);
  const hintId = useId();

  async function save(): Promise<void> {
    const delivery = isChannelTarget(target) ? { channel: target, to } : undefined;
    await call('cron.save', { ...fields, ...timing, id: job?.id, delivery });
    // Enter may have saved the form before its warning was read.
    if (atMs === null && values.enabled) notify(t('schedule.never'), { tone: 'warning' });
  }

  return (
    <FormDialog
      title={job ? t('gateway.editNamed', { name: job.name }) : t('gateway.cron.add')}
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
        {job && (
          <Switch
            label={t('gateway.enabled')}
            className="mb-1 self-end"
            checked={values.enabled}
            onChange={(enabled) => set({ enabled })}
          />
        )}
      </div>
      <div className="grid grid-cols-[2fr_1fr] gap-x-3 gap-y-1">
        <Field label={t('gateway.cron.schedule')}>
          <Input
            required
            aria-describedby={hintId}
            aria-invalid={fault?.field === 'schedule'}
            className="font-mono"
            {...text('schedule')}
          />
        </Field>
        <Field label={t('gateway.cron.zone')}>
          <Input
            aria-invalid={fault?.field === 'timeZone'}
            placeholder={t('gateway.cron.zoneDefault')}
            {...text('timeZone')}
          />
        </Field>
        <p id={hintId} className="col-span-2 text-muted text-sm">
          {t('gateway.cron.scheduleHint')}
        </p>
        <div role="status" className="col-span-2 min-h-12 rounded-lg bg-sunken px-3 py-1.5 text-sm wrap-anywhere">
          {fault ? (
            timing.schedule && <p className="text-warn">{say(fault.why)}</p>
          ) : (
            <>
              <Schedule {...timing} />
              <p className={atMs === null ? 'text-warn' : 'text-muted'}>
                {atMs === null
                  ? t('schedule.never')
                  : t('gateway.cron.next', { when: formatRun(atMs, nowMs, timing.timeZone) })}
              </p>
            </>
          )}
        </div>
      </div>
      <Field label={t('gateway.cron.message')}>
        <Textarea required rows={2} {...text('message')} />
      </Field>
      <DeliveryFields setup={setup} draft={draft} />
    </FormDialog>
  );
}
