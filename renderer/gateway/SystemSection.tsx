import { type ReactNode, useState } from 'react';
import type { SetupState } from '../../shared/api/setup';
import { parseDurationMs } from '../../shared/config/quantities';
import { typedDuration } from '../../shared/time/typed-duration';
import { call, formatDuration, language, refOf, t, useHome, useRefusal } from '../app';
import { Banner, Button, Code, Field, Input, notify, orNotify, Section, Switch, Textarea } from '../ui';
import { DeliveryFields, isChannelTarget, targetName } from './DeliveryFields';
import { type Chat, ChatPicker, describeDestination, goesNowhere, useDestination } from './Destination';
import { FormDialog, type SecretDraft, SecretField, useDraft } from './forms';
import { EditButton, Row, Rows } from './Rows';

type DialogProps = Readonly<{ setup: SetupState; onClose(): void }>;

function HooksDialog({ setup: { hooks }, onClose }: DialogProps): ReactNode {
  const { values, set } = useDraft({ enabled: hooks.enabled, token: undefined as SecretDraft });
  const destination = useDestination({ source: 'hook' });
  const [chat, setChat] = useState<Chat>();
  const { defaultAgentId: agentId } = useHome();
  async function save(): Promise<void> {
    await call('setup.saveHooks', values);
    if (chat && values.enabled) await call('sessions.reroute', { agentId, key: 'main', like: refOf(chat) });
  }
  async function generate(): Promise<void> {
    const token = crypto.randomUUID();
    await call('desktop.copyText', { text: token });
    set({ token });
    notify(t('ui.copied'));
  }
  return (
    <FormDialog
      size="sm"
      title={t('gateway.hooks')}
      description={t('gateway.hooks.description')}
      onSave={save}
      onClose={onClose}
    >
      <Switch label={t('gateway.enabled')} checked={values.enabled} onChange={(enabled) => set({ enabled })} />
      {values.enabled && (
        <>
          <SecretField
            label={t('gateway.hooks.token')}
            hint={t('gateway.hooks.tokenHint')}
            saved={hooks.token}
            value={values.token}
            onChange={(token) => set({ token })}
          />
          <Button size="sm" className="self-start" onClick={() => orNotify(generate)}>
            {t('gateway.hooks.generate')}
          </Button>
          {destination && (
            <Banner tone={goesNowhere(destination) && !chat ? 'warn' : 'neutral'} title={t('gateway.hooks.unnamed')}>
              <p className="mb-2">{chat ? t('gateway.hooks.chosen') : describeDestination(destination)}</p>
              <ChatPicker chosen={chat} onChoose={setChat} />
            </Banner>
          )}
        </>
      )}
    </FormDialog>
  );
}

function OwnHeartbeats({ agentIds }: Readonly<{ agentIds: readonly string[] }>): ReactNode {
  if (agentIds.length === 0) return null;
  return <p>{t('gateway.heartbeat.ownAgents', { agents: new Intl.ListFormat(language()).format(agentIds) })}</p>;
}

