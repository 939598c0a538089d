import { Bookmark } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Keep } from '../../shared/lifecycle/keep';
import { t } from '../app';
import { describeKeep } from './describe';

/** Goes under the time of the next reset. */
export function KeptLine({ keep, nowMs }: Readonly<{ keep: Keep; nowMs: number }>): ReactNode {
  const until = describeKeep(keep, nowMs);
  return (
    <span title={t('report.kept', { until })} className="flex! items-center gap-1 font-medium text-accent text-xs">
      <Bookmark className="size-3" />
      <span className="truncate">{keep.untilMs === null ? until : t('keep.kept')}</span>
    </span>
  );
}
