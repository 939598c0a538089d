import { type ReactNode, useState } from 'react';
import { call, navigate, say, showOverlay, t, useHome, useRefusal } from '../app';
import { RecoverDialog } from '../archive/RecoverDialog';
import { Banner, Button, ConfirmDialog, orNotify } from '../ui';

function OutsideStore({ path }: Readonly<{ path: string }>): ReactNode {
  const [asking, setAsking] = useState(false);
  const action = (
    <Button size="sm" onClick={() => setAsking(true)}>
      {t('shell.confirmPath')}
    </Button>
  );
  return (
    <Banner flush tone="warn" action={action}>
      {t('shell.storeOutside', { path })}
      {asking && (
        <ConfirmDialog
          title={t('shell.confirmPathTitle')}
          description={t('shell.confirmPathDetail', { path })}
          confirmLabel={t('shell.allowWriting')}
          onConfirm={() => call('home.confirmStore', { path })}
          onClose={() => setAsking(false)}
        />
      )}
    </Banner>
  );
}

function Recover({ agentId }: Readonly<{ agentId: string }>): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button size="sm" refusal={useRefusal('archive.recover')} onClick={() => setAsking(true)}>
        {t('recover.ask')}
      </Button>
      {asking && <RecoverDialog agentId={agentId} onClose={() => setAsking(false)} />}
    </>
  );
}

/** What limits every screen, and so stands above them all. */
export function HomeProblems(): ReactNode {
  const { mode, modeReason, sessionsKnown, configProblem, stores, stale, limitedBy, generation } = useHome();
  const outsidePaths = new Set(stores.flatMap((store) => store.unconfirmedPath ?? []));
  const showConfig = (
    <Button size="sm" onClick={() => orNotify(() => call('desktop.reveal', { what: 'config' }))}>
      {t(configProblem?.code === 'config.away' ? 'shell.revealHome' : 'shell.revealConfig')}
    </Button>
  );
  const connect = (
    <Button size="sm" onClick={() => showOverlay('connect')}>
      {t('start.connect')}
    </Button>
  );
  const showArchive = (
    <Button size="sm" onClick={() => navigate('archive')}>
      {t('shell.openArchive')}
    </Button>
  );
  return (
    <div className="max-h-[35vh] shrink-0 overflow-y-auto">
      {mode === 'read-only' && sessionsKnown && modeReason && modeReason.code !== 'home.configBroken' && (
        <Banner flush tone="warn" action={modeReason.code === 'attach.notAttached' && connect}>
          {say(modeReason)}
        </Banner>
      )}
      {stale && (
        <Banner flush tone="warn" title={t('connect.stale')}>
          {say(stale)}
        </Banner>
      )}
      {limitedBy && (
        <Banner flush tone="warn">
          {say(limitedBy)}
        </Banner>
      )}
      {configProblem && (
        <Banner
          flush
          tone="danger"
          title={t(configProblem.code === 'config.away' ? 'shell.configAway' : 'shell.configBroken')}
          action={showConfig}
        >
          {say(configProblem)}
        </Banner>
      )}
      {stores.map(
        ({ agentId, problem }) =>
          problem &&
          sessionsKnown && (
            <Banner
              key={agentId}
              flush
              tone="danger"
              action={
                generation === 'json' && (
                  <>
                    {showArchive}
                    {problem.code !== 'store.outOfReach' && <Recover agentId={agentId} />}
                  </>
                )
              }
            >
              {say(problem)}
            </Banner>
          ),
      )}
      {[...outsidePaths].map((path) => (
        <OutsideStore key={path} path={path} />
      ))}
    </div>
  );
}
