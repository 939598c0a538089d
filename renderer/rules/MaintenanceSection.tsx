import type { ComponentProps, ReactNode } from 'react';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import { periodText } from '../../shared/maintenance/reasons';
import { formatBytes, formatNumber, say, t } from '../app';
import { Card, Checkbox, Field, Section, Select } from '../ui';
import { configWith, type SectionProps } from './form';
import { ValueField } from './ValueField';

type Key = 'pruneAfter' | 'maxEntries' | 'resetArchiveRetention' | 'maxDiskBytes' | 'highWaterBytes';

export function MaintenanceSection({ form }: SectionProps): ReactNode {
  const settings = form.draft.maintenance ?? {};
  const policy = maintenancePolicy(configWith(form, form.draft));
  const period = (ms: number | null): string => (ms === null ? t('rules.resets.noLimit') : say(periodText(ms)));
  const size = (bytes?: number): string => (bytes === undefined ? t('rules.resets.noLimit') : formatBytes(bytes));
  const field = (key: Key, kind: ComponentProps<typeof ValueField>['kind'], placeholder: string): ReactNode => (
    <ValueField
      form={form}
      path={['maintenance', key]}
      kind={kind}
      label={t(`rules.maintenance.${key}`)}
      hint={t(`rules.maintenance.${key}.hint`)}
      placeholder={placeholder}
    />
  );
  const switchOff = (key: 'resetArchiveRetention' | 'maxDiskBytes'): ReactNode => (
    <Checkbox
      label={t(`rules.maintenance.${key}.off`)}
      checked={settings[key] === false}
      onChange={(off) => form.set(['maintenance', key], off ? false : form.rules.session.maintenance?.[key] || null)}
      className="col-span-2"
    />
  );
  const modes = (['enforce', 'warn'] as const).map((value) => ({ value, label: t(`rules.maintenance.${value}`) }));
  return (
    <Section
      id="rules-maintenance"
      title={t('rules.maintenance')}
      description={t(policy.shelves ? 'rules.maintenance.about.shelving' : 'rules.maintenance.about')}
    >
      <Card className="grid grid-cols-2 gap-3 p-3">
        <Field label={t('rules.maintenance.mode')} className="col-span-2">
          <Select value={policy.mode} options={modes} onChange={(mode) => form.set(['maintenance', 'mode'], mode)} />
        </Field>
        {field('pruneAfter', 'duration', period(policy.pruneAfterMs))}
        {field('maxEntries', 'number', formatNumber(policy.maxEntries))}
        {field('resetArchiveRetention', 'duration', period(policy.resetArchiveRetentionMs))}
        {field('maxDiskBytes', 'size', size(policy.disk?.maxBytes))}
        {(policy.disk || settings.highWaterBytes !== undefined) &&
          field('highWaterBytes', 'size', size(policy.disk?.highWaterBytes))}
        {switchOff('resetArchiveRetention')}
        {form.rules.generation === 'sqlite' && switchOff('maxDiskBytes')}
      </Card>
    </Section>
  );
}
