import { Anchor, HeartPulse, Hourglass, MessagesSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DockOffer } from '../../../shared/api/sessions';
import type { DockTarget } from '../../../shared/routing/dock';
import { isMainKey } from '../../../shared/routing/keys';
import { recipientId } from '../../../shared/routing/reply-route';
import type { SessionView } from '../../../shared/sessions/view';
import { call, formatChannel, refOf, say, t, useRead } from '../../app';
import { Banner, ConfirmDialog, notify, RadioCards, WhenLoaded } from '../../ui';
import { asShown } from './effects';
import { OpenInstead } from './OpenInstead';
import { type DialogProps, Outcome, Outcomes } from './Outcomes';
import { useMainRefusals } from './offers';

function idOf({ person, route }: DockTarget): string {
  return `${route.channel}:${person}`;
}

function Consequences({ target, isMain }: Readonly<{ target: DockOffer; isMain: boolean }>): ReactNode {
  const { person, route, undocks, warnings, instead, passesOn } = target;
  const where = { person, channel: formatChannel(route.channel) };
  return (
    <>
      <Outcomes>
        {(undocks || !instead) && (
          <Outcome icon={Anchor}>{t(undocks ? 'docking.returns' : 'docking.moves', where)}</Outcome>
        )}
        {isMain && !undocks && <Outcome icon={HeartPulse}>{t('docking.movesOwn', where)}</Outcome>}
        <Outcome icon={MessagesSquare}>{t(passesOn ? 'next.dockPassesOn' : 'docking.sameSession')}</Outcome>
        {!undocks && <Outcome icon={Hourglass}>{t(passesOn ? 'docking.untilNext' : 'docking.until')}</Outcome>}
      </Outcomes>
      {warnings.map((warning) => (
        <Banner key={warning.code} tone="warn">
          {say({ ...warning, values: { ...warning.values, ...where } })}
          {warning.code === 'next.personElsewhere' && <OpenInstead instead={instead} action="dock" />}
        </Banner>
      ))}
    </>
  );
}

export function DockDialog({ session, onClose }: DialogProps<{ session: SessionView }>): ReactNode {
  const detail = useRead('sessions.detail', refOf(session));
  const [chosenId, setChosenId] = useState<string>();
  const targets = detail.data?.dock.targets ?? [];
  const open = targets.filter((each) => !each.current);
  const severalPeople = targets.some(({ person }) => person !== targets[0]?.person);
  // In a shared session, whose replies move is never guessed.
  const target = open.find((each) => idOf(each) === chosenId) ?? (severalPeople ? undefined : open[0]);
  const refusal = useMainRefusals(session, detail.data).dock;

  const options = targets.map((each) => ({
    value: idOf(each),
    label: [severalPeople && each.person, formatChannel(each.route.channel)].filter(Boolean).join(' · '),
    hint: [recipientId(each.route), each.current && t('docking.current')].filter(Boolean).join(' · '),
    disabled: each.current,
  }));
  const dock = async ({ person, route }: DockTarget): Promise<void> => {
    const { docked, instead } = await call('sessions.dock', { ...asShown(session), person, channel: route.channel });
    const moved = instead ? 'docking.doneOwn' : 'docking.done';
    notify(t(docked ? moved : 'docking.ended', { person, channel: formatChannel(route.channel) }));
  };
  return (
    <ConfirmDialog
      size="md"
      title={t('docking.title', { name: say(session.name) })}
      confirmLabel={
        target ? t('docking.confirm', { channel: formatChannel(target.route.channel) }) : t('sessions.dock')
      }
      refusal={refusal ?? (target ? null : t('docking.choose'))}
      onConfirm={() => target && dock(target)}
      onClose={onClose}
    >
      <WhenLoaded load={detail}>
        {() =>
          refusal ? (
            <Banner>{say(refusal)}</Banner>
          ) : (
            <>
              <RadioCards
                label={t('sessions.column.route')}
                value={target && idOf(target)}
                options={options}
                onChange={setChosenId}
              />
              {target && <Consequences target={target} isMain={isMainKey(session.key)} />}
            </>
          )
        }
      </WhenLoaded>
    </ConfirmDialog>
  );
}
