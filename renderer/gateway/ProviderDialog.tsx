import { type ReactNode, useState } from 'react';
import type { ProviderDraft, ProviderView, ServerModel } from '../../shared/api/setup';
import { BUILT_IN_PROVIDERS, isHosted } from '../../shared/config/built-in-providers';
import { isWebAddress, MODEL_APIS } from '../../shared/config/providers';
import type { ModelName } from '../../shared/setup/models';
import { own } from '../../shared/values';
import { call, say, t, useRead } from '../app';
import { Banner, Field, Input, Select, type Tone } from '../ui';
import { FormDialog, type SecretDraft, SecretField, useDraft } from './forms';
import { ModelPicker } from './ModelPicker';
import { ModelTable, modelDraft, modelForm } from './ModelTable';

const OPENAI = 'openai-completions';
const PRESETS = [
  ...Object.entries(BUILT_IN_PROVIDERS).map(([id, { name, baseUrl, api }]) => ({ id, name, baseUrl, api })),
  { id: 'llamacpp', name: 'llama.cpp', baseUrl: 'http://127.0.0.1:8080/v1', api: OPENAI },
];

function presetFields(service: string | null): Readonly<{ id: string; baseUrl: string; api: string }> {
  const { id = '', baseUrl = '', api = OPENAI } = PRESETS.find((each) => each.id === service) ?? {};
  return { id, baseUrl, api };
}

function keyHint(id: string, baseUrl: string, provider: ProviderView | undefined): string {
  if (provider?.keyVariable) return t('gateway.provider.keyFrom', { variable: provider.keyVariable });
  const builtIn = own(BUILT_IN_PROVIDERS, id);
  return builtIn && isWebAddress(baseUrl) && builtIn.hosts.includes(new URL(baseUrl).hostname)
    ? t('gateway.provider.keyOr', { variable: builtIn.keyVariable })
    : t('gateway.provider.keyHint');
}

type MovesProps = Readonly<{ id: string; models: readonly ModelName[]; title: string; tone: Tone }>;

/** Who uses a model that would go, and what they would use instead. */
function Moves({ id, models, title, tone }: MovesProps): ReactNode {
  const { data } = useRead('setup.previewModels', { id, models: [...models] }, { keepPrevious: true });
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
          <li key={handle}>
            <bdi>{say(name)}</bdi> → {model ?? t('sessions.noModel')}
          </li>
        ))}
      </ul>
      {chats > named.length && t('audit.moreEvidence', { lines: chats - named.length })}
    </Banner>
  );
}

type Props = Readonly<{ provider?: ProviderView; taken: readonly string[]; onClose(): void }>;

export function ProviderDialog({ provider, taken, onClose }: Props): ReactNode {
  const first = PRESETS.find((each) => !taken.includes(each.id))?.id ?? null;
  const { id, baseUrl, api } = provider ?? presetFields(first);
  const saved = provider?.models.map((model) => modelDraft({ ...model, was: model.id })) ?? [];
  const { values, set, text } = useDraft({
    id,
    baseUrl,
    api,
    service: first,
    apiKey: undefined as SecretDraft,
    models: saved.length > 0 ? saved : [modelDraft()],
  });
  const draft: ProviderDraft = {
    id: provider?.id ?? values.id.trim().toLowerCase(),
    api: MODEL_APIS.find((each) => each === values.api),
    baseUrl: values.baseUrl === provider?.baseUrl ? undefined : values.baseUrl,
    apiKey: values.apiKey,
  };
  // What a server listed holds only for the address, protocol and key that it was asked with.
  const connection = JSON.stringify(draft);
  const [lists, setLists] = useState<Readonly<Record<string, readonly ServerModel[] | undefined>>>({});
  const listed = lists[connection];
  const listedWindow = (modelId: string): number | undefined =>
    listed?.find((model) => model.id === modelId.trim())?.contextWindow ?? undefined;
  const knownModels = draft.baseUrl === undefined ? provider?.models : undefined;
  const serverWindowOf = (modelId: string): number | undefined =>
    listedWindow(modelId) ?? knownModels?.find((model) => model.id === modelId)?.serverWindow ?? undefined;

  const save = async (): Promise<unknown> =>
    call('setup.saveProvider', {
      ...draft,
      isNew: !provider,
      api: draft.api === provider?.api ? undefined : draft.api,
      models: values.models.map((row) => ({ ...modelForm(row), listedWindow: listedWindow(row.id) })),
    });

  function choose({ contextWindow, ...model }: ServerModel, on: boolean): void {
    const others = values.models.filter((row) => row.id.trim() && row.id !== model.id);
    // A server of one's own may be started with another window, which a figure in the config would hide.
    const isFixed = isWebAddress(values.baseUrl) && isHosted(values.baseUrl);
    const chosen = modelDraft({ ...model, contextWindow: isFixed ? contextWindow : null });
    const models = on ? [...others, saved.find((row) => row.id === model.id) ?? chosen] : others;
    set({ models: models.length > 0 ? models : [modelDraft()] });
  }
  const services = PRESETS.map(({ id: value, name: label }) => ({ value, label }));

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
                onChange={(service) =>
                  set({ service, ...presetFields(service), apiKey: undefined, models: [modelDraft()] })
                }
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
              { value: 'ollama', label: 'Ollama' },
            ]}
            onChange={(api) => set({ api })}
          />
        </Field>
      </div>
      <SecretField
        optional
        label={t('gateway.provider.key')}
        hint={keyHint(draft.id, values.baseUrl, provider)}
        saved={provider?.key ?? 'none'}
        value={values.apiKey}
        onChange={(apiKey) => set({ apiKey })}
      />
      <ModelPicker
        key={connection}
        draft={draft}
        models={listed}
        onListed={(models) => setLists((before) => ({ ...before, [connection]: models }))}
        chosen={values.models.map((row) => row.id)}
        onChoose={choose}
      />
      <ModelTable models={values.models} serverWindowOf={serverWindowOf} onChange={(models) => set({ models })} />
    </FormDialog>
  );
}
