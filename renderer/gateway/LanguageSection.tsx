import type { ReactNode } from 'react';
import { LANGUAGES, type Language } from '../../shared/words';
import { call, say, t, useRead, useRefusal } from '../app';
import { orNotify, Section, Segmented } from '../ui';
import { Row, Rows } from './Rows';

export function LanguageSection(): ReactNode {
  const { data, error } = useRead('chat.language', {});
  const refusal = useRefusal('chat.setLanguage') ?? error?.reason;
  const options = LANGUAGES.map((value) => ({ value, label: t(`chatLanguage.${value}`), disabled: Boolean(refusal) }));
  const choose = (language: Language): unknown => orNotify(() => call('chat.setLanguage', { language }));
  const name = t('chatLanguage.name');
  return (
    <Section id="gateway-language" title={t('chatLanguage.title')}>
      <Rows>
        <Row
          name={name}
          actions={<Segmented label={name} value={data?.language} options={options} onChange={choose} />}
        >
          {t('chatLanguage.covers')}
          {refusal && <p className="text-warn">{say(refusal)}</p>}
        </Row>
      </Rows>
    </Section>
  );
}

/** Stands in for the setting where the channels are OpenClaw's. */
export function OpenClawLanguageNote(): ReactNode {
  return <p className="border-t px-5 py-2 text-muted text-sm">{t('chatLanguage.openClaws')}</p>;
}
