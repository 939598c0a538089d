import type { ReactNode } from 'react';
import { DM_SCOPES, type DmScope } from '../../shared/config/session-schema';
import { t } from '../app';
import { RadioCards, Section } from '../ui';
import type { SectionProps } from './form';

export function ScopeSection({ form }: SectionProps): ReactNode {
  const options = DM_SCOPES.map((value) => ({
    value,
    label: t(`rules.scope.${value}`),
    hint: t(`rules.scope.${value}.hint`),
  }));
  const choose = (scope: DmScope): void =>
    form.set(['dmScope'], scope === 'main' && form.rules.session.dmScope === undefined ? null : scope);
  return (
    <Section id="rules-scope" title={t('rules.scope')} description={t('rules.scope.about')}>
      <RadioCards
        label={t('rules.scope')}
        value={form.draft.dmScope ?? 'main'}
        options={options}
        onChange={choose}
        className="@lg:grid-cols-2"
      />
    </Section>
  );
}
