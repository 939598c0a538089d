import clsx from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONES, type Tone } from './Badge';

const ICONS = { neutral: Info, accent: Info, warn: TriangleAlert, danger: CircleAlert };

type Props = Readonly<{
  tone?: Tone;
  title?: ReactNode;
  action?: ReactNode;
  /** Runs from edge to edge, as under a header. */
  flush?: boolean;
  className?: string;
  children?: ReactNode;
}>;

export function Banner({ tone = 'neutral', title, action, flush, className, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={clsx('flex shrink-0 gap-2 py-2', flush ? 'border-b px-4' : 'rounded-lg px-3', TONES[tone], className)}
    >
      <Icon className="mt-0.5" />
      <div className="min-w-0 flex-1 text-ink wrap-anywhere">
        {title && <div className="font-medium">{title}</div>}
        {children}
      </div>
      {action && <div className="-my-0.5 flex shrink-0 items-start gap-2 text-ink">{action}</div>}
    </div>
  );
}
