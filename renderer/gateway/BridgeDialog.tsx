import type { ReactNode } from 'react';
import type { BridgeView } from '../../shared/api/setup';
import { hidesPath } from '../../shared/setup/forms';
import { call, t } from '../app';
import { Field, Input, Switch } from '../ui';
import { FormDialog, type SecretDraft, SecretField, useDraft } from './forms';

export function BridgeDialog({ bridge, onClose }: Readonly<{ bridge?: BridgeView; onClose(): void }>): ReactNode {
  const { name = 'http', url = '', enabled = true } = bridge ?? {};
  const { values, set, text } = useDraft({ name, url, enabled, token: undefined as SecretDraft });
  return (
    <FormDialog
      title={bridge ? t('gateway.editNamed', { name }) : t('gateway.channel.addNamed', { name: t('gateway.bridge') })}
      description={t('gateway.bridge.description')}
      onSave={() =>
        call('setup.saveBridge', { ...values, isNew: !bridge, url: values.url === url ? undefined : values.url })
      }
      onRemove={bridge && (() => call('setup.removeBridge', { name }))}
      onClose={onClose}
    >
      {!bridge && (
        <Field label={t('gateway.name')}>
          <Input required {...text('name')} />
        </Field>
      )}
      <Field label={t('gateway.address')} hint={hidesPath(url) && t('setup.pathHidden')}>
        <Input required {...text('url')} />
      </Field>
      <SecretField
        optional
        label={t('gateway.bridge.token')}
        hint={t('gateway.bridge.tokenHint')}
        saved={bridge?.token ?? 'none'}
        value={values.token}
        onChange={(token) => set({ token })}
      />
      {bridge && (
        <Switch label={t('gateway.enabled')} checked={values.enabled} onChange={(enabled) => set({ enabled })} />
      )}
    </FormDialog>
  );
}
