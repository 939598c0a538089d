import { type ReactNode, useState } from 'react';
import type { CleanupHistory, StorePlan } from '../../shared/api/cleanup';
import { diskAfter, joinDiskUse } from '../../shared/maintenance/disk-use';
import type { Selection } from '../../shared/maintenance/items';
import type { MaintenancePolicy } from '../../shared/maintenance/policy';
import { periodText } from '../../shared/maintenance/reasons';
import { MINUTE_MS } from '../../shared/time/units';
import { call, formatBytes, formatDateTime, formatNumber, navigate, say, t, useNow, useRefusal } from '../app';
import { Button, ConfirmDialog, Section, Switch } from '../ui';
import { DiskPanel } from './DiskPanel';
import { useCleanup } from './store';
import { useThroughOpenClaw } from './through-openclaw';

function Repairs({ hasFiles }: Readonly<{ hasFiles: boolean }>): ReactNode {
  const state = useCleanup();
  const whyNoFiles = t(useThroughOpenClaw() ? 'cleanupScreen.missingIsOpenClaws' : 'cleanupScreen.needsFiles');
  return (
    <Section title={t('cleanupScreen.repairs')}>
      {(['fixMissing', 'fixDmScope'] as const).map((repair) => (
        <Switch
          key={repair}
          checked={state[repair]}
          onChange={(on) => useCleanup.setState({ [repair]: on, stale: null })}
          label={t(`cleanupScreen.${repair}`)}
          hint={t(`cleanupScreen.${repair}Hint`)}
          refusal={repair === 'fixMissing' && !hasFiles && !state[repair] ? whyNoFiles : null}
        />
      ))}
    </Section>
  );
}

function TrashPanel({ bytes, untilMs }: NonNullable<CleanupHistory['trash']>): ReactNode {
  const [asking, setAsking] = useState(false);
  const refusal = useRefusal('cleanup.emptyTrash');
  const size = formatBytes(bytes);
  const lapsed = useNow(MINUTE_MS) >= untilMs;
  const free = (
    <Button size="sm" refusal={refusal} onClick={() => setAsking(true)}>
      {t('cleanupScreen.freeNow')}
    </Button>
  );
  return (
    <Section title={t('cleanupScreen.trash')} actions={free}>
      <p className="text-muted text-sm">
        {lapsed
          ? t('cleanupScreen.trashLapsed', { size })
          : t('cleanupScreen.trashHolds', { size, until: formatDateTime(untilMs) })}
      </p>
      {asking && (
        <ConfirmDialog
          title={t('cleanupScreen.freeTitle', { size })}
          description={t('cleanupScreen.freeWarning')}
          confirmLabel={t('cleanupScreen.freeConfirm')}
          danger
          onConfirm={() => call('cleanup.emptyTrash', {})}
          onClose={() => setAsking(false)}
        />
      )}
    </Section>
  );
}

function Limits({ policy, history }: Readonly<{ policy: MaintenancePolicy; history?: CleanupHistory }>): ReactNode {
  const enforces = t(useThroughOpenClaw() ? 'cleanupScreen.openClawEnforces' : 'cleanupScreen.enforces');
  const change = (
    <Button size="sm" onClick={() => navigate('rules', { section: 'maintenance' })}>
      {t('cleanupScreen.change')}
    </Button>
  );
  return (
    <Section title={t('cleanupScreen.limits')} actions={change}>
      <div className="flex flex-col gap-1 text-muted text-sm">
        <p>
          {t('cleanupScreen.limitsAre', {
            period: periodText(policy.pruneAfterMs),
            cap: formatNumber(policy.maxEntries),
          })}
          {policy.disk && t('cleanupScreen.budgetIs', { size: formatBytes(policy.disk.maxBytes) })}
        </p>
        {history && <p>{history.onlyWarns ? say(history.onlyWarns) : enforces}</p>}
      </div>
    </Section>
  );
}

type Props = Readonly<{
  chosen: readonly Readonly<{ plan: StorePlan; selection: Selection }>[];
  history: CleanupHistory | undefined;
}>;

export function SidePanel({ chosen, history }: Props): ReactNode {
  const measured = chosen.flatMap(({ plan: { disk }, selection }) =>
    disk ? [{ disk, after: diskAfter(disk, selection) }] : [],
  );
  const policy = chosen[0]?.plan.policy;
  return (
    <aside
      aria-label={t('cleanupScreen.options')}
      className="relative order-last flex w-70 shrink-0 flex-col gap-5 overflow-y-auto border-l p-4 xl:w-80"
    >
      {history?.trash && <TrashPanel {...history.trash} />}
      <Repairs hasFiles={measured.length > 0} />
      {measured.length > 0 && (
        <DiskPanel
          before={joinDiskUse(measured.map(({ disk }) => disk))}
          after={joinDiskUse(measured.map(({ after }) => after))}
        />
      )}
      {policy && <Limits policy={policy} history={history} />}
    </aside>
  );
}
