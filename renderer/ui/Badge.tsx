import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export type Tone = 'neutral' | 'accent' | 'warn' | 'danger';

export const TONES: Record<Tone, string> = {
  neutral: 'bg-hover text-muted',
  accent: 'bg-accent-soft text-accent',
  warn: 'bg-warn-soft text-warn',
  danger: 'bg-danger-soft text-danger',
};

type Props = Readonly<{ tone?: Tone; icon?: LucideIcon; title?: string; className?: string; children: ReactNode }>;

export function Badge({ tone = 'neutral', icon: Icon, title, className, children }: Props): ReactNode {
  return (
    <span
      title={title}
      className={clsx(
        'inline-flex h-4.5 shrink-0 items-center gap-1 whitespace-nowrap rounded-sm px-1.5 font-medium text-xs',
        TONES[tone],
        className,
      )}
    >
      {Icon && <Icon className="size-3" />}
      {children}
    </span>
  );
}

const DOTS: Record<Tone, string> = {
  neutral: 'bg-faint',
  accent: 'bg-accent',
  warn: 'bg-warn-fill',
  danger: 'bg-danger',
};

/** Goes beside words that say the same. */
export function StatusDot({ tone, pulse }: Readonly<{ tone: Tone; pulse?: boolean }>): ReactNode {
  return <span className={clsx('inline-block size-1.5 shrink-0 rounded-full', DOTS[tone], pulse && 'animate-pulse')} />;
}

export function Kbd({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  return <kbd className="rounded-sm border bg-sunken px-1 font-sans text-muted text-xs">{children}</kbd>;
}

/** A key, a path or a config name inside a sentence. */
export function Code({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  return <code className="rounded-sm bg-hover px-1 py-px font-mono text-ink text-xs wrap-anywhere">{children}</code>;
}
