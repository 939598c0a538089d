import { Plus, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { ModelForm, ProviderView } from '../../shared/api/setup';
import { MODEL_APIS } from '../../shared/config/providers';
import { invalidForm } from '../../shared/setup/forms';
import type { ModelName } from '../../shared/setup/models';
import { reason } from '../../shared/words';
import { call, say, t, useLoad } from '../app';
import { Banner, Button, Field, Input, Select, type Tone } from '../ui';
import { FormDialog, rowDrafts, type SecretDraft, SecretField, useDraft } from './forms';

const OPENAI = 'openai-completions';
const SERVICES = {
  OpenAI: { id: 'openai', baseUrl: 'https://api.openai.com/v1', api: OPENAI },
  Anthropic: { id: 'anthropic', baseUrl: 'https://api.anthropic.com', api: 'anthropic-messages' },
  OpenRouter: { id: 'openrouter', baseUrl: 'https://openrouter.ai/api/v1', api: OPENAI },
  Ollama: { id: 'ollama', baseUrl: 'http://127.0.0.1:11434/v1', api: OPENAI },
  'llama.cpp': { id: 'llamacpp', baseUrl: 'http://127.0.0.1:8080/v1', api: OPENAI },
};
const OTHER_SERVICE = { id: '', baseUrl: '', api: OPENAI };
type Service = keyof typeof SERVICES | null;

const COLUMNS = [
  ['id', 'gateway.model.id'],
  ['alias', 'gateway.model.alias'],
  ['contextWindow', 'gateway.model.window'],
  ['inputPrice', 'gateway.model.inputPrice'],
  ['outputPrice', 'gateway.model.outputPrice'],
] as const;

type ModelDraft = Record<(typeof COLUMNS)[number][0] | 'key', string> & Pick<ModelForm, 'was'>;

function modelDraft(model?: ModelForm): ModelDraft {
  const texts = COLUMNS.map(([column]) => [column, String(model?.[column] ?? '')]);
  return { key: crypto.randomUUID(), was: model?.id, ...Object.fromEntries(texts) };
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

function modelForm({ id, was, alias, contextWindow, inputPrice, outputPrice }: ModelDraft): ModelForm {
  const prices = { inputPrice: numberIn(inputPrice), outputPrice: numberIn(outputPrice) };
  return { id, was, alias, contextWindow: numberIn(contextWindow), ...prices };
}

type MovesProps = Readonly<{ id: string; models: readonly ModelName[]; title: string; tone: Tone }>;

/** Who uses a model that would go, and what they would use instead. */
function Moves({ id, models, title, tone }: MovesProps): ReactNode {
  const { data } = useLoad('setup.previewModels', { id, models: [...models] }, { keepPrevious: true });
  if (!data || (!data.newDefault && data.chats === 0)) return null;
  const { newDefault, chats, named } = data;
  const lines = [
    ...(newDefault ? [{ handle: '', name: t('gateway.model.theDefault'), model: newDefault.ref }] : []),
    ...named,
  ];
  return (
    <Banner tone={tone} title={title}>
      <ul>
        {lines.map(({ handle, name, model }) => (
          <li key={handle} className="truncate">
            <bdi>{say(name)}</bdi> → {model ?? t('sessions.noModel')}
          </li>
        ))}
      </ul>
      {chats > named.length && t('audit.moreEvidence', { lines: chats - named.length })}
    </Banner>
  );
}

export function ProviderDialog({
  provider,
  onClose,
}: Readonly<{ provider?: ProviderView; onClose(): void }>): ReactNode {
  const { id, baseUrl, api } = provider ?? SERVICES.OpenAI;
  const { values, set, text } = useDraft({
    id,
    baseUrl,
    api,
    service: 'OpenAI' as Service,
    apiKey: undefined as SecretDraft,
    models: provider?.models.map(modelDraft) ?? [modelDraft()],
  });
  const save = async (): Promise<unknown> =>
    call('setup.saveProvider', {
      id: provider?.id ?? values.id.trim().toLowerCase(),
      isNew: !provider,
      api: MODEL_APIS.find((each) => each === values.api && each !== provider?.api),
      baseUrl: values.baseUrl === provider?.baseUrl ? undefined : values.baseUrl,
      apiKey: values.apiKey,
      models: values.models.map(modelForm),
    });
  const services = (Object.keys(SERVICES) as Service[]).map((value) => ({ value, label: value ?? '' }));

  return (
    <FormDialog
      size="lg"
      title={provider ? t('gateway.editNamed', { name: id }) : t('gateway.provider.add')}
      onSave={save}
      onRemove={provider && (() => call('setup.removeProvider', { id }))}
      notice={
        provider && (
          <Moves
            id={id}
            models={values.models.map(({ id, was }) => ({ id, was }))}
            title={t('gateway.model.onSave')}
            tone="neutral"
          />
        )
      }
      beforeRemoving={<Moves id={id} models={[]} title={t('gateway.model.onRemove')} tone="warn" />}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-3">
        {!provider && (
          <>
            <Field label={t('gateway.provider.kind')}>
              <Select
                value={values.service}
                options={[...services, { value: null, label: t('gateway.provider.other') }]}
                onChange={(service) => set({ service, ...(service ? SERVICES[service] : OTHER_SERVICE) })}
              />
            </Field>
            <Field label={t('gateway.name')}>
              <Input required {...text('id')} />
            </Field>
          </>
        )}
        <Field label={t('gateway.address')}>
          <Input required {...text('baseUrl')} />
        </Field>
        <Field label={t('gateway.provider.api')}>
          <Select
            value={values.api}
            placeholder={values.api}
            options={[
              { value: OPENAI, label: t('gateway.provider.openAiApi') },
              { value: 'anthropic-messages', label: 'Anthropic' },
            ]}
            onChange={(api) => set({ api })}
          />
        </Field>
      </div>
      <SecretField
        optional
        label={t('gateway.provider.key')}
        hint={t('gateway.provider.keyHint')}
        saved={provider?.key ?? 'none'}
        value={values.apiKey}
        onChange={(apiKey) => set({ apiKey })}
      />
      <div className="grid grid-cols-[3fr_1.5fr_1.5fr_1.2fr_1.2fr_auto] gap-x-2 gap-y-1 border-t pt-3">
        {COLUMNS.map(([column, label]) => (
          <span key={column} className="truncate font-medium text-sm">
            {t(label)}
          </span>
        ))}
        <span />
        {rowDrafts(values.models, (models) => set({ models })).map(({ values: row, text }) => (
          <Fragment key={row.key}>
            {COLUMNS.map(([column, label]) => (
              <Input
                key={column}
                aria-label={t(label)}
                required={column === 'id'}
                className="w-full"
                {...text(column)}
              />
            ))}
            <Button
              variant="ghost"
              icon={X}
              label={t('gateway.removeNamed', { name: row.id })}
              className={values.models.length === 1 ? 'invisible' : undefined}
              onClick={() => set({ models: values.models.filter((other) => other !== row) })}
            />
          </Fragment>
        ))}
      </div>
      <div className="flex items-center gap-3">
        <Button size="sm" icon={Plus} onClick={() => set({ models: [...values.models, modelDraft()] })}>
          {t('gateway.model.add')}
        </Button>
        <p className="text-muted text-sm">{t('gateway.model.hint')}</p>
      </div>
    </FormDialog>
  );
}
