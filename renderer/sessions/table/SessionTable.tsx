// biome-ignore-all lint/a11y/useSemanticElements: rows are placed by hand, which table elements do not allow
import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type CSSProperties,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { t } from '../../app';
import { MenuLabel, MenuSeparator, PointMenu } from '../../ui';
import { MainItems, RowItems } from '../actions/menus';
import { useView } from '../store';
import { FoldRow, HEADER_HEIGHT, HeaderRow, ROW_HEIGHT, rowElementId, SessionRow } from './rows';
import { followClick, followKey } from './selection';
import { rowsShifted } from './steady-scroll';
import { FOLD, idOf, type Line, type SessionTableModel } from './useSessionTable';

export const TABLE_ID = 'session-table';
const TICK_COLUMN_WIDTH = 54;

function indexAt({ target }: MouseEvent): number | undefined {
  const index = (target as Element).closest<HTMLElement>('[data-index]')?.dataset.index;
  return index === undefined ? undefined : Number(index);
}

type RowMenuPosition = Readonly<{ sessions: readonly SessionView[]; x: number; y: number }>;

function RowMenu({ sessions, ...place }: RowMenuPosition & { onClose: () => void }): ReactNode {
  const session = sessions.length === 1 ? sessions[0] : undefined;
  return (
    <PointMenu label={t('sessions.more')} {...place}>
      {session ? (
        <MainItems session={session} />
      ) : (
        <MenuLabel>{t('sessions.ticked', { amount: sessions.length })}</MenuLabel>
      )}
      <MenuSeparator />
      <RowItems sessions={sessions} />
    </PointMenu>
  );
}

export function SessionTable({ model }: Readonly<{ model: SessionTableModel }>): ReactNode {
  const { table, lines, arrangement } = model;
  const scroller = useRef<HTMLDivElement>(null);
  const ids = useMemo(() => lines.map(idOf), [lines]);
  const active = useView((view) => view.active);
  const activeIndex = ids.indexOf(active ?? '');
  const visible = table.getVisibleLeafColumns();
  const columns = useMemo(() => visible.flatMap((column) => column.columnDef.meta ?? []), [visible]);
  const virtual = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    scrollMargin: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    useFlushSync: false,
  });
  const pageRows = (): number => Math.floor((virtual.scrollRect?.height ?? 0) / ROW_HEIGHT) - 1;

  // A new order or filter starts from the top; rows that come and go by themselves leave the view where it is.
  const drawn = useRef({ ids, arrangement });
  useLayoutEffect(() => {
    const before = drawn.current;
    const element = scroller.current;
    drawn.current = { ids, arrangement };
    if (!element || !virtual.scrollOffset) return;
    if (before.arrangement !== arrangement) element.scrollTop = 0;
    else if (before.ids !== ids) {
      const first = Math.floor(virtual.scrollOffset / ROW_HEIGHT);
      const shift = rowsShifted(before.ids.slice(first, first + pageRows()), first, ids);
      if (shift !== 0) element.scrollTop += shift * ROW_HEIGHT;
    }
  });

  const reveal = useEffectEvent(() => activeIndex >= 0 && virtual.scrollToIndex(activeIndex));
  useEffect(() => void (active && reveal()), [active]);

  // The arrow keys work from the start, unless the operator is already somewhere else.
  useEffect(() => {
    if (document.activeElement?.matches('body, main')) scroller.current?.focus({ focusVisible: false });
  }, []);

  const [menu, setMenu] = useState<RowMenuPosition | null>(null);
  const openMenu = (event: MouseEvent): void => {
    // From the keyboard, the event comes from the grid itself.
    const pointed = indexAt(event);
    const line = lines[pointed ?? activeIndex];
    if (!line || line === FOLD) return;
    event.preventDefault();
    const row =
      pointed === undefined ? document.getElementById(rowElementId(activeIndex))?.getBoundingClientRect() : null;
    const sessions = model.ticked.includes(line) ? model.ticked : [line];
    useView.setState({ active: line.handle });
    setMenu({ sessions, x: row ? row.left + TICK_COLUMN_WIDTH : event.clientX, y: row?.bottom ?? event.clientY });
  };
  const closeMenu = (): void => {
    setMenu(null);
    scroller.current?.focus();
  };

  const items = virtual.getVirtualItems();
  const layout = {
    '--columns': `${TICK_COLUMN_WIDTH}px ${columns.map(({ minWidth, grow }) => `minmax(${minWidth}px, ${grow * 10}fr)`).join(' ')}`,
    minWidth: columns.reduce((sum, column) => sum + column.minWidth, TICK_COLUMN_WIDTH),
  } as CSSProperties;
  return (
    <>
      <div
        ref={scroller}
        id={TABLE_ID}
        role="grid"
        tabIndex={0}
        aria-label={t('screen.sessions')}
        aria-multiselectable
        aria-rowcount={lines.length + 1}
        aria-activedescendant={items.some(({ index }) => index === activeIndex) ? rowElementId(activeIndex) : undefined}
        onKeyDown={(event) => {
          if (event.target === event.currentTarget && followKey(event, model, pageRows())) event.preventDefault();
        }}
        onContextMenu={openMenu}
        onClick={(event) => {
          const index = indexAt(event);
          if (index === undefined) return;
          followClick(event, index, model);
          event.currentTarget.focus();
        }}
        className="group/grid min-h-0 flex-1 overflow-auto bg-canvas outline-none contain-strict [overflow-anchor:none]"
      >
        <div style={layout}>
          <HeaderRow model={model} />
          <div role="rowgroup" className="relative" style={{ height: virtual.getTotalSize() }}>
            {items.map(({ index }) => {
              const line = lines[index] as Line;
              return line === FOLD ? (
                <FoldRow key={FOLD} index={index} model={model} />
              ) : (
                <SessionRow
                  key={line.handle}
                  session={line}
                  index={index}
                  columns={columns}
                  ticking={model.ticked.length > 0}
                />
              );
            })}
          </div>
        </div>
      </div>
      {menu && <RowMenu {...menu} onClose={closeMenu} />}
    </>
  );
}
