import clsx from 'clsx';
import type { ReactNode } from 'react';
import { type ContextUsage, isNearLimit } from '../../shared/context/usage';

/** Goes beside the figure that it draws. */
export function ContextBar({ context }: Readonly<{ context: ContextUsage }>): ReactNode {
  return (
    <div className="my-1.5 h-1 overflow-hidden rounded-full bg-ink/10">
      <div
        className={clsx('h-full rounded-full transition-[width]', isNearLimit(context) ? 'bg-warn-fill' : 'bg-chart-1')}
        style={{ width: `${Math.min(context.percent ?? 0, 100)}%`, minWidth: context.used ? 3 : 0 }}
      />
    </div>
  );
}
