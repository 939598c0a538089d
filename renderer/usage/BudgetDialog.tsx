import { type ReactNode, useState } from 'react';
import { dailyBudgetSchema } from '../../shared/api/usage';
import { call, t, useDesktop, useRead } from '../app';
import { ConfirmDialog, Field, Input } from '../ui';

/** Null for none, and nothing for what is no amount. A comma could mark decimals or thousands, so it must be plain which. */
function amountIn(text: string): number | null | undefined {
  const bare = text
    .normalize('NFKC')
    .trim()
    .replace(/^\$\s*/, '')
    .replace(/^(\d+),(\d\d?)$/, '$1.$2');
  if (bare === '') return null;
  return /^\d*\.?\d+$/.test(bare) ? dailyBudgetSchema.safeParse(Number(bare)).data : undefined;
}

export function BudgetDialog({ offered, onClose }: Readonly<{ offered?: number; onClose: () => void }>): ReactNode {
  const { dailyBudget } = useDesktop().preferences;
  const [text, setText] = useState((offered ?? dailyBudget)?.toFixed(2) ?? '');
  const days = useRead('usage.report', {}).data?.groups;
  const amount = amountIn(text);
  const invalid = amount === undefined ? t('usage.budget.invalid') : null;
  const over =
    amount && days ? t('usage.budget.daysOver', { amount: days.filter(({ cost }) => cost > amount).length }) : '';
  return (
    <ConfirmDialog
      title={t('usage.budget')}
      description={t('usage.budget.about')}
      confirmLabel={t('ui.save')}
      refusal={invalid}
      onConfirm={() => call('desktop.setPreferences', { dailyBudget: amount })}
      onClose={onClose}
    >
      <Field label={t('usage.budget.field')} hint={`${over} ${t('usage.budget.hint')}`} error={invalid}>
        <Input inputMode="decimal" value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
    </ConfirmDialog>
  );
}