function HeartbeatDialog({ setup, onClose }: DialogProps): ReactNode {
  const draft = useDraft(setup.heartbeat);
  const { values, set, text } = draft;
  const to = isChannelTarget(values.target) ? values.to : '';
  const destination = useDestination({ source: 'heartbeat', channel: values.target, to });
  const everyMs = parseDurationMs(typedDuration(values.every) ?? '', 'm');
  return (
    <FormDialog
      title={t('gateway.heartbeat')}
      description={t('gateway.heartbeat.description')}
      onSave={() => call('setup.saveHeartbeat', { ...values, to })}
      onClose={onClose}
    >
      <Field label={t('gateway.heartbeat.every')} hint={t('gateway.heartbeat.everyHint')}>
        <div className="flex items-center gap-3">
          <Input required className="w-40" {...text('every')} />
          <span role="status" className="text-muted">
            {everyMs === 0 && t('gateway.off')}
            {!!everyMs && t('gateway.heartbeat.summary', { span: formatDuration(everyMs) })}
          </span>
        </div>
      </Field>
      {setup.heartbeatAgentIds.length > 0 ? (
        <Banner>
          <OwnHeartbeats agentIds={setup.heartbeatAgentIds} />
        </Banner>
      ) : (
        !setup.heartbeatConfigured && everyMs !== 0 && <Banner>{t('gateway.heartbeat.notSaved')}</Banner>
      )}
      <DeliveryFields offerLast setup={setup} draft={draft} />
      {destination && goesNowhere(destination) ? (
        <Banner tone="warn">
          <p className="mb-2">{describeDestination(destination)}</p>
          <ChatPicker onChoose={({ route }) => set({ target: route.channel, to: route.to ?? '' })} />
        </Banner>
      ) : (
        destination?.route && <p className="text-muted text-sm">{describeDestination(destination)}</p>
      )}
      <Field label={t('gateway.heartbeat.prompt')} hint={t('gateway.heartbeat.promptHint')}>
        <Textarea rows={2} {...text('prompt')} />
      </Field>
    </FormDialog>
  );
}

function sharedHeartbeat({ heartbeat: { every, target }, heartbeatConfigured, heartbeatAgentIds }: SetupState): string {
  const everyMs = parseDurationMs(every, 'm');
  if (!everyMs) return t('gateway.off');
  const interval = t(
    heartbeatConfigured || heartbeatAgentIds.length > 0 ? 'gateway.heartbeat.summary' : 'gateway.heartbeat.byDefault',
    {
      span: formatDuration(everyMs),
    },
  );
  return target === 'none' ? interval : `${interval} → ${targetName(target)}`;
}

export function HeartbeatSummary({ setup }: Readonly<{ setup: SetupState }>): ReactNode {
  return (
    <>
      <p>{sharedHeartbeat(setup)}</p>
      <OwnHeartbeats agentIds={setup.heartbeatAgentIds} />
    </>
  );
}

export type SystemForm = 'hooks' | 'heartbeat';

type Props = Readonly<{ setup: SetupState; editing?: SystemForm; setEditing(form?: SystemForm): void }>;

export function SystemSection({ setup, editing, setEditing }: Props): ReactNode {
  const hookAnswer = useDestination(setup.hooks.enabled ? { source: 'hook' } : null);
  const heartbeatAnswer = useDestination(parseDurationMs(setup.heartbeat.every, 'm') ? { source: 'heartbeat' } : null);
  const refusal = useRefusal('setup.saveHooks');
  const { hooks } = setup;
  const close = (): void => setEditing(undefined);
  const edit = (what: SystemForm): ReactNode => (
    <EditButton name={t(`gateway.${what}`)} refusal={refusal} onClick={() => setEditing(what)} />
  );
  return (
    <Section id="gateway-hooks" title={t('gateway.system')}>
      <Rows>
        <Row name={t('gateway.hooks')} actions={edit('hooks')}>
          {!hooks.enabled && t('gateway.off')}
          {hooks.enabled && hooks.token !== 'set' && <span className="text-warn">{t('gateway.hooks.noToken')}</span>}
          {hooks.enabled && hooks.token === 'set' && <Code>{`POST ${hooks.path}/<name>`}</Code>}
          {goesNowhere(hookAnswer) && <p className="text-warn">{t('gateway.hooks.goNowhere')}</p>}
        </Row>
        <Row name={t('gateway.heartbeat')} actions={edit('heartbeat')}>
          <HeartbeatSummary setup={setup} />
          {heartbeatAnswer && goesNowhere(heartbeatAnswer) && (
            <p className="text-warn">{describeDestination(heartbeatAnswer)}</p>
          )}
        </Row>
      </Rows>
      {editing === 'hooks' && <HooksDialog setup={setup} onClose={close} />}
      {editing === 'heartbeat' && <HeartbeatDialog setup={setup} onClose={close} />}
    </Section>
  );
}
