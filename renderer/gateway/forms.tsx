import { type ChangeEvent, type ReactNode, useState } from 'react';
import type { SecretState } from '../../shared/api/setup';
import { say, t, useAction } from '../app';
import { Banner, Button, Checkbox, Dialog, Field, Input } from '../ui';

type TextKey<Values> = { [Key in keyof Values]: string extends Values[Key] ? Key : never }[keyof Values];
type TextBinding = Readonly<{ value: string; onChange(event: ChangeEvent<{ value: string }>): void }>;

export type Draft<Values> = Readonly<{
  values: Values;
  set(change: Partial<Values>): void;
  /** The props of an input that edits this value. */
  text(key: TextKey<Values>): TextBinding;
}>;

export function draftOf<Values>(values: Values, set: Draft<Values>['set']): Draft<Values> {
  const text = (key: TextKey<Values>): TextBinding => ({
    value: String(values[key] ?? ''),
    onChange: (event) => set({ [key]: event.target.value } as Partial<Values>),
  });
  return { values, set, text };
}

export function useDraft<Values extends object>(initial: Values): Draft<Values> {
  const [values, setValues] = useState(initial);
  return draftOf(values, (change) => setValues((before) => ({ ...before, ...change })));
}

/** A draft for each row of a list that is being edited. */
export function rowDrafts<Row extends object>(rows: readonly Row[], setRows: (rows: Row[]) => void): Draft<Row>[] {
  return rows.map((row, index) => draftOf(row, (change) => setRows(rows.with(index, { ...row, ...change }))));
}

/** Ids as people type or paste them. */
export function splitIds(text: string): string[] {
  return text
    .normalize('NFKC')
    .split(/[\s,;、]+/)
    .filter(Boolean);
}

/** What a secret's field holds: new text, nothing to keep the saved one, or null to remove it. */
export type SecretDraft = string | null | undefined;

type SecretProps = Readonly<{
  label: string;
  hint: string;
  saved: SecretState;
  optional?: boolean;
  value: SecretDraft;
  onChange(value: SecretDraft): void;
}>;

export function SecretField({ label, hint, saved, optional, value, onChange }: SecretProps): ReactNode {
  return (
    <div className="flex flex-col gap-1">
      <Field label={label} hint={hint}>
        <Input
          type="password"
          autoComplete="off"
          required={!optional && saved === 'none'}
          placeholder={saved === 'none' || value === null ? undefined : t(`gateway.secret.${saved}`)}
          value={value ?? ''}
          onChange={(event) => onChange(event.target.value || undefined)}
        />
      </Field>
      {optional && saved !== 'none' && (
        <Checkbox
          label={t('gateway.secret.forget')}
          checked={value === null}
          onChange={(forget) => onChange(forget ? null : undefined)}
        />
      )}
    </div>
  );
}

type FormProps = Readonly<{
  title: string;
  description?: string;
  size?: 'sm' | 'md' | 'lg';
  /** Shown above the buttons, where it stays in view however long the form is. */
  notice?: ReactNode;
  onSave(): Promise<unknown>;
  onRemove?(): Promise<unknown>;
  /** What removing would do, shown between the two presses. */
  beforeRemoving?: ReactNode;
  onClose(): void;
  children: ReactNode;
}>;

/** It stays open, with what was typed, until saving succeeds. Removing takes a second press. */
export function FormDialog({
  onSave,
  onRemove,
  beforeRemoving,
  size = 'md',
  notice,
  children,
  ...dialog
}: FormProps): ReactNode {
  const [removing, setRemoving] = useState(false);
  // A refusal was of the form as it then stood.
  const [editedSince, setEditedSince] = useState(false);
  const { run, busy, error } = useAction(async (work: () => Promise<unknown>) => {
    setEditedSince(false);
    await work();
    dialog.onClose();
  });
  const footer = (
    <div className="flex min-w-0 flex-1 flex-col gap-3">
      {(removing && beforeRemoving) || notice}
      {error && !editedSince && <Banner tone="danger">{say(error.reason)}</Banner>}
      <div className="flex justify-end gap-2">
        {onRemove && (
          <Button
            variant={removing ? 'danger' : 'ghost'}
            className="mr-auto"
            onClick={() => (removing ? run(onRemove) : setRemoving(true))}
            onBlur={() => setRemoving(false)}
          >
            {t(removing ? 'gateway.removeForGood' : 'gateway.remove')}
          </Button>
        )}
        <Button onClick={dialog.onClose}>{t('ui.cancel')}</Button>
        <Button type="submit" variant="primary" busy={busy}>
          {t('ui.save')}
        </Button>
      </div>
    </div>
  );
  return (
    <Dialog {...dialog} size={size} footer={footer} onSubmit={() => run(onSave)}>
      <div className="contents *:shrink-0" onChange={() => setEditedSince(true)}>
        {children}
      </div>
    </Dialog>
  );
}
