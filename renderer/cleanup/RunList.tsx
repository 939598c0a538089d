import { History, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CleanupHistory, CleanupRun } from '../../shared/api/cleanup';
import { tallyText } from '../../shared/maintenance/reasons';
import { formatBytes, formatDateTime, say, t, useRefusal } from '../app';
import { Badge, Button, EmptyState, VirtualList } from '../ui';
import { undoCleanup, useCleanup } from './store';
import { useThroughOpenClaw } from './through-openclaw';

function Undo({ run }: Readonly<{ run: CleanupRun }>): ReactNode {
  const working = useCleanup((state) => state.working);
  const refusal = useRefusal('cleanup.undo') ?? (working && t('cleanupScreen.working'));
  return (
    <Button size="sm" icon={Undo2} refusal={refusal} onClick={() => undoCleanup(run.id)}>
      {t('ui.undo')}
    </Button>
  );
}

function RunText({ run }: Readonly<{ run: CleanupRun }>): ReactNode {
  const { by, state, atMs, tally, failures, agentIds } = run;
  const what = say(tallyText(tally));
  return (
    <div className="min-w-0 flex-1">
      <div className="flex h-5 items-center gap-1.5">
        <span className="truncate font-medium">{t(`cleanupScreen.by.${by}`)}</span>
        <span className="excerpt text-muted text-sm">{agentIds.join(', ')}</span>
        {state !== 'done' && (
          <Badge tone={state === 'undone' || state === 'warned' ? 'neutral' : 'warn'}>
            {t(`cleanupScreen.state.${state}`)}
          </Badge>
        )}
        <span className="ml-auto shrink-0 text-muted text-sm">{formatDateTime(atMs)}</span>
      </div>
      <div className="text-muted text-sm">
        {state === 'warned' ? t('cleanupScreen.wouldHave', { what }) : what}
        {tally.erasedBytes > 0 && ` · ${formatBytes(tally.erasedBytes)}`}
      </div>
      {[...new Set(failures.map(say))].map((failure) => (
        <div key={failure} className="text-sm text-warn wrap-anywhere">
          {failure}
        </div>
      ))}
    </div>
  );
}

export function RunList({ runs, undoableIds = [] }: CleanupHistory): ReactNode {
  const listed = t(useThroughOpenClaw() ? 'cleanupScreen.noRunsThroughOpenClaw' : 'cleanupScreen.noRunsHint');
  if (runs.length === 0) {
    return (
      <EmptyState icon={History} title={t('cleanupScreen.noRuns')}>
        {listed}
      </EmptyState>
    );
  }
  return (
    <VirtualList label={t('cleanupScreen.tab.runs')} items={runs} keyOf={({ id }) => id} rowHeight={49}>
      {(run) => (
        <div className="flex items-center gap-3 border-b px-4 py-1.5">
          <RunText run={run} />
          {undoableIds.includes(run.id) && <Undo run={run} />}
        </div>
      )}
    </VirtualList>
  );
}
