import { Plus, X } from 'lucide-react';
import { Fragment, type ReactNode, useRef } from 'react';
import type { ModelForm, ModelView } from '../../shared/api/setup';
import { invalidForm } from '../../shared/setup/forms';
import { reason } from '../../shared/words';
import { formatNumber, t } from '../app';
import { Button, Input } from '../ui';
import { rowDrafts } from './forms';

const COLUMNS = [
  ['id', 'gateway.model.id'],
  ['alias', 'gateway.model.alias'],
  ['contextWindow', 'gateway.model.window'],
  ['inputPrice', 'gateway.model.inputPrice'],
  ['outputPrice', 'gateway.model.outputPrice'],
] as const;

export type ModelDraft = Record<(typeof COLUMNS)[number][0] | 'key', string> & Pick<ModelView, 'was'>;

export function modelDraft(model: Partial<ModelView> = {}): ModelDraft {
  const texts = COLUMNS.map(([column]) => [column, String(model[column] ?? '')]);
  return { key: crypto.randomUUID(), was: model.was, ...Object.fromEntries(texts) };
}

/** Takes `128,000` and `128k` too. */
function numberIn(text: string): number | null {
  const plain = text
    .normalize('NFKC')
    .trim()
    .replace(/(?<=^[1-9][\d, ]*)[, ](?=\d{3}\b)/g, '');
  const [, digits, thousands] = /^(\d*\.?\d+) ?(k)?$/i.exec(plain) ?? [];
  if (plain && !digits) throw invalidForm(reason('setup.notANumber', { text }));
  return digits ? Number(thousands ? `${digits}e3` : digits) : null;
}

export function modelForm({ id, was, alias, contextWindow, inputPrice, outputPrice }: ModelDraft): ModelForm {
  const prices = { inputPrice: numberIn(inputPrice), outputPrice: numberIn(outputPrice) };
  return { id, was, alias, contextWindow: numberIn(contextWindow), ...prices };
}

function windowPlaceholder(serverWindow: number | undefined): string {
  return serverWindow ? formatNumber(serverWindow) : t('gateway.model.automatic');
}

type Props = Readonly<{
  models: readonly ModelDraft[];
  serverWindowOf(id: string): number | undefined;
  onChange(models: ModelDraft[]): void;
}>;

export function ModelTable({ models, serverWindowOf, onChange }: Props): ReactNode {
  const add = useRef<HTMLButtonElement>(null);
  function remove(row: ModelDraft): void {
    add.current?.focus();
    onChange(models.filter((other) => other !== row));
  }
  return (
    <>
      <div className="grid grid-cols-[3fr_1.5fr_1.5fr_1.2fr_1.2fr_auto] gap-x-2 gap-y-1">
        {COLUMNS.map(([column, label]) => (
          <span key={column} className="self-end font-medium text-sm">
            {t(label)}
          </span>
        ))}
        <span />
        {rowDrafts(models, onChange).map(({ values: row, text }) => (
          <Fragment key={row.key}>
            {COLUMNS.map(([column, label]) => (
              <Input
                key={column}
                aria-label={t(label)}
                required={column === 'id'}
                placeholder={column === 'contextWindow' ? windowPlaceholder(serverWindowOf(row.id)) : undefined}
                className="w-full"
                {...text(column)}
              />
            ))}
            <Button
              variant="ghost"
              icon={X}
              label={t('gateway.removeNamed', { name: row.id })}
              className={models.length === 1 ? 'invisible' : undefined}
              onClick={() => remove(row)}
            />
          </Fragment>
        ))}
      </div>
      <div className="flex items-center gap-3">
        <Button ref={add} size="sm" icon={Plus} onClick={() => onChange([...models, modelDraft()])}>
          {t('gateway.model.add')}
        </Button>
        <p className="text-muted text-sm">{t('gateway.model.hint')}</p>
      </div>
    </>
  );
}
