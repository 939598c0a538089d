import { Bookmark, FolderLock, History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isKept } from '../../../shared/lifecycle/keep';
import type { SessionView } from '../../../shared/sessions/view';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/time/units';
import { call, formatMoment, navigate, say, t, useNow } from '../../app';
import { Banner, Button, ConfirmDialog, notify, RadioCards } from '../../ui';
import { describeKeep } from '../describe';
import { isExpired } from '../filter';
import { asShown, releaseKeep } from './effects';
import { type DialogProps, Outcome, Outcomes } from './Outcomes';
import { useKeepRefusal } from './offers';

const PERIOD_MS = { hour: HOUR_MS, day: DAY_MS, week: 7 * DAY_MS, released: undefined };
type Period = keyof typeof PERIOD_MS;

export function KeepDialog({ session, onClose }: DialogProps<{ session: SessionView }>): ReactNode {
  const [period, setPeriod] = useState<Period>('day');
  const nowMs = useNow(MINUTE_MS / 4);
  const refusal = useKeepRefusal(session);
  const name = say(session.name);
  const forMs = PERIOD_MS[period];
  const kept = isKept(session.times.keep, nowMs);
  const options = (Object.keys(PERIOD_MS) as Period[]).map((value) => {
    const ms = PERIOD_MS[value];
    return {
      value,
      label: t(`keep.${value}`),
      hint: ms ? formatMoment(nowMs + ms, nowMs) : t('keep.noEnd'),
      disabled: refusal !== null,
    };
  });
  const keep = async (): Promise<void> => {
    const { keptUntil = null } = await call('sessions.keep', { ...asShown(session), forMs });
    notify(t('keep.done', { name, until: describeKeep({ untilMs: keptUntil }, nowMs) }));
  };
  const leaveFor = (go: () => unknown) => (): void => {
    onClose();
    go();
  };
  return (
    <ConfirmDialog
      title={t('keep.title', { name })}
      confirmLabel={t('keep.confirm')}
      refusal={refusal}
      onConfirm={keep}
      onClose={onClose}
    >
      {refusal && (
        <Banner tone="warn">
          {say(refusal)}
          <Button size="sm" onClick={leaveFor(() => navigate('rules', { section: 'resets' }))} className="mt-2 flex!">
            {t('keep.rules')}
          </Button>
        </Banner>
      )}
      <RadioCards
        label={t('keep.period')}
        value={refusal ? undefined : period}
        options={options}
        onChange={setPeriod}
        className="grid-cols-2"
      />
      {!refusal && (
        <Outcomes>
          {isExpired(session, nowMs) && !session.archived && <Outcome icon={History}>{t('keep.revives')}</Outcome>}
          <Outcome icon={Bookmark}>{t('keep.effect')}</Outcome>
          <Outcome icon={FolderLock}>{t('keep.notOpenClaw')}</Outcome>
        </Outcomes>
      )}
      {kept && session.times.keep && (
        <Banner
          action={
            <Button size="sm" refusal={refusal} onClick={leaveFor(() => releaseKeep(session))}>
              {t('keep.release')}
            </Button>
          }
        >
          {t('report.kept', { until: describeKeep(session.times.keep, nowMs) })}
        </Banner>
      )}
    </ConfirmDialog>
  );
}
