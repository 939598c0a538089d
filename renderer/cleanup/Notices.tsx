import type { ReactNode } from 'react';
import type { CleanupPreview, CleanupRun } from '../../shared/api/cleanup';
import { groupBy } from '../../shared/values';
import { formatDateTime, navigate, say, t, useRefusal } from '../app';
import { Banner, Button } from '../ui';
import { finishCleanup, undoCleanup, useCleanup } from './store';

function Unfinished({ run }: Readonly<{ run: CleanupRun }>): ReactNode {
  const working = useCleanup((state) => state.working);
  const refusal = useRefusal('cleanup.finish');
  const undoing = run.state === 'undoing';
  const actions = (
    <>
      {!undoing && (
        <Button size="sm" refusal={refusal} busy={working === 'finish'} onClick={finishCleanup}>
          {t('cleanupScreen.finish')}
        </Button>
      )}
      <Button size="sm" refusal={refusal} busy={working === 'undo'} onClick={() => undoCleanup(run.id)}>
        {t('cleanupScreen.undoIt')}
      </Button>
    </>
  );
  return (
    <Banner flush tone="warn" action={actions}>
      {t(undoing ? 'cleanupScreen.undoInterrupted' : 'cleanupScreen.interrupted', { at: formatDateTime(run.atMs) })}
    </Banner>
  );
}

type Props = Readonly<{
  preview: CleanupPreview | undefined;
  unfinished: CleanupRun | undefined;
  hasUnticked: boolean;
}>;

export function Notices({ preview, unfinished, hasUnticked }: Props): ReactNode {
  const stale = useCleanup((state) => state.stale);
  const only = useCleanup((state) => state.only);
  const ticksUnkept = useRefusal('cleanup.tick');
  const { plans = [], problems = [] } = preview ?? {};
  const warnings = plans.flatMap(({ agentId, warnings }) => warnings.map((each) => ({ agentId, text: say(each) })));
  const health = (
    <Button size="sm" onClick={() => navigate('health')}>
      {t('screen.health')}
    </Button>
  );
  return (
    <>
      {unfinished && <Unfinished run={unfinished} />}
      {only && (
        <Banner
          flush
          action={
            <Button size="sm" onClick={() => useCleanup.setState({ only: null })}>
              {t('cleanupScreen.wholePlan')}
            </Button>
          }
        >
          {t('cleanupScreen.onlyThese')}
        </Banner>
      )}
      {!only && hasUnticked && ticksUnkept && (
        <Banner flush>{t('cleanupScreen.ticksUnkept', { why: ticksUnkept })}</Banner>
      )}
      {stale && (
        <Banner flush tone="warn" title={t('cleanupScreen.stale')}>
          {say(stale.why)} {t('cleanupScreen.staleHint')}
        </Banner>
      )}
      {problems.map(({ agentId }) => (
        <Banner key={agentId} flush tone="danger" action={health}>
          {t('cleanupScreen.noPlan', { agentId })}
        </Banner>
      ))}
      {[...groupBy(warnings, ({ text }) => text)].map(([text, agents]) => (
        <Banner key={text} flush tone="warn">
          {agents.length < plans.length && (
            <span className="font-medium">{agents.map(({ agentId }) => agentId).join(', ')}: </span>
          )}
          {text}
        </Banner>
      ))}
    </>
  );
}
