import { type ReactNode, useState } from 'react';
import { valueAt } from '../../shared/config/edit/edits';
import { t } from '../app';
import { Field, Input } from '../ui';
import { type SectionProps, typedNumber, typedPeriod, typedText } from './form';

type Props = SectionProps &
  Readonly<{
    path: readonly string[];
    kind: 'number' | 'duration' | 'size';
    label: string;
    hint: string;
    /** What a blank field stands for. */
    placeholder: string;
  }>;

const READERS = { number: typedNumber, duration: typedPeriod, size: typedText };

/** One setting as a line of text. A setting that is switched off with `false` cannot be typed in. */
export function ValueField({ form, path, kind, label, hint, placeholder }: Props): ReactNode {
  const value = valueAt(form.draft, path);
  // "30 days" stays as it is while it is typed, and the draft has `30d`.
  const [typed, setTyped] = useState<string>();
  const read = READERS[kind];
  const shown = typed !== undefined && read(typed) === (value ?? null) ? typed : String(value ?? '');
  return (
    <Field label={label} hint={hint} error={form.isInvalid(path) && t(`rules.invalid.${kind}`)}>
      <Input
        inputMode={kind === 'number' ? 'numeric' : undefined}
        disabled={value === false}
        value={value === false ? '' : shown}
        placeholder={value === false ? t('rules.resets.noLimit') : placeholder}
        onChange={({ target }) => {
          setTyped(target.value);
          form.set(path, read(target.value));
        }}
        onBlur={() => setTyped(undefined)}
      />
    </Field>
  );
}
