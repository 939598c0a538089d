import clsx from 'clsx';
import type { ReactNode } from 'react';
import { type ContextUsage, isNearLimit } from '../../shared/context/usage';

/** Goes beside the figure that it draws. The mark is where compaction starts. A guessed window has no scale. */
export function ContextBar({ context }: Readonly<{ context: ContextUsage }>): ReactNode {
  if (context.windowGuessed) return <div className="my-1.5 h-1 border-faint border-b border-dashed" />;
  return (
    <div className="relative my-1.5 h-1 rounded-full bg-ink/10">
      <div
        className={clsx('h-full rounded-full transition-[width]', isNearLimit(context) ? 'bg-warn-fill' : 'bg-chart-1')}
        style={{ width: `${Math.min(context.percent ?? 0, 100)}%`, minWidth: context.used ? 3 : 0 }}
      />
      <div
        className="absolute -inset-y-0.5 w-px bg-faint"
        style={{ left: `${(context.compactsAt / context.window) * 100}%` }}
      />
    </div>
  );
}
