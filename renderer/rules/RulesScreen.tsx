import { Route, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Input } from '../../shared/api';
import type { RulesState } from '../../shared/api/rules';
import { editsBetween } from '../../shared/config/edit/edits';
import { navigate, t, useIntent, useRead, useRefusal } from '../app';
import { Banner, Button, ScreenBody, ScreenHeader, WhenLoaded } from '../ui';
import { EffectPane } from './EffectPane';
import { formOf } from './form';
import { LinksSection } from './LinksSection';
import { MaintenanceSection } from './MaintenanceSection';
import { ResetsSection } from './ResetsSection';
import { RouteTester } from './RouteTester';
import { SaveDialog } from './SaveDialog';
import { ScopeSection } from './ScopeSection';
import { changeDraft, discardDraft, draftOf, useRules } from './store';

/** The clock, new messages and an editor elsewhere all change what a draft would do. */
const FOLLOW_EVERY_MS = 10_000;

const TYPING_PAUSE_MS = 120;

/** The value once typing has paused: "120" should not be previewed as 1 and 12 on the way. */
function useSettled<Value>(value: Value): Value {
  const json = JSON.stringify(value);
  const [settled, setSettled] = useState(json);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(json), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [json]);
  return JSON.parse(settled);
}

function RetireOffer(): ReactNode {
  const sessions = useRules((state) => state.retirable);
  if (sessions === 0) return null;
  const dismiss = (): void => useRules.setState({ retirable: 0 });
  const preview = (): void => {
    dismiss();
    navigate('cleanup', { fixDmScope: true });
  };
  const actions = (
    <>
      <Button size="sm" onClick={preview}>
        {t('rules.retire.preview')}
      </Button>
      <Button size="sm" variant="ghost" icon={X} label={t('ui.close')} onClick={dismiss} />
    </>
  );
  return (
    <Banner flush tone="accent" action={actions}>
      {t('rules.retire', { sessions })}
    </Banner>
  );
}

function Editor({ rules, reload }: Readonly<{ rules: RulesState; reload: () => void }>): ReactNode {
  const [dialog, setDialog] = useState<'save' | 'tester' | null>(null);
  const form = formOf(
    rules,
    draftOf(
      rules.session,
      useRules((state) => state.edits),
    ),
  );
  const draft = { edits: editsBetween(rules.session, form.draft, ['session']) } as Input<'rules.preview'>;
  const changes = draft.edits.length;
  const preview = useRead('rules.preview', useSettled(changes > 0 && form.valid ? draft : null), {
    keepPrevious: true,
    everyMs: FOLLOW_EVERY_MS,
  });
  const refusal = useRefusal('rules.save');

  useIntent('rules', ({ section, edits = [] }) => {
    changeDraft(rules.session, edits);
    if (section === 'tester') setDialog('tester');
    else document.getElementById(`rules-${section}`)?.scrollIntoView();
  });

  const whyNot = form.valid ? preview.error?.reason : t('rules.invalid');
  return (
    <>
      <ScreenHeader
        title={t('screen.rules')}
        summary={changes > 0 ? t('rules.changes', { changes }) : t('rules.summary')}
      >
        <Button icon={Route} onClick={() => setDialog('tester')}>
          {t('tester.title')}
        </Button>
        {changes > 0 && <Button onClick={discardDraft}>{t('rules.discard')}</Button>}
        <Button
          variant="primary"
          refusal={refusal ?? (changes > 0 ? whyNot : t('rules.unchanged'))}
          onClick={() => setDialog('save')}
        >
          {t('rules.save')}
        </Button>
      </ScreenHeader>
      <RetireOffer />
      <div className="flex min-h-0 flex-1">
        <ScreenBody className="@container max-w-180!">
          <ScopeSection form={form} />
          <LinksSection form={form} />
          <ResetsSection form={form} />
          <MaintenanceSection form={form} />
        </ScreenBody>
        <EffectPane preview={preview} changed={changes > 0} valid={form.valid} />
      </div>
      {dialog === 'tester' && (
        <RouteTester rules={rules} edits={changes > 0 ? draft.edits : undefined} onClose={() => setDialog(null)} />
      )}
      {dialog === 'save' && (
        <SaveDialog draft={draft} preview={preview.data} onSaved={reload} onClose={() => setDialog(null)} />
      )}
    </>
  );
}

export default function RulesScreen(): ReactNode {
  const rules = useRead('rules.read', {}, { everyMs: FOLLOW_EVERY_MS });
  return (
    <>
      {!rules.data && <ScreenHeader title={t('screen.rules')} />}
      <WhenLoaded load={rules}>{(data) => <Editor rules={data} reload={rules.reload} />}</WhenLoaded>
    </>
  );
}
