import clsx from 'clsx';
import type { ReactNode } from 'react';

/** `color` is one of the theme's six chart colours; by default they go in order. */
export type Segment = Readonly<{ label: string; value: number; color?: 1 | 2 | 3 | 4 | 5 | 6 }>;

type StackedProps = Readonly<{
  label: string;
  segments: readonly Segment[];
  /** The whole bar, where the segments do not fill it. */
  total?: number;
  format: (value: number) => string;
  legend?: boolean;
}>;

export function StackedBar({ label, segments, total = 0, format, legend = true }: StackedProps): ReactNode {
  const parts = segments
    .map((part, index) => ({ ...part, background: `var(--color-chart-${part.color ?? (index % 6) + 1})` }))
    .filter((part) => part.value > 0);
  const whole = Math.max(
    total,
    parts.reduce((sum, part) => sum + part.value, 0),
  );
  const named = (part: Segment): string => `${part.label} ${format(part.value)}`;
  return (
    <div className="flex flex-col gap-2">
      <div
        role="img"
        aria-label={`${label}: ${parts.map(named).join(', ')}`}
        className="flex h-2.5 gap-px overflow-hidden rounded-sm bg-hover"
      >
        {parts.map((part) => (
          <span
            key={part.label}
            title={named(part)}
            className="min-w-0.5"
            style={{ width: `${(part.value / whole) * 100}%`, background: part.background }}
          />
        ))}
      </div>
      {legend && (
        <ul className="flex flex-wrap gap-x-4 gap-y-1 text-sm">
          {parts.map((part) => (
            <li key={part.label} className="flex items-center gap-1.5">
              <span className="size-2 rounded-xs" style={{ background: part.background }} />
              <span className="text-muted">{part.label}</span>
              {format(part.value)}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

type ProgressProps = Readonly<{ label: string; value: number; total: number; className?: string }>;

export function ProgressBar({ label, value, total, className }: ProgressProps): ReactNode {
  const percent = total > 0 ? Math.min(100, Math.round((value / total) * 100)) : 0;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={clsx('h-1 overflow-hidden rounded-full bg-line', className)}
    >
      <div className="h-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
    </div>
  );
}
