import { type ReactNode, useState } from 'react';
import type { ArchivedConversation, ConversationOwner } from '../../shared/api/archive';
import { parseKey } from '../../shared/routing/keys';
import { sessionHandle } from '../../shared/sessions/row';
import type { Reach } from '../../shared/turn/reach';
import { reason } from '../../shared/words';
import { call, language, navigate, say, t, useRead, useRefusal, useSession } from '../app';
import { ElsewhereButtons } from '../sessions/actions/ElsewhereButtons';
import { switchTopic, undoOffer } from '../sessions/actions/effects';
import { Banner, ConfirmDialog, notify, RadioCards, SearchInput } from '../ui';
import { open } from './state';

/** By address there is no listing, and so no more is known of a conversation than this. */
export type Restorable = Pick<ArchivedConversation, 'agentId' | 'conversationId' | 'file'> &
  Readonly<{ owner: Pick<ConversationOwner, 'key' | 'name'> | null }>;

type Target = Readonly<{ key: string; name: string }>;
type PickerProps = Readonly<{
  conversation: Restorable;
  chosen: Target | undefined;
  onChoose: (target?: Target) => void;
}>;

function TargetPicker({ conversation: { agentId, file }, chosen, onChoose }: PickerProps): ReactNode {
  const [text, setText] = useState('');
  const { data, error } = useRead('archive.targets', { agentId, file, text }, { keepPrevious: true });
  const options = (data ?? []).map(({ key, name, wroteHere }) => ({
    value: key,
    label: say(name),
    hint: [key, wroteHere && t('archive.wroteHere')].filter(Boolean).join(' · '),
  }));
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
        options={options}
        onChange={(key) => onChoose({ key, name: options.find(({ value }) => value === key)?.label ?? key })}
        className="max-h-[28vh] overflow-y-auto"
      />
      {error ? (
        <Banner tone="danger">{say(error.reason)}</Banner>
      ) : (
        data?.length === 0 && <p className="text-muted">{t('archive.noTarget')}</p>
      )}
    </>
  );
}

type StrandedProps = Readonly<{ reach: Reach; agentId: string; onChoose: (target: Target) => void }>;

/** A conversation stays with its agent, so another agent's session is not offered. */
function Stranded({ reach: { stranded, instead }, agentId, onChoose }: StrandedProps): ReactNode {
  return (
    <Banner tone="warn">
      {stranded && say(stranded)}
      <ElsewhereButtons
        sessions={instead.filter((session) => session.agentId === agentId)}
        label={(name) => t('archive.restoreInstead', { name })}
        onChoose={({ key, name }) => onChoose({ key, name: say(name) })}
      />
    </Banner>
  );
}

type Props = Readonly<{ conversation: Restorable; onChanged?: () => void; onClose: () => void }>;

export function RestoreDialog({ conversation, onChanged, onClose }: Props): ReactNode {
  const { agentId, conversationId, owner } = conversation;
  const [target, setTarget] = useState(owner ? { key: owner.key, name: say(owner.name) } : undefined);
  const present = useSession(target && sessionHandle({ agentId, key: target.key }));
  const reach = useRead('sessions.reach', target ? { agentId, key: target.key, conversationId } : null).data;
  const check = useRead(
    'archive.checkRestore',
    target ? { agentId, key: target.key, sessionId: conversationId } : null,
  );
  // Our own gateway lets a running turn finish in the conversation where it began.
  const mustWait = useRefusal('archive.targets') && present?.busy ? reason('restore.running') : null;
  const obstacle = check.error?.reason ?? mustWait;
  const refusal = useRefusal('archive.restore') ?? obstacle;
  const isAnothers = Boolean(owner && owner.key !== target?.key);

  const restore = async (): Promise<void> => {
    if (!target) return;
    const session = { agentId, key: target.key };
    const {
      undoId,
      warnings = [],
      openedApart,
      sessionKey,
    } = await call('archive.restore', {
      ...session,
      sessionId: conversationId,
      force: isAnothers,
      language: language(),
    });
    onChanged?.();
    if (openedApart) {
      notify(warnings[0] ?? '', {
        tone: 'error',
        action: {
          label: t('archive.openSession'),
          run: () => navigate('sessions', { handle: sessionHandle({ agentId, key: sessionKey }) }),
        },
      });
      return;
    }
    open({ conversation: session, name: target.name });
    notify(reason('archive.restored', { name: target.name }), {
      topic: switchTopic(sessionHandle(session)),
      detail: warnings[0],
      action: undoOffer(undoId, target.name, onChanged),
    });
  };

  return (
    <ConfirmDialog
      title={owner && target ? t('archive.restoreTo', { name: target.name }) : t('archive.restoreWhere')}
      description={owner ? undefined : t('archive.restoreUnowned')}
      confirmLabel={t('archive.restore')}
      refusal={refusal ?? (target ? null : reason('archive.targetNeeded'))}
      onConfirm={restore}
      onClose={onClose}
    >
      {!owner && <TargetPicker conversation={conversation} chosen={target} onChoose={setTarget} />}
      {target && (
        <p>
          {reach &&
            !reach.stranded &&
            `${t(parseKey(target.key).kind === 'cron' ? 'archive.restoreCron' : 'archive.restoreEffect')} `}
          {t(present ? 'archive.restoreReplaces' : 'archive.restoreCreates')}
        </p>
      )}
      {check.data?.notes.map((note) => (
        <p key={note.code} className="text-muted">
          {say(note)}
        </p>
      ))}
      {[...(obstacle ? [obstacle] : []), ...(check.data?.warnings ?? [])].map((warning) => (
        <Banner key={warning.code} tone="warn">
          {say(warning)}
        </Banner>
      ))}
      {isAnothers && <Banner tone="warn">{t('archive.restoreShared')}</Banner>}
      {reach?.stranded && <Stranded reach={reach} agentId={agentId} onChoose={setTarget} />}
    </ConfirmDialog>
  );
}
