import { Anchor, Archive, Bookmark, Eraser, LoaderCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isKept } from '../../../shared/lifecycle/keep';
import type { SessionView } from '../../../shared/sessions/view';
import { call, formatTokens, refOf, say, t, useRead, useRefusal } from '../../app';
import { Banner, ConfirmDialog, Field, Select } from '../../ui';
import { announceReset, asShown } from './effects';
import { modelOptions } from './ModelDialog';
import { OpenInstead } from './OpenInstead';
import { type DialogProps, Outcome, Outcomes } from './Outcomes';
import { useSessionRefusal } from './offers';

type PickerProps = Readonly<{ session: SessionView; model: string | null; onChange: (model: string | null) => void }>;

function ModelPicker({ session, model, onChange }: PickerProps): ReactNode {
  const { data, error } = useRead('sessions.detail', refOf(session));
  return (
    <Field
      label={t('sessions.column.model')}
      error={error && say(error.reason)}
      hint={data?.models.length === 0 && t('reset.noModels')}
    >
      <Select
        value={model}
        options={modelOptions(data?.models ?? [], session.model, data?.defaultModel)}
        onChange={onChange}
      />
    </Field>
  );
}

/** New and Reset end the conversation alike; New also chooses the next one's model. */
export function ResetDialog({
  kind,
  session,
  onClose,
}: DialogProps<{ kind: 'new' | 'reset'; session: SessionView }>): ReactNode {
  const [model, setModel] = useState(session.model);
  const refusal = useSessionRefusal('sessions.reset', [session]);
  const cannotRestore = useRefusal('archive.restore');
  const kept = useRefusal('archive.list') ? 'reset.keptByAddress' : 'reset.archived';
  const reach = useRead('sessions.reach', useRefusal('sessions.reach') ? null : refOf(session)).data;
  const { used } = session.context;
  const forgets = used ? t('reset.forgetsTokens', { tokens: formatTokens(used) }) : t('reset.forgets');
  const reset = async (): Promise<void> => {
    const chosen = model !== session.model && model !== null ? model : undefined;
    const outcome = await call('sessions.reset', { ...asShown(session), model: chosen });
    announceReset(session, outcome.sessionId, outcome);
  };
  return (
    <ConfirmDialog
      title={t(`reset.title.${kind}`, { name: say(session.name) })}
      confirmLabel={t(`reset.confirm.${kind}`)}
      refusal={refusal}
      onConfirm={reset}
      onClose={onClose}
    >
      {kind === 'new' && <ModelPicker session={session} model={model} onChange={setModel} />}
      {refusal ? (
        <Banner>{say(refusal)}</Banner>
      ) : (
        <Outcomes>
          <Outcome icon={Eraser}>{reach?.stranded ? t('reset.ends') : forgets}</Outcome>
          <Outcome icon={Archive}>{cannotRestore ? t('reset.noUndo', { why: say(cannotRestore) }) : t(kept)}</Outcome>
          {session.docked && <Outcome icon={Anchor}>{t('reset.endsDock')}</Outcome>}
          {isKept(session.times.keep, Date.now()) && <Outcome icon={Bookmark}>{t('reset.endsKeep')}</Outcome>}
          {session.busy && <Outcome icon={LoaderCircle}>{t('reset.busy')}</Outcome>}
        </Outcomes>
      )}
      {reach?.stranded && (
        <Banner tone="warn">
          {say(reach.stranded)}
          <OpenInstead instead={reach.instead} action={kind} />
        </Banner>
      )}
    </ConfirmDialog>
  );
}
