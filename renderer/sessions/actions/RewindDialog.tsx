import { Archive, Eraser, Expand, Send, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { MINUTE_MS } from '../../../shared/time/units';
import { call, formatTokens, say, t, useHome, useNow, useRead } from '../../app';
import { Banner, ConfirmDialog, notify, WhenLoaded } from '../../ui';
import { isExpired } from '../filter';
import { asShown, switchTopic, undoOffer } from './effects';
import { type DialogProps, Outcome, Outcomes } from './Outcomes';
import { useSessionRefusal } from './offers';

export function RewindDialog({
  session,
  itemId,
  onClose,
}: DialogProps<{ session: SessionView; itemId: string }>): ReactNode {
  const target = { ...asShown(session), itemId };
  const check = useRead('sessions.checkRewind', target);
  const isOurs = useHome().mode !== 'attached';
  const expired = isExpired(session, useNow(MINUTE_MS / 4));
  const name = say(session.name);
  const refusal = useSessionRefusal('sessions.rewind', [session]) ?? check.error?.reason;
  const rewind = async (): Promise<void> => {
    const { undoId } = await call('sessions.rewind', target);
    notify(t('rewind.done', { name }), { topic: switchTopic(session.handle), action: undoOffer(undoId, name) });
  };
  return (
    <ConfirmDialog
      title={t('rewind.title', { name })}
      confirmLabel={t('rewind.confirm')}
      refusal={refusal ?? (check.data ? null : t('ui.loading'))}
      onConfirm={rewind}
      onClose={onClose}
    >
      <WhenLoaded load={check}>
        {({ opening, messages, tokens, compactions, senders }) => (
          <>
            <blockquote
              dir="auto"
              className="line-clamp-3 [--excerpt:1] shrink-0 border-accent border-l-2 pl-3 wrap-anywhere"
            >
              {opening || t('usage.noOpening')}
            </blockquote>
            <Outcomes>
              <Outcome icon={Eraser}>{t('rewind.drops', { messages, tokens: formatTokens(tokens) })}</Outcome>
              {senders.length > 1 && (
                <Outcome icon={Users}>{t('rewind.senders', { names: senders.join(', ') })}</Outcome>
              )}
              {compactions > 0 && <Outcome icon={Expand}>{t('rewind.uncompacts')}</Outcome>}
              <Outcome icon={Archive}>{t(isOurs ? 'rewind.archived' : 'rewind.superseded')}</Outcome>
              <Outcome icon={Send}>{t('rewind.stays')}</Outcome>
            </Outcomes>
            {expired && <Banner tone="warn">{t('rewind.expired')}</Banner>}
          </>
        )}
      </WhenLoaded>
    </ConfirmDialog>
  );
}
