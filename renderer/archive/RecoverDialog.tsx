import type { ReactNode } from 'react';
import { call, navigate, say, t, useRead, useRefusal } from '../app';
import { Banner, Card, ConfirmDialog, notify, WhenLoaded } from '../ui';

type Props = Readonly<{ agentId: string; onClose: () => void }>;

/** The way on from a store that is damaged or missing. */
export function RecoverDialog({ agentId, onClose }: Props): ReactNode {
  const preview = useRead('archive.previewRecovery', { agentId });
  const refusal = useRefusal('archive.recover');

  async function recover(): Promise<void> {
    try {
      const { sessions, waiting, file } = await call('archive.recover', {
        agentId,
        fingerprint: preview.data?.fingerprint ?? '',
      });
      notify(t('recover.done', { sessions }), { detail: file ? t('recover.keptAs', { file }) : undefined });
      if (waiting > 0) navigate('archive');
    } catch (error) {
      preview.reload();
      throw error;
    }
  }

  return (
    <ConfirmDialog
      size="md"
      title={t('recover.title', { agentId })}
      description={preview.data && t('recover.effect', preview.data)}
      confirmLabel={t('recover.confirm')}
      refusal={refusal ?? preview.error?.reason ?? (preview.loading ? t('ui.loading') : null)}
      onConfirm={recover}
      onClose={onClose}
    >
      <WhenLoaded load={preview}>
        {({ sessions, named, dropped, waiting }) => (
          <>
            {named.length > 0 && (
              <Card
                role="list"
                tabIndex={0}
                aria-label={t('recover.list')}
                className="max-h-[32vh] divide-y overflow-y-auto"
              >
                {named.map(({ key, name }) => (
                  // biome-ignore lint/a11y/useSemanticElements: the card is the list
                  <div key={key} role="listitem" className="flex items-baseline gap-3 px-3 py-1.5">
                    <bdi className="max-w-1/2 shrink-0 excerpt">{say(name)}</bdi>
                    <span className="ml-auto excerpt font-mono text-muted text-xs">{key}</span>
                  </div>
                ))}
              </Card>
            )}
            {sessions > named.length && (
              <p className="text-muted text-sm">{t('audit.moreEvidence', { lines: sessions - named.length })}</p>
            )}
            {dropped > 0 && <p>{t('recover.dropped', { dropped })}</p>}
            {waiting > 0 && <Banner tone="warn">{t('recover.waiting', { waiting })}</Banner>}
          </>
        )}
      </WhenLoaded>
    </ConfirmDialog>
  );
}
