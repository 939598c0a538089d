import type { ReactNode } from 'react';
import { valueAt } from '../../shared/config/edit/edits';
import { t } from '../app';
import { Field, Input } from '../ui';
import { type SectionProps, typedNumber, typedText } from './form';

type Props = SectionProps &
  Readonly<{
    path: readonly string[];
    kind: 'number' | 'duration' | 'size';
    label: string;
    hint: string;
    /** What a blank field stands for. */
    placeholder: string;
  }>;

/** One setting as a line of text. A setting that is switched off with `false` cannot be typed in. */
export function ValueField({ form, path, kind, label, hint, placeholder }: Props): ReactNode {
  const value = valueAt(form.draft, path);
  return (
    <Field label={label} hint={hint} error={form.isInvalid(path) && t(`rules.invalid.${kind}`)}>
      <Input
        inputMode={kind === 'number' ? 'numeric' : undefined}
        disabled={value === false}
        value={value === false ? '' : String(value ?? '')}
        placeholder={value === false ? t('rules.resets.noLimit') : placeholder}
        onChange={({ target }) =>
          form.set(path, kind === 'number' ? typedNumber(target.value) : typedText(target.value))
        }
      />
    </Field>
  );
}
