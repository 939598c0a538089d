// biome-ignore-all lint/a11y/useSemanticElements: rows are placed by hand, which table elements do not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus and names its active row
import clsx from 'clsx';
import { ArrowDown, ArrowUp, ChevronRight } from 'lucide-react';
import { type ComponentProps, memo, type ReactNode } from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { formatNumber, say, t } from '../../app';
import { Checkbox } from '../../ui';
import { SessionIcon } from '../SessionIcon';
import { setTicked, useView } from '../store';
import type { SessionColumn } from './columns';
import { FOLD, idOf, type SessionTableModel } from './useSessionTable';

export const ROW_HEIGHT = 46;
export const HEADER_HEIGHT = 30;

export function rowElementId(index: number): string {
  return `session-row-${index}`;
}

function placeOf(index: number): ComponentProps<'div'> & { 'data-index': number } {
  const style = { top: index * ROW_HEIGHT, height: ROW_HEIGHT };
  return { id: rowElementId(index), 'data-index': index, 'aria-rowindex': index + 2, style };
}

const GRID = 'grid grid-cols-(--columns) items-center';
const ROW = 'group absolute inset-x-0 cursor-default select-none border-line/70 border-b contain-strict';
const KEYBOARD_RING = '-outline-offset-2 outline-accent group-focus-visible/grid:outline-2';

export function HeaderRow({ model: { table, shown, ticked } }: Readonly<{ model: SessionTableModel }>): ReactNode {
  return (
    <div
      role="row"
      aria-rowindex={1}
      style={{ height: HEADER_HEIGHT }}
      className={clsx(GRID, 'sticky top-0 z-10 border-b bg-canvas')}
    >
      <div role="columnheader" className="pl-5.75">
        <Checkbox
          hideLabel
          label={t('sessions.tickAll')}
          checked={ticked.length > 0 && (ticked.length === shown.length || 'indeterminate')}
          onChange={(on) => setTicked(shown.map(idOf), on)}
        />
      </div>
      {table.getVisibleLeafColumns().map((column) => {
        const sorted = column.getIsSorted();
        const Arrow = sorted === 'desc' ? ArrowDown : ArrowUp;
        return (
          <div key={column.id} role="columnheader" aria-sort={sorted ? (`${sorted}ending` as const) : undefined}>
            <button
              type="button"
              onClick={() => column.toggleSorting()}
              className={clsx(
                'flex h-6 items-center gap-1 whitespace-nowrap rounded-sm font-medium text-sm hover:text-ink',
                !sorted && 'text-muted',
              )}
            >
              {t(`sessions.column.${column.id as SessionColumn['id']}`)}
              {sorted && <Arrow className="size-3" />}
            </button>
          </div>
        );
      })}
    </div>
  );
}

type RowProps = Readonly<{ session: SessionView; index: number; columns: readonly SessionColumn[]; ticking: boolean }>;

export const SessionRow = memo(function SessionRow({ session, index, columns, ticking }: RowProps): ReactNode {
  const active = useView((view) => view.active === session.handle);
  const ticked = useView((view) => view.ticked.has(session.handle));
  return (
    <div
      role="row"
      {...placeOf(index)}
      aria-selected={ticking ? ticked : active}
      className={clsx(
        GRID,
        ROW,
        (ticking ? ticked : active) ? 'bg-accent-soft' : 'hover:bg-sunken',
        active && [KEYBOARD_RING, 'shadow-[inset_2px_0_var(--color-accent)]'],
      )}
    >
      <div role="gridcell" className="ml-4 grid size-7 place-items-center *:[grid-area:1/1]">
        <SessionIcon session={session} className={ticking ? 'invisible' : 'group-hover:invisible'} />
        {/* Left out of the layout until needed: in every row, it takes a tenth of the time of a scroll. */}
        <input
          type="checkbox"
          readOnly
          tabIndex={-1}
          checked={ticked}
          aria-label={t('sessions.tick', { name: say(session.name) })}
          className={clsx('size-3.5 accent-accent', !ticking && 'hidden group-hover:block')}
        />
      </div>
      {columns.map(({ id, Cell }) => (
        <div key={id} role="gridcell" className="min-w-0 pr-2">
          <Cell session={session} />
        </div>
      ))}
    </div>
  );
});

export function FoldRow({ index, model }: Readonly<{ index: number; model: SessionTableModel }>): ReactNode {
  const active = useView((view) => view.active === FOLD);
  return (
    <div role="row" {...placeOf(index)} className={clsx(ROW, 'bg-sunken hover:bg-hover', active && KEYBOARD_RING)}>
      <div
        role="gridcell"
        aria-expanded={model.unfolded}
        className="flex h-full items-center gap-2 whitespace-nowrap pl-5.5"
      >
        <ChevronRight className={clsx('mr-2 text-muted transition-transform', model.unfolded && 'rotate-90')} />
        <span className="font-medium">{t('sessions.automated', { amount: formatNumber(model.automatedCount) })}</span>
        <span className="truncate text-muted text-sm">{t('sessions.automatedKinds')}</span>
      </div>
    </div>
  );
}
