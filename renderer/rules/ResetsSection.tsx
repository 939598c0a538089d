import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { valueAt } from '../../shared/config/edit/edits';
import type { ResetBlock } from '../../shared/config/session-schema';
import { type ResetPolicy, resetPolicy, type SessionType } from '../../shared/lifecycle/policy';
import { formatChannel, t } from '../app';
import { Button, Card, Field, Input, Menu, MenuItem, MenuLabel, Section, Select } from '../ui';
import { configWith, type Form, type SectionProps, typedNumber } from './form';
import { ValueField } from './ValueField';

const TYPES = ['direct', 'group', 'thread'] as const;
const HOURS = Array.from({ length: 24 }, (_, hour) => ({ value: hour, label: `${String(hour).padStart(2, '0')}:00` }));

type Rule = Readonly<{ label: string; path: readonly string[]; policy: ResetPolicy; removable: boolean }>;

/** The fields show what is in force, inherited or not; the idle time alone can be blank. */
function RuleRow({ form, rule }: SectionProps & Readonly<{ rule: Rule }>): ReactNode {
  const { label, path, policy, removable } = rule;
  const block = (valueAt(form.draft, path) ?? {}) as ResetBlock;
  const modes =
    form.rules.generation === 'sqlite' ? (['daily', 'idle', 'none'] as const) : (['daily', 'idle'] as const);
  const inheritedMinutes = block.idleMinutes === undefined && policy.idleMinutes;
  return (
    <fieldset aria-label={label} className="min-w-0 px-3 pt-2 pb-3">
      <div className="mb-1 flex h-6 items-center gap-2">
        <span className="truncate font-medium">{label}</span>
        <span className="min-w-0 flex-1 excerpt font-mono text-muted text-xs">{path.join('.')}</span>
        {removable && (
          <Button
            size="sm"
            variant="ghost"
            icon={Trash2}
            label={t('rules.resets.remove', { label })}
            className="-mr-1"
            onClick={() => form.set(path, null)}
          />
        )}
      </div>
      <div className="grid grid-cols-3 gap-2">
        <Field label={t('rules.resets.mode')}>
          <Select
            value={policy.mode}
            options={modes.map((value) => ({ value, label: t(`rules.resets.${value}`) }))}
            onChange={(mode) => form.set([...path, 'mode'], mode)}
          />
        </Field>
        {policy.mode === 'daily' && (
          <Field label={t('rules.resets.hour')}>
            <Select value={policy.atHour} options={HOURS} onChange={(hour) => form.set([...path, 'atHour'], hour)} />
          </Field>
        )}
        {policy.mode !== 'none' && (
          <Field
            label={t('rules.resets.minutes')}
            error={form.isInvalid([...path, 'idleMinutes']) && t('rules.invalid.number')}
          >
            <Input
              inputMode="numeric"
              value={block.idleMinutes ?? ''}
              placeholder={
                inheritedMinutes
                  ? t('rules.resets.inherited', { minutes: String(inheritedMinutes) })
                  : t('rules.resets.noLimit')
              }
              onChange={(event) => form.set([...path, 'idleMinutes'], typedNumber(event.target.value))}
            />
          </Field>
        )}
      </div>
      {policy.mode === 'idle' && !policy.idleMinutes && (
        <p className="mt-1 text-muted text-sm">{t('rules.resets.idleForever')}</p>
      )}
    </fieldset>
  );
}

function rulesOf(form: Form): { present: Rule[]; absent: Rule[] } {
  const { draft, rules } = form;
  const policyOf = (type: SessionType, channel?: string): ResetPolicy =>
    resetPolicy(configWith(form, draft), type, channel);
  const ofType = (type: SessionType): Rule => {
    const legacy = type === 'direct' && !draft.resetByType?.direct && draft.resetByType?.dm;
    return {
      label: t(`rules.resets.${type}`),
      path: ['resetByType', legacy ? 'dm' : type],
      policy: policyOf(type),
      removable: true,
    };
  };
  const ofChannel = (channel: string): Rule => ({
    label: formatChannel(channel),
    path: ['resetByChannel', channel],
    policy: policyOf('direct', channel),
    removable: true,
  });
  const channels = new Set([...Object.keys(draft.resetByChannel ?? {}), ...rules.channels, 'telegram', 'discord']);
  const overrides = [...TYPES.map(ofType), ...[...channels].map(ofChannel)];
  const exists = ({ path }: Rule): boolean => valueAt(draft, path) !== undefined;
  const general = { ...draft, resetByType: draft.resetByType && {} };
  const policy = resetPolicy(configWith(form, general), 'direct', undefined);
  return {
    present: [
      { label: t('rules.resets.default'), path: ['reset'], policy, removable: false },
      ...overrides.filter(exists),
    ],
    absent: overrides.filter((rule) => !exists(rule)),
  };
}

export function ResetsSection({ form }: SectionProps): ReactNode {
  const { present, absent } = rulesOf(form);
  // A channel's block inherits nothing, so it starts as a copy of what was in force.
  const add = ({ path, policy: { mode, atHour, idleMinutes } }: Rule): void =>
    form.set(
      path,
      path[0] === 'resetByType'
        ? { mode }
        : { mode, ...(mode === 'daily' && { atHour }), ...(idleMinutes && { idleMinutes }) },
    );
  const items = (table: string): ReactNode =>
    absent
      .filter(({ path }) => path[0] === table)
      .map((rule) => (
        <MenuItem key={rule.path[1]} onSelect={() => add(rule)}>
          {rule.label}
        </MenuItem>
      ));
  const trigger = (
    <Button size="sm" icon={Plus}>
      {t('rules.resets.add')}
    </Button>
  );
  const menu = (
    <Menu trigger={trigger}>
      <MenuLabel>{t('rules.resets.byType')}</MenuLabel>
      {items('resetByType')}
      <MenuLabel>{t('rules.resets.byChannel')}</MenuLabel>
      {items('resetByChannel')}
    </Menu>
  );
  return (
    <Section
      id="rules-resets"
      title={t('rules.resets')}
      description={t('rules.resets.about')}
      actions={absent.length > 0 && menu}
    >
      <Card className="divide-y">
        {present.map((rule) => (
          <RuleRow key={rule.path.join('.')} form={form} rule={rule} />
        ))}
        {form.rules.session.idleMinutes !== undefined && (
          <div className="p-3">
            <ValueField
              form={form}
              path={['idleMinutes']}
              kind="number"
              label={t('rules.resets.legacy')}
              hint={t('rules.resets.legacy.hint')}
              placeholder={t('rules.resets.noLimit')}
            />
          </div>
        )}
      </Card>
    </Section>
  );
}
