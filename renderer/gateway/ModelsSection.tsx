import { Ellipsis, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ModelTest } from '../../shared/api/chat';
import type { ModelView, ProviderView, SetupState } from '../../shared/api/setup';
import { leastOf } from '../../shared/values';
import { call, formatTokens, say, t, useAction, useRefusal } from '../app';
import { Badge, Banner, Button, Code, Menu, MenuItem, orNotify, Section } from '../ui';
import { ProviderDialog } from './ProviderDialog';
import { EditButton, NoRows, Row, Rows } from './Rows';

type ModelProps = Readonly<{ model: ModelView; modelRef: string; setup: SetupState }>;

function ModelRow({ model, modelRef, setup: { defaultModel, fallbackModels } }: ModelProps): ReactNode {
  const isDefault = modelRef === defaultModel;
  const place = isDefault ? 0 : fallbackModels.indexOf(modelRef) + 1;
  const windowTokens = leastOf(model.contextWindow, model.serverWindow);
  const [answer, setAnswer] = useState<ModelTest>();
  const defaultRefusal = useRefusal('setup.setDefaultModel');
  const testRefusal = useRefusal('chat.testModel');
  const test = useAction(async () => {
    setAnswer(undefined);
    setAnswer(await call('chat.testModel', { model: modelRef }));
  });
  const title = (
    <>
      {model.alias && <Code>{model.alias}</Code>}
      {windowTokens !== undefined && <span className="text-muted text-sm">{formatTokens(windowTokens)}</span>}
      {isDefault && <Badge tone="accent">{t('gateway.model.default')}</Badge>}
      {place > 0 && <Badge>{t('gateway.model.fallback', { place: fallbackModels.length > 1 ? place : 0 })}</Badge>}
    </>
  );
  const makeDefault = (): unknown => orNotify(() => call('setup.setDefaultModel', { model: modelRef }));
  const toggleFallback = (): unknown => orNotify(() => call('setup.setFallback', { model: modelRef, on: place === 0 }));
  const more = (
    <Button
      variant="ghost"
      size="sm"
      icon={Ellipsis}
      label={t('gateway.model.role', { name: model.id })}
      refusal={defaultRefusal}
    />
  );
  const actions = (
    <>
      <Button size="sm" busy={test.busy} refusal={testRefusal} onClick={() => test.run()}>
        {t('gateway.model.test')}
      </Button>
      {isDefault ? (
        <span className="w-6" />
      ) : (
        <Menu trigger={more}>
          <MenuItem onSelect={makeDefault}>{t('gateway.model.makeDefault')}</MenuItem>
          <MenuItem onSelect={toggleFallback}>
            {t(place > 0 ? 'gateway.model.noFallback' : 'gateway.model.makeFallback')}
          </MenuItem>
        </Menu>
      )}
    </>
  );
  return (
    <Row name={model.id} title={title} actions={actions}>
      <div role="status">
        {answer && (
          <p className="line-clamp-3" title={answer.reply}>
            {t('gateway.model.answered', { ms: Math.round(answer.elapsedMs), reply: answer.reply })}
          </p>
        )}
        {test.error && <span className="text-danger">{say(test.error.reason)}</span>}
      </div>
    </Row>
  );
}

export function ModelsSection({ setup }: Readonly<{ setup: SetupState }>): ReactNode {
  const { providers, defaultModel } = setup;
  const [editing, setEditing] = useState<{ provider?: ProviderView }>();
  const refusal = useRefusal('setup.saveProvider');
  const defaultListed = providers.some(({ id, models }) =>
    models.some((model) => `${id}/${model.id}` === defaultModel),
  );
  const add = (
    <Button size="sm" icon={Plus} refusal={refusal} onClick={() => setEditing({})}>
      {t('gateway.provider.add')}
    </Button>
  );
  return (
    <Section id="gateway-models" title={t('gateway.models')} actions={add}>
      {!defaultModel && <NoRows>{t('gateway.models.none')}</NoRows>}
      {defaultModel && !defaultListed && (
        <Banner tone="warn">{t('gateway.models.defaultUnknown', { model: defaultModel })}</Banner>
      )}
      {providers.map((provider) => (
        <Rows key={provider.id}>
          <Row
            name={provider.id}
            className="min-h-8! bg-sunken py-1!"
            title={<span className="flex-1 excerpt text-muted text-sm">{provider.baseUrl}</span>}
            actions={<EditButton name={provider.id} refusal={refusal} onClick={() => setEditing({ provider })} />}
          >
            {provider.problem && <span className="text-warn">{say(provider.problem)}</span>}
          </Row>
          {provider.models.map((model) => {
            const ref = `${provider.id}/${model.id}`;
            return <ModelRow key={`${ref} ${provider.connectionId}`} model={model} modelRef={ref} setup={setup} />;
          })}
        </Rows>
      ))}
      {editing && (
        <ProviderDialog {...editing} taken={providers.map(({ id }) => id)} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}
