import { ArchiveRestore } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Text } from '../../shared/words';
import { t, useHome, useRefusal } from '../app';
import { Button, type ButtonProps } from '../ui';
import { type Restorable, RestoreDialog } from './RestoreDialog';

type Props = ButtonProps & Readonly<{ conversation: Restorable | undefined; refusal?: Text; onChanged?: () => void }>;

/** It is busy until `conversation` is known. */
export function RestoreButton({ conversation, refusal: own, onChanged, children, ...button }: Props): ReactNode {
  const [restoring, setRestoring] = useState<Restorable>();
  const store = useHome().stores.find(({ agentId }) => agentId === conversation?.agentId);
  const refusal = useRefusal('archive.restore') ?? store?.problem ?? own;
  return (
    <>
      <Button
        icon={ArchiveRestore}
        busy={!conversation && !refusal}
        refusal={refusal}
        onClick={() => setRestoring(conversation)}
        {...button}
      >
        {children ?? t('archive.restoreAsk')}
      </Button>
      {restoring && (
        <RestoreDialog conversation={restoring} onChanged={onChanged} onClose={() => setRestoring(undefined)} />
      )}
    </>
  );
}
