import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

type HeaderProps = Readonly<{ title: string; summary?: ReactNode; children?: ReactNode }>;

/** The first row of every screen. Its children are the screen's actions. */
export function ScreenHeader({ title, summary, children }: HeaderProps): ReactNode {
  return (
    <div className="flex h-12 shrink-0 items-center gap-3 border-b px-4">
      <h1 className="shrink-0 font-semibold text-lg">{title}</h1>
      <div className="min-w-0 flex-1 truncate pt-px text-muted">{summary}</div>
      <div className="flex shrink-0 items-center gap-2">{children}</div>
    </div>
  );
}

/** A scrolling column of sections, at a width that reads well. */
export function ScreenBody({ className, children }: Readonly<{ className?: string; children: ReactNode }>): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2">
      <div className={clsx('mx-auto flex max-w-4xl flex-col gap-7 p-5', className)}>{children}</div>
    </div>
  );
}

type SectionProps = Readonly<{
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  id?: string;
  className?: string;
  children?: ReactNode;
}>;

export function Section({ title, description, actions, id, className, children }: SectionProps): ReactNode {
  return (
    <section id={id} aria-label={title} className={clsx('flex min-w-0 flex-col gap-2', className)}>
      <div className="flex items-end gap-3">
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">{title}</h2>
          {description && <p className="text-muted text-sm">{description}</p>}
        </div>
        {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** It has no padding: add `p-3`, or `divide-y` for rows. */
export function Card({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return <div {...props} className={clsx('rounded-lg border bg-raised', className)} />;
}

export function Facts({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  return <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1.5">{children}</dl>;
}

export function Fact({ label, children }: Readonly<{ label: string; children: ReactNode }>): ReactNode {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}
