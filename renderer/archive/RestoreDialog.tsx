import { type ReactNode, useState } from 'react';
import type { ArchivedConversation } from '../../shared/api/archive';
import { foldKey, parseKey } from '../../shared/routing/keys';
import { sessionName } from '../../shared/sessions/name';
import { sessionHandle } from '../../shared/sessions/row';
import { folded } from '../../shared/values';
import { reason } from '../../shared/words';
import { call, say, t, useRefusal, useSessions } from '../app';
import { ConfirmDialog, notify, RadioCards, SearchInput } from '../ui';
import { open } from './state';

const SHOWN_TARGETS = 30;

type Target = Readonly<{ key: string; name: string }>;
type PickerProps = Readonly<{ agentId: string; chosen: Target | undefined; onChoose: (target?: Target) => void }>;

/** Offers keys that have no row too, since after a damaged store there may be no session to choose. */
function TargetPicker({ agentId, chosen, onChoose }: PickerProps): ReactNode {
  const [text, setText] = useState('');
  const [sessions] = useState(() => [...(useSessions.getState().byHandle?.values() ?? [])]);
  const listed = sessions
    .filter((session) => session.agentId === agentId && !session.automated)
    .map(({ key, name }) => ({ key, name: say(name) }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const unlisted = [...new Set([`agent:${agentId}:main`, `agent:${agentId}:${parseKey(foldKey(text)).rest}`])]
    .filter((key) => parseKey(key).kind !== 'other' && !listed.some((target) => target.key === key))
    .map((key) => ({ key, name: say(sessionName(key, {})) }));
  const targets = [...listed, ...unlisted]
    .filter(({ key, name }) => folded(`${name} ${key}`).includes(folded(text)))
    .slice(0, SHOWN_TARGETS);
  return (
    <>
      <SearchInput
        label={t('archive.findTarget')}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          onChoose(undefined);
        }}
      />
      <RadioCards
        label={t('archive.target')}
        value={chosen?.key}
        options={targets.map(({ key, name }) => ({ value: key, label: name, hint: key }))}
        onChange={(key) => onChoose(targets.find((target) => target.key === key))}
        className="max-h-[28vh] overflow-y-auto"
      />
      {targets.length === 0 && <p className="text-muted">{t('archive.noTarget')}</p>}
    </>
  );
}

type Props = Readonly<{ conversation: ArchivedConversation; onChanged: () => void; onClose: () => void }>;

export function RestoreDialog({ conversation, onChanged, onClose }: Props): ReactNode {
  const { agentId, file, sessionId, owner } = conversation;
  const [target, setTarget] = useState(owner ? { key: owner.key, name: say(owner.name) } : undefined);
  const present = useSessions((state) => target && state.byHandle?.get(sessionHandle({ agentId, key: target.key })));
  const refusal = useRefusal('archive.restore');

  const restore = async (): Promise<void> => {
    if (!target) return;
    const session = { agentId, key: target.key };
    const { previousSessionId, archive } = await call('archive.restore', { ...session, sessionId, file });
    open({ conversation: session, name: target.name });
    onChanged();
    const undo = previousSessionId !== null &&
      archive !== null && { ...session, sessionId: previousSessionId, file: archive };
    const action = undo && {
      label: t('ui.undo'),
      run: () => call('archive.restore', { ...undo, expectedSessionId: sessionId }).then(onChanged),
    };
    notify(reason('archive.restored', { name: target.name }), { action: action || undefined });
  };

  return (
    <ConfirmDialog
      title={owner ? t('archive.restoreTo', { name: owner.name }) : t('archive.restoreWhere')}
      description={t(owner ? 'archive.restoreEffect' : 'archive.restoreUnowned')}
      confirmLabel={t('archive.restore')}
      refusal={refusal ?? (target ? null : reason('archive.targetNeeded'))}
      onConfirm={restore}
      onClose={onClose}
    >
      {!owner && <TargetPicker agentId={agentId} chosen={target} onChoose={setTarget} />}
      {target && <p>{t(present ? 'archive.restoreReplaces' : 'archive.restoreCreates')}</p>}
    </ConfirmDialog>
  );
}
