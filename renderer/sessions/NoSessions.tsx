import { DatabaseZap, MessagesSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call, loadSessions, navigate, say, t, useHome, useRefusal, useSessions } from '../app';
import { Button, ConfirmDialog, EmptyState, ErrorState, Field, Input, LoadingState, notify } from '../ui';

function FirstMessage({ onClose }: Readonly<{ onClose: () => void }>): ReactNode {
  const [text, setText] = useState('');
  const send = async (): Promise<void> => {
    const { failure } = await call('chat.send', { key: 'main', text });
    if (failure) notify(failure.reason, { tone: 'error', detail: t('composer.kept') });
  };
  return (
    <ConfirmDialog
      title={t('sessions.firstTitle')}
      description={t('sessions.firstDetail')}
      confirmLabel={t('composer.send')}
      refusal={text.trim() ? null : t('composer.empty')}
      onConfirm={send}
      onClose={onClose}
    >
      <Field label={t('composer.label')}>
        <Input value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
    </ConfirmDialog>
  );
}

function NoneYet(): ReactNode {
  const [writing, setWriting] = useState(false);
  const actions = (
    <>
      <Button variant="primary" onClick={() => navigate('gateway')}>
        {t('sessions.setUp')}
      </Button>
      <Button refusal={useRefusal('chat.send')} onClick={() => setWriting(true)}>
        {t('sessions.writeFirst')}
      </Button>
    </>
  );
  return (
    <EmptyState icon={MessagesSquare} title={t('sessions.none')} action={actions}>
      {t('sessions.noneDetail')}
      {writing && <FirstMessage onClose={() => setWriting(false)} />}
    </EmptyState>
  );
}

/** What stands in for the list. An unreadable store or a stopped gateway never reads as "no sessions". */
export function NoSessions(): ReactNode {
  const { sessionsKnown, modeReason, stores } = useHome();
  const { byHandle, failure } = useSessions();
  if (!sessionsKnown || (byHandle && stores.some((store) => store.problem))) {
    return (
      <EmptyState icon={DatabaseZap} tone="warn" title={t('sessions.notKnown')}>
        {!sessionsKnown && modeReason ? say(modeReason) : t('sessions.storeUnreadable')}
      </EmptyState>
    );
  }
  if (failure) return <ErrorState error={failure} onRetry={loadSessions} />;
  return byHandle ? <NoneYet /> : <LoadingState />;
}
