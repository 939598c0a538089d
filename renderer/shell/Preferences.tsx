import type { ReactNode } from 'react';
import type { Preferences as Choices } from '../../shared/api/desktop';
import { call, t, useDesktop } from '../app';
import { Button, Dialog, orNotify, Section, Segmented, Switch } from '../ui';

function save(change: Partial<Choices>): void {
  void orNotify(() => call('desktop.setPreferences', change));
}

export function Preferences({ onClose }: Readonly<{ onClose: () => void }>): ReactNode {
  const { preferences, version } = useDesktop();
  const { notifications } = preferences;
  // A language is named in itself, for someone who cannot read the present one.
  const languages = [
    { value: 'system', label: t('preferences.system') },
    { value: 'en', label: 'English' },
    { value: 'zh', label: '简体中文' },
  ] as const;
  const themes = (['system', 'light', 'dark'] as const).map((value) => ({ value, label: t(`preferences.${value}`) }));
  const footer = (
    <>
      <span className="mr-auto text-muted text-sm">Tidewatch {version}</span>
      <Button onClick={() => orNotify(() => call('desktop.reveal', { what: 'log' }))}>
        {t('preferences.showLog')}
      </Button>
    </>
  );
  return (
    <Dialog title={t('shell.preferences')} onClose={onClose} footer={footer}>
      <Section title={t('preferences.language')} description={t('preferences.modelMade')}>
        <Segmented
          label={t('preferences.language')}
          value={preferences.language}
          options={languages}
          onChange={(language) => save({ language })}
        />
      </Section>
      <Section title={t('preferences.theme')} className="mt-2">
        <Segmented
          label={t('preferences.theme')}
          value={preferences.theme}
          options={themes}
          onChange={(theme) => save({ theme })}
        />
      </Section>
      <Section title={t('preferences.notify')} className="mt-2">
        {(['reset', 'context', 'longTurn', 'delivery'] as const).map((kind) => (
          <Switch
            key={kind}
            label={t(`preferences.notify.${kind}`)}
            checked={notifications[kind]}
            onChange={(on) => save({ notifications: { ...notifications, [kind]: on } })}
          />
        ))}
      </Section>
    </Dialog>
  );
}
