import { Shield, ShieldCheck } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { StorePlan } from '../../shared/api/cleanup';
import { sessionHandle } from '../../shared/sessions/row';
import { say, t } from '../app';
import { Badge, EmptyState, VirtualList } from '../ui';
import { LastUsed } from './LastUsed';

/** The sessions that stay, the protected ones first. */
export function KeptList({ plans }: Readonly<{ plans: readonly StorePlan[] }>): ReactNode {
  const rows = useMemo(
    () =>
      plans
        .flatMap(({ agentId, kept = [] }) => kept.map((row) => ({ ...row, agentId })))
        .sort((a, b) => Number(!a.protection) - Number(!b.protection) || (b.updatedAt ?? 0) - (a.updatedAt ?? 0)),
    [plans],
  );
  if (rows.length === 0) return <EmptyState icon={Shield} title={t('cleanupScreen.noneKept')} />;
  return (
    <VirtualList label={t('cleanupScreen.tab.kept')} items={rows} keyOf={sessionHandle} rowHeight={49}>
      {({ agentId, key, name, protection, updatedAt }) => (
        <div className="flex items-center gap-2.5 border-b px-4 py-1.5">
          <span className="flex h-5 w-3.5 shrink-0 items-center self-start">
            {protection && <ShieldCheck className="size-3.5 text-accent" />}
          </span>
          <div className="min-w-0 flex-1">
            <div className="flex h-5 items-center gap-1.5">
              <span className="excerpt font-medium" title={key}>
                {say(name)}
              </span>
              {agentId !== plans[0]?.agentId && <Badge>{agentId}</Badge>}
            </div>
            <div className="truncate text-muted text-sm">{t(`cleanup.kept.${protection ?? 'within'}`)}</div>
          </div>
          <LastUsed atMs={updatedAt} />
        </div>
      )}
    </VirtualList>
  );
}
