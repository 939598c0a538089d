import { type ReactNode, useState } from 'react';
import type { SetupState } from '../../shared/api/setup';
import { parseDurationMs } from '../../shared/config/quantities';
import { call, formatDuration, t, useRefusal } from '../app';
import { Button, Code, Field, Input, notify, orNotify, Section, Switch, Textarea } from '../ui';
import { DeliveryFields, isChannelTarget, targetName } from './DeliveryFields';
import { FormDialog, type SecretDraft, SecretField, useDraft } from './forms';
import { EditButton, Row, Rows } from './Rows';

type DialogProps = Readonly<{ setup: SetupState; onClose(): void }>;

function HooksDialog({ setup: { hooks }, onClose }: DialogProps): ReactNode {
  const { values, set } = useDraft({ enabled: hooks.enabled, token: undefined as SecretDraft });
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
      onSave={() => call('setup.saveHooks', values)}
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
        </>
      )}
    </FormDialog>
  );
}

function HeartbeatDialog({ setup, onClose }: DialogProps): ReactNode {
  const draft = useDraft(setup.heartbeat);
  const { values, text } = draft;
  return (
    <FormDialog
      title={t('gateway.heartbeat')}
      description={t('gateway.heartbeat.description')}
      onSave={() => call('setup.saveHeartbeat', { ...values, to: isChannelTarget(values.target) ? values.to : '' })}
      onClose={onClose}
    >
      <Field label={t('gateway.heartbeat.every')} hint={t('gateway.heartbeat.everyHint')}>
        <Input required className="w-32" {...text('every')} />
      </Field>
      <DeliveryFields offerLast setup={setup} draft={draft} />
      <Field label={t('gateway.heartbeat.prompt')} hint={t('gateway.heartbeat.promptHint')}>
        <Textarea {...text('prompt')} />
      </Field>
    </FormDialog>
  );
}

export function heartbeatSummary({ heartbeat: { every, target }, heartbeatConfigured }: SetupState): string {
  const everyMs = parseDurationMs(every, 'm');
  if (!everyMs) return t('gateway.off');
  const interval = t(heartbeatConfigured ? 'gateway.heartbeat.summary' : 'gateway.heartbeat.byDefault', {
    span: formatDuration(everyMs),
  });
  return target === 'none' ? interval : `${interval} → ${targetName(target)}`;
}

export function SystemSection({ setup }: Readonly<{ setup: SetupState }>): ReactNode {
  const [editing, setEditing] = useState<'hooks' | 'heartbeat'>();
  const refusal = useRefusal('setup.saveHooks');
  const { hooks } = setup;
  const close = (): void => setEditing(undefined);
  const edit = (what: 'hooks' | 'heartbeat'): ReactNode => (
    <EditButton name={t(`gateway.${what}`)} refusal={refusal} onClick={() => setEditing(what)} />
  );
  return (
    <Section id="gateway-hooks" title={t('gateway.system')}>
      <Rows>
        <Row name={t('gateway.hooks')} actions={edit('hooks')}>
          {!hooks.enabled && t('gateway.off')}
          {hooks.enabled && hooks.token !== 'set' && <span className="text-warn">{t('gateway.hooks.noToken')}</span>}
          {hooks.enabled && hooks.token === 'set' && <Code>{`POST ${hooks.path}/<name>`}</Code>}
        </Row>
        <Row name={t('gateway.heartbeat')} actions={edit('heartbeat')}>
          {heartbeatSummary(setup)}
        </Row>
      </Rows>
      {editing === 'hooks' && <HooksDialog setup={setup} onClose={close} />}
      {editing === 'heartbeat' && <HeartbeatDialog setup={setup} onClose={close} />}
    </Section>
  );
}
