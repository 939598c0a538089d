import clsx from 'clsx';
import {
  Columns3,
  Gauge,
  Hourglass,
  Moon,
  Package,
  PackageOpen,
  PanelRight,
  Pin,
  PinOff,
  Trash2,
  X,
} from 'lucide-react';
import { memo, type ReactNode, useDeferredValue } from 'react';
import { isPeoplesChat } from '../../../shared/alerts/gather';
import type { SessionView } from '../../../shared/sessions/view';
import { SECOND_MS } from '../../../shared/time/units';
import { t, useNow } from '../../app';
import { Button, Menu, MenuCheck, MenuItem, MenuLabel, MenuSeparator, ScreenHeader, SearchInput } from '../../ui';
import { pinSessions, unshelveSessions } from '../actions/effects';
import { useSessionRefusal } from '../actions/offers';
import { type Concern, concerns, isOfConcern } from '../filter';
import { clearTicks, openDialog, useLayout, useView } from '../store';
import { WriteFirst } from '../WriteFirst';
import type { SessionColumn } from './columns';
import { TABLE_ID } from './SessionTable';
import { idOf, type SessionTableModel } from './useSessionTable';

type Props = Readonly<{ sessions: readonly SessionView[]; model: SessionTableModel }>;

function ColumnMenu({ model: { table } }: Pick<Props, 'model'>): ReactNode {
  const choose = (id: string, shown: boolean): void =>
    void useLayout.setState(({ columns }) => ({ columns: { ...columns, [id]: shown } }));
  return (
    <Menu trigger={<Button variant="ghost" icon={Columns3} label={t('sessions.columns')} />}>
      <MenuLabel>{t('sessions.columns')}</MenuLabel>
      {table
        .getAllLeafColumns()
        .filter((column) => column.getCanHide())
        .map((column) => (
          <MenuCheck key={column.id} checked={column.getIsVisible()} onChange={(shown) => choose(column.id, shown)}>
            {t(`sessions.column.${column.id as SessionColumn['id']}`)}
          </MenuCheck>
        ))}
      <MenuSeparator />
      <MenuItem onSelect={() => useLayout.setState({ columns: {} })}>{t('sessions.fitColumns')}</MenuItem>
    </Menu>
  );
}

const CONCERN_ICONS = { soon: Hourglass, full: Gauge, expired: Moon, shelved: Package };

/** The summary line. Each figure is also a filter. */
const Concerns = memo(function Concerns({ sessions }: Pick<Props, 'sessions'>): ReactNode {
  const nowMs = useNow(5 * SECOND_MS);
  const chosen = useView((view) => view.concern);
  const rulesKnown = sessions.some((session) => session.reset);
  const chip = (concern: Concern): ReactNode => {
    const amount = sessions.filter((session) => isOfConcern(session, concern, nowMs)).length;
    if (concern === 'shelved' && amount === 0 && concern !== chosen) return null;
    const Icon = CONCERN_ICONS[concern];
    return (
      <button
        key={concern}
        type="button"
        aria-pressed={concern === chosen}
        onClick={() => useView.setState({ concern: concern === chosen ? null : concern })}
        className={clsx(
          'flex h-6 shrink-0 items-center gap-1.5 rounded-full border px-2.5 text-sm hover:border-edge aria-pressed:border-accent aria-pressed:bg-accent-soft',
          amount === 0 && 'text-muted',
        )}
      >
        <Icon
          className={clsx(
            'size-3',
            amount > 0 && (concern === 'soon' || concern === 'full') ? 'text-warn' : 'text-muted',
          )}
        />
        {t(`sessions.concern.${concern}`, { amount })}
      </button>
    );
  };
  // With no rules to go by, a count of resets would be a guess.
  return concerns
    .filter((concern) => rulesKnown || concern === 'full' || concern === 'shelved' || concern === chosen)
    .map(chip);
});

function BulkActions({ sessions }: Pick<Props, 'sessions'>): ReactNode {
  const pinned = sessions.every((session) => session.pinned);
  const cannotUnshelve = useSessionRefusal('sessions.unshelve', sessions);
  return (
    <>
      <span role="status" className="mr-2 whitespace-nowrap font-medium">
        {t('sessions.ticked', { amount: sessions.length })}
      </span>
      <Button
        size="sm"
        icon={pinned ? PinOff : Pin}
        refusal={useSessionRefusal('sessions.pin', sessions)}
        onClick={() => pinSessions(sessions, !pinned)}
      >
        {t(pinned ? 'sessions.unpin' : 'sessions.pin')}
      </Button>
      {sessions.some(({ archived }) => archived) && (
        <Button size="sm" icon={PackageOpen} refusal={cannotUnshelve} onClick={() => unshelveSessions(sessions)}>
          {t('sessions.unshelve')}
        </Button>
      )}
      <Button
        size="sm"
        icon={Trash2}
        refusal={useSessionRefusal('sessions.delete', sessions)}
        onClick={() => openDialog({ kind: 'delete', sessions })}
      >
        {t('sessions.delete')}
      </Button>
      <Button
        size="sm"
        variant="ghost"
        icon={X}
        label={t('sessions.clearTicks')}
        onClick={clearTicks}
        className="ml-auto"
      />
    </>
  );
}

export function Toolbar({ sessions, model }: Props): ReactNode {
  const text = useView((view) => view.text);
  const paneOpen = useLayout((layout) => layout.paneOpen);
  const { ticked } = model;
  const chats = sessions.filter(isPeoplesChat).length;
  // Counting walks every row, so it is kept out of the task that draws a change.
  const counted = useDeferredValue(sessions);
  const offers =
    chats === 0 && !sessions.some(({ archived }) => archived) ? (
      <WriteFirst size="sm" />
    ) : (
      <Concerns sessions={counted} />
    );
  return (
    <>
      <ScreenHeader title={t('screen.sessions')} summary={t('sessions.chats', { amount: chats })}>
        <SearchInput
          label={t('sessions.filter')}
          value={text}
          onChange={(event) => useView.setState({ text: event.target.value, unfolded: null })}
          onKeyDown={(event) => {
            const [first] = model.shown;
            if (!first || event.nativeEvent.isComposing || !['ArrowDown', 'Enter'].includes(event.key)) return;
            event.preventDefault();
            useView.setState({ active: idOf(first) });
            document.getElementById(TABLE_ID)?.focus();
          }}
          className="w-36 xl:w-56"
        />
        <div className="-mr-1.5 flex">
          <ColumnMenu model={model} />
          <Button
            variant="ghost"
            icon={PanelRight}
            label={t(paneOpen ? 'sessions.hidePane' : 'sessions.showPane')}
            onClick={() => useLayout.setState({ paneOpen: !paneOpen })}
          />
        </div>
      </ScreenHeader>
      <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-1.5 border-b px-4 py-1.5">
        {ticked.length > 0 ? <BulkActions sessions={ticked} /> : offers}
      </div>
    </>
  );
}
