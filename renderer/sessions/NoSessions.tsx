import { DatabaseZap, MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { liveSessions, loadSessions, navigate, say, t, useHome } from '../app';
import { Button, EmptyState, ErrorState, LoadingState } from '../ui';
import { WriteFirst } from './WriteFirst';

function NoneYet(): ReactNode {
  const actions = (
    <>
      <Button variant="primary" onClick={() => navigate('gateway')}>
        {t('sessions.setUp')}
      </Button>
      <WriteFirst />
    </>
  );
  return (
    <EmptyState icon={MessagesSquare} title={t('sessions.none')} action={actions}>
      {t('sessions.noneDetail')}
    </EmptyState>
  );
}

/** What stands in for the list. An unreadable store or a stopped gateway never reads as "no sessions". */
export function NoSessions(): ReactNode {
  const { sessionsKnown, modeReason, stores } = useHome();
  const { data: byHandle, error } = liveSessions.usePart((answer) => answer);
  if (!sessionsKnown || (byHandle && stores.some((store) => store.problem))) {
    return (
      <EmptyState icon={DatabaseZap} tone="warn" title={t('sessions.notKnown')}>
        {!sessionsKnown && modeReason ? say(modeReason) : t('sessions.storeUnreadable')}
      </EmptyState>
    );
  }
  if (error) return <ErrorState error={error} onRetry={loadSessions} />;
  return byHandle ? <NoneYet /> : <LoadingState />;
}
