import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ArchivedConversation } from '../../shared/api/archive';
import { sessionHandle } from '../../shared/sessions/row';
import { call, formatBytes, formatDateTime, navigate, say, t, useEvent, useRead } from '../app';
import { Transcript } from '../transcript/Transcript';
import { Badge, Banner, Button, notify, orNotify } from '../ui';
import { ownerName } from './Conversations';
import { RestoreButton } from './RestoreButton';
import type { Opened } from './state';

function Ending({ archived }: Readonly<{ archived: ArchivedConversation }>): ReactNode {
  const { startedAt, endedAt, bytes, ended, file } = archived;
  const times = new Set([startedAt ?? endedAt, endedAt].map((atMs) => formatDateTime(atMs)));
  return (
    <div className="text-muted text-sm">
      <p title={file}>
        {[...times].join(' – ')} · {formatBytes(bytes)}
      </p>
      <p className="mt-1">
        <Badge className="mr-1.5">{say(ended.summary)}</Badge>
        {ended.detail && say(ended.detail)}
      </p>
    </div>
  );
}

type Props = Readonly<{
  opened: Opened;
  archived: ArchivedConversation | undefined;
  isCopy: boolean;
  onChanged: () => void;
}>;

export function ReadingPane({ opened, archived, isCopy, onChanged }: Props): ReactNode {
  const { conversation, sought } = opened;
  const [exporting, setExporting] = useState(false);
  const [exportedItems, setExportedItems] = useState<number>();
  // A gateway's own search does not say whether its hit is in the current conversation. Asking for a restore does.
  const hit = opened.mayBeEarlier && opened.hit;
  const sessionKey = hit?.sessionKey ?? '';
  const check = useRead(
    'archive.checkRestore',
    hit ? { agentId: hit.agentId, key: sessionKey, sessionId: hit.conversationId } : null,
  );
  const isEarlier =
    !('key' in conversation) || check.data !== undefined || check.error?.reason.code.startsWith('restore.no.');
  const restorable = hit ? { ...hit, file: '', owner: { key: sessionKey, name: hit.name ?? '' } } : archived;
  const cannotRestore = isCopy
    ? t('archive.isCopy')
    : (archived?.cannotRestore ?? (isEarlier ? check.error?.reason : undefined));
  const owner = archived?.owner;
  const title = ownerName(owner?.name ?? opened.name);
  useEvent('desktop.exporting', ({ items }) => setExportedItems(items));

  const exportIt = async (): Promise<void> => {
    setExporting(true);
    const path = await orNotify(() => call('desktop.exportConversation', { conversation, title }));
    setExporting(false);
    setExportedItems(undefined);
    if (path) notify(t('archive.exported'), { detail: path });
  };
  const cancelExport = (
    <Button size="sm" onClick={() => orNotify(() => call('desktop.cancelExport', {}))}>
      {t('ui.cancel')}
    </Button>
  );

  return (
    <>
      <header className="border-b px-4 py-2">
        <div className="flex items-center gap-2">
          <h2
            dir="auto"
            title={owner ? `${owner.key}\n${say(owner.evidence)}` : undefined}
            className="excerpt font-semibold text-lg"
          >
            {title}
          </h2>
          {'key' in conversation && !opened.mayBeEarlier && <Badge tone="accent">{t('archive.current')}</Badge>}
          {owner?.hasRow === false && <Badge>{t('archive.rowGone')}</Badge>}
          <Button icon={Download} label={t('archive.export')} busy={exporting} onClick={exportIt} className="ml-auto" />
          {'key' in conversation && !isEarlier ? (
            <Button
              onClick={() =>
                navigate('sessions', {
                  handle: sessionHandle({ agentId: conversation.agentId ?? '', key: conversation.key }),
                })
              }
            >
              {t('archive.openSession')}
            </Button>
          ) : (
            <RestoreButton variant="primary" conversation={restorable} refusal={cannotRestore} onChanged={onChanged} />
          )}
        </div>
        {archived && <Ending archived={archived} />}
      </header>
      {cannotRestore && (
        <Banner
          flush
          action={
            archived && (
              <Button size="sm" busy={exporting} onClick={exportIt}>
                {t('archive.exportAsk')}
              </Button>
            )
          }
        >
          {say(cannotRestore)}
        </Banner>
      )}
      {exporting && exportedItems !== undefined && (
        <Banner flush action={cancelExport}>
          {t('archive.exporting', { items: exportedItems })}
        </Banner>
      )}
      <Transcript conversation={conversation} sought={sought} />
    </>
  );
}
