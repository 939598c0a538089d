import { SearchX } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import type { SessionView } from '../../shared/sessions/view';
import { navigate, sessionNow, t, useIntent, useSessions } from '../app';
import { Button, EmptyState, ScreenHeader } from '../ui';
import { SessionDialogs } from './actions/SessionDialogs';
import { NoSessions } from './NoSessions';
import { clearFilters, openDialog, showItem, useLayout, useView } from './store';
import { CostFollower } from './table/costs';
import { SessionTable, TABLE_ID } from './table/SessionTable';
import { Toolbar } from './table/Toolbar';
import { useCursor } from './table/use-cursor';
import { useSessionTable } from './table/useSessionTable';

/** The table is drawn before the pane's code is fetched. */
const SidePane = lazy(() => import('./pane/SidePane'));

type Listed = Readonly<{ byHandle: ReadonlyMap<string, SessionView> }>;

function NoMatch(): ReactNode {
  const search = useView((view) => view.text.trim());
  const actions = (
    <>
      <Button onClick={clearFilters}>{t('sessions.clearFilter')}</Button>
      {search && <Button onClick={() => navigate('archive', { search })}>{t('sessions.searchInstead')}</Button>}
    </>
  );
  return <EmptyState icon={SearchX} title={t('sessions.noMatch')} action={actions} />;
}

function List({ byHandle, width }: Listed & { width: number }): ReactNode {
  const model = useSessionTable(byHandle, width);
  const sessions = useMemo(() => [...byHandle.values()], [byHandle]);
  const tableDrawn = useDeferredValue(true, false);
  const sortedByCost = useLayout(({ sorting }) => sorting[0]?.id === 'cost');
  const needsCosts = sortedByCost || model.table.getColumn('cost')?.getIsVisible();
  useCursor(model, (handle) => byHandle.has(handle));

  useIntent('sessions', ({ handle, tab, action, itemId }) => {
    const session = byHandle.get(handle);
    if (!session) return;
    if (!model.shown.includes(session)) useView.setState({ text: '', concern: null, unfolded: session.automated });
    useView.setState({ active: handle });
    useLayout.setState({ paneOpen: true, ...(tab && { tab }) });
    document.getElementById(TABLE_ID)?.focus();
    if (itemId) showItem(session, itemId);
    if (action) openDialog(action === 'delete' ? { kind: action, sessions: [session] } : { kind: action, session });
  });

  return (
    <>
      {tableDrawn && needsCosts && <CostFollower />}
      <Toolbar sessions={sessions} model={model} />
      {model.lines.length > 0 ? <SessionTable model={model} /> : <NoMatch />}
    </>
  );
}

function ListAndPane({ byHandle }: Listed): ReactNode {
  const paneOpen = useLayout((layout) => layout.paneOpen);
  const [width, setWidth] = useState(window.innerWidth / 2);
  // The table is drawn first, and the pane follows.
  const tableDrawn = useDeferredValue(true, false);
  const panelIds = paneOpen ? ['list', 'pane'] : ['list'];
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: 'sessions',
    panelIds,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged} className="min-h-0 flex-1">
      <Panel id="list" minSize={400} onResize={({ inPixels }) => setWidth(inPixels)} className="flex h-full flex-col">
        <List byHandle={byHandle} width={width} />
      </Panel>
      {paneOpen && (
        <>
          <Separator aria-label={t('sessions.resizePane')} className="w-px bg-line hover:bg-accent" />
          <Panel id="pane" defaultSize="36%" minSize={340} className="flex h-full flex-col">
            <Suspense>{tableDrawn && <SidePane />}</Suspense>
          </Panel>
        </>
      )}
    </Group>
  );
}

export function SessionsScreen(): ReactNode {
  const byHandle = useSessions();
  // The open session may have been removed on another screen, as by a cleanup.
  useEffect(() => {
    const { active } = useView.getState();
    if (!sessionNow(active)) useView.setState({ deleted: active });
  }, []);
  return (
    <>
      {byHandle?.size ? (
        <ListAndPane byHandle={byHandle} />
      ) : (
        <>
          <ScreenHeader title={t('screen.sessions')} />
          <NoSessions />
        </>
      )}
      <SessionDialogs />
    </>
  );
}
