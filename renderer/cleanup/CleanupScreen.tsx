import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { StorePlan } from '../../shared/api/cleanup';
import { isEmpty, joinSelections, selectItems, type Tally, tally } from '../../shared/maintenance/items';
import { formatBytes, formatNumber, t, useIntent, useRead } from '../app';
import { Badge, ErrorState, LoadingState, ScreenHeader, Tabs, WhenLoaded } from '../ui';
import { Actions } from './Actions';
import { KeptList } from './KeptList';
import { Notices } from './Notices';
import { PlanList } from './PlanList';
import { RunList } from './RunList';
import { SidePanel } from './SidePanel';
import { untickedIds, useCleanup } from './store';

type Tab = 'plan' | 'kept' | 'runs';
const NO_PLANS: readonly StorePlan[] = [];

function summaryOf({ rows, shelved = 0, repaired, erased, erasedBytes }: Tally): string {
  return [
    shelved > 0 && t('cleanupScreen.toArchive', { amount: shelved }),
    rows > 0 && t('cleanupScreen.toRemove', { amount: rows }),
    repaired > 0 && t('cleanupScreen.toRepair', { amount: repaired }),
    erased > 0 && t('cleanupScreen.toErase', { amount: erased, size: formatBytes(erasedBytes) }),
  ]
    .filter(Boolean)
    .join(' · ');
}

function tabOf(value: Tab, amount: number): { value: Tab; label: ReactNode } {
  const label = (
    <>
      {t(`cleanupScreen.tab.${value}`)}
      {amount > 0 && <Badge>{formatNumber(amount)}</Badge>}
    </>
  );
  return { value, label };
}

export default function CleanupScreen(): ReactNode {
  const { fixMissing, fixDmScope, choices, only, working } = useCleanup();
  const [tab, setTab] = useState<Tab>('plan');
  const preview = useRead(
    'cleanup.preview',
    { allAgents: true, detailed: true, fixMissing, fixDmScope },
    { keepPrevious: true },
  );
  const history = useRead('cleanup.history', {});

  useIntent('cleanup', ({ only, ...repairs }) => {
    useCleanup.setState({ ...repairs, only: only ? new Set(only) : null });
    setTab('plan');
  });
  useEffect(() => () => useCleanup.setState({ stale: null, only: null }), []);

  const plans = preview.data?.plans ?? NO_PLANS;
  const saved = preview.data?.unticked;
  const { itemCount, unticked, chosen, selection } = useMemo(() => {
    const items = plans.flatMap((plan) => plan.items);
    const unticked = untickedIds(items, saved, { choices, only });
    const chosen = plans.map((plan) => ({ plan, selection: selectItems(plan.items, unticked) }));
    return {
      itemCount: items.length,
      unticked,
      chosen,
      selection: joinSelections(chosen.map((each) => each.selection)),
    };
  }, [plans, saved, choices, only]);
  const total = tally(selection);
  const undoable = history.data?.undoable ?? null;
  const unfinished = undoable && undoable.state !== 'done' && working !== 'apply' ? undoable : undefined;
  const nothing = t(itemCount > 0 ? 'cleanupScreen.noneTicked' : 'cleanupScreen.nothing');
  const keptCount = plans.reduce((sum, { kept = [] }) => sum + kept.length, 0);
  const tabs = [tabOf('plan', itemCount), tabOf('kept', keptCount), tabOf('runs', 0)];

  return (
    <>
      <ScreenHeader title={t('screen.cleanup')} summary={itemCount > 0 && (summaryOf(total) || nothing)}>
        <Actions
          preview={preview.loading ? undefined : preview.data}
          loading={preview.loading}
          unticked={unticked}
          total={total}
          blocked={unfinished ? t('cleanup.unfinished.run') : isEmpty(selection) ? nothing : null}
          undoable={undoable}
        />
      </ScreenHeader>
      <Notices preview={preview.data} unfinished={unfinished} hasUnticked={unticked.size > 0} />
      {preview.error && (
        <ErrorState error={preview.error} title={t('cleanupScreen.noPreview')} onRetry={preview.reload} />
      )}
      {!preview.error && !preview.data && <LoadingState label={t('cleanupScreen.planning')} />}
      {preview.data && (
        <div className="flex min-h-0 flex-1">
          {/* First in the tab order, since the list may be thousands of stops long. */}
          <SidePanel chosen={chosen} history={history.data} />
          <Tabs label={t('screen.cleanup')} value={tab} tabs={tabs} onChange={setTab} className="min-w-0">
            {tab === 'plan' && <PlanList plans={plans} unticked={unticked} />}
            {tab === 'kept' && <KeptList plans={plans} />}
            {tab === 'runs' && <WhenLoaded load={history}>{(data) => <RunList {...data} />}</WhenLoaded>}
          </Tabs>
        </div>
      )}
    </>
  );
}
