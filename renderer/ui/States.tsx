import clsx from 'clsx';
import { CircleAlert, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Reason } from '../../shared/words';
import { type Loaded, say, t } from '../app';
import { TONES, type Tone } from './Badge';
import { Button } from './Button';

type EmptyProps = Readonly<{ icon: LucideIcon; tone?: Tone; title: string; action?: ReactNode; children?: ReactNode }>;

export function EmptyState({ icon: Icon, tone = 'neutral', title, action, children }: EmptyProps): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-1 p-8 text-center">
      <span className={clsx('mb-2 grid size-10 shrink-0 place-items-center rounded-xl', TONES[tone])}>
        <Icon className="size-5" />
      </span>
      <p className="font-semibold">{title}</p>
      {children && <div className="max-w-96 text-pretty text-muted wrap-anywhere">{children}</div>}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  );
}

/** It fades in late, so that a quick load shows no flash. */
export function LoadingState({ label = t('ui.loading') }: Readonly<{ label?: string }>): ReactNode {
  return (
    <div
      role="status"
      className="flex flex-1 items-center justify-center gap-2 p-8 text-muted transition-opacity delay-200 starting:opacity-0"
    >
      <LoaderCircle className="animate-spin" />
      {label}
    </div>
  );
}

type ErrorProps = Readonly<{ error: Readonly<{ reason: Reason }>; title?: string; onRetry?: () => void }>;

export function ErrorState({ error, title = t('ui.loadFailed'), onRetry }: ErrorProps): ReactNode {
  const retry = onRetry && <Button onClick={() => onRetry()}>{t('ui.retry')}</Button>;
  return (
    <EmptyState icon={CircleAlert} tone="danger" title={title} action={retry}>
      <span role="alert">{say(error.reason)}</span>
    </EmptyState>
  );
}

type AwaitedProps<Value> = Readonly<{ load: Loaded<Value>; children: (data: Value) => ReactNode }>;

/** The loading and error states of a `useRead`. */
export function WhenLoaded<Value>({ load, children }: AwaitedProps<Value>): ReactNode {
  if (load.error) return <ErrorState error={load.error} onRetry={load.reload} />;
  return load.data === undefined ? <LoadingState /> : children(load.data);
}
