import { Tooltip } from 'radix-ui';
import { type ReactNode, Suspense, useDeferredValue, useEffect } from 'react';
import { call, liveHome, showOverlay, startOver, t, useApp, useEvent, useNavigation } from '../app';
import { Button, ErrorState, LoadingState, notify, orNotify, Toasts } from '../ui';
import { Boundary } from './Boundary';
import { useCommands } from './commands';
import { FirstRun } from './FirstRun';
import { HomeProblems } from './HomeProblems';
import { NoHome } from './NoHome';
import { overlays } from './overlays';
import { Sidebar } from './Sidebar';
import { screens } from './screens';
import { TopBar } from './TopBar';

function Workspace(): ReactNode {
  // The old screen stays for the moment that the next one's code takes to load.
  const screen = useDeferredValue(useNavigation((state) => state.screen));
  const { View } = screens[screen];
  const absence = liveHome.usePart(({ data }) => data?.absence);
  return (
    <>
      <Sidebar />
      <div className="flex min-w-0 flex-1 flex-col">
        <TopBar />
        <main
          tabIndex={-1}
          className="flex min-h-0 flex-1 flex-col overflow-hidden outline-none rounded-tl-lg border-t border-l bg-canvas"
        >
          <HomeProblems />
          <Suspense fallback={<LoadingState />}>
            <Boundary key={screen}>{absence ? <NoHome absence={absence} /> : <View />}</Boundary>
          </Suspense>
        </main>
      </div>
    </>
  );
}

function Content(): ReactNode {
  const { desktop, failure: noDesktop } = useApp();
  const { data: home, error: failure = noDesktop } = liveHome.usePart((answer) => answer);
  // At launch, word of the home can come before that of the desktop.
  if (home && desktop?.open) return <Workspace key={desktop.open.id} />;
  if (desktop && !desktop.open) return <FirstRun />;
  if (!failure) return <LoadingState />;
  return (
    <main className="m-auto flex flex-col items-center">
      <ErrorState error={failure} title={t('shell.openFailed')} onRetry={() => startOver('reloaded')} />
      <Button variant="ghost" onClick={() => orNotify(() => call('desktop.closeHome', {}))}>
        {t('shell.closeHome')}
      </Button>
    </main>
  );
}

function OpenOverlay(): ReactNode {
  const Overlay = useNavigation(({ overlay }) => overlay && overlays[overlay]);
  return Overlay && <Overlay onClose={() => showOverlay(null)} />;
}

export function App(): ReactNode {
  const language = useApp((state) => state.desktop?.language);
  useCommands();
  useEvent('home.trouble', (reason) => notify(reason, { tone: 'error' }));
  const started = language !== undefined;
  useEffect(() => {
    if (started) void call('desktop.ready', {});
  }, [started]);
  return (
    <Tooltip.Provider delayDuration={350}>
      <div key={language} className="flex h-full bg-sunken">
        <Boundary>
          <Content />
          <OpenOverlay />
        </Boundary>
      </div>
      <Toasts />
    </Tooltip.Provider>
  );
}
