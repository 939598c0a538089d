import { type ReactNode, useState } from 'react';
import { call, navigate, t, useRefusal } from '../app';
import { Button, ConfirmDialog, notify } from '../ui';

/** The way on from an unreadable store. */
export function SetStoreAside({ agentId }: Readonly<{ agentId: string }>): ReactNode {
  const [asking, setAsking] = useState(false);
  const refusal = useRefusal('archive.setStoreAside');
  const setAside = async (): Promise<void> => {
    notify(t('archive.setAsideDone', await call('archive.setStoreAside', { agentId })));
    navigate('archive');
  };
  return (
    <>
      <Button size="sm" refusal={refusal} onClick={() => setAsking(true)}>
        {t('archive.setAside')}
      </Button>
      {asking && (
        <ConfirmDialog
          title={t('archive.setAsideTitle', { agentId })}
          description={t('archive.setAsideEffect')}
          confirmLabel={t('archive.setAsideConfirm')}
          onConfirm={setAside}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
