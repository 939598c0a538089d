import type { ReactNode } from 'react';
import type { SetupState } from '../../shared/api/setup';
import { formatChannel, t } from '../app';
import { Field, Input, Select } from '../ui';
import type { Draft } from './forms';

/** `target` is `none`, `last` or a channel. */
type Delivery = { target: string; to: string };

export function isChannelTarget(target: string): boolean {
  return target !== 'none' && target !== 'last';
}

export function targetName(target: string): string {
  return target === 'none' || target === 'last' ? t(`gateway.deliverTo.${target}`) : formatChannel(target);
}

type Props = Readonly<{ setup: SetupState; draft: Draft<Delivery>; offerLast?: boolean }>;

export function DeliveryFields({ setup, draft: { values, set, text }, offerLast }: Props): ReactNode {
  const channels = setup.channels.map(({ channel }) => channel);
  const targets = new Set(['none', ...(offerLast ? ['last'] : []), ...channels, values.target]);
  return (
    <div className="grid grid-cols-2 gap-3">
      <Field label={t('gateway.deliverTo')}>
        <Select
          value={values.target}
          options={[...targets].map((value) => ({ value, label: targetName(value) }))}
          onChange={(target) => set({ target })}
        />
      </Field>
      {isChannelTarget(values.target) && (
        <Field label={t('gateway.chatId')}>
          <Input required {...text('to')} />
        </Field>
      )}
    </div>
  );
}
