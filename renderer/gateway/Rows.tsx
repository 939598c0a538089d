import clsx from 'clsx';
import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Reason } from '../../shared/words';
import { t } from '../app';
import { Button, Card } from '../ui';

type RowProps = Readonly<{
  name: string;
  title?: ReactNode;
  actions?: ReactNode;
  /** Runs under the actions too. */
  footer?: ReactNode;
  className?: string;
  children?: ReactNode;
}>;

/** One thing that is set up. Its children are the lines under its name. */
export function Row({ name, title, actions, footer, className, children }: RowProps): ReactNode {
  return (
    <li
      aria-label={name}
      className={clsx('flex min-h-10 flex-wrap items-center gap-x-3 px-3 -outline-offset-2 py-2', className)}
    >
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-2">
          <span className="truncate font-medium" title={name}>
            {name}
          </span>
          {title && <span className="flex max-w-2/3 shrink-0 items-center gap-2">{title}</span>}
        </div>
        <div className="text-muted text-sm wrap-anywhere">{children}</div>
      </div>
      <div className="flex shrink-0 items-center gap-1.5">{actions}</div>
      {footer && <div className="w-full text-sm wrap-anywhere">{footer}</div>}
    </li>
  );
}

export function Rows({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  return (
    <Card className="overflow-hidden">
      <ul className="divide-y">{children}</ul>
    </Card>
  );
}

export function NoRows({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  return <p className="rounded-lg border border-edge border-dashed px-3 py-3 text-muted">{children}</p>;
}

type EditProps = Readonly<{ name: string; refusal: Reason | null; onClick: () => void }>;

export function EditButton({ name, ...button }: EditProps): ReactNode {
  return <Button variant="ghost" size="sm" icon={Pencil} label={t('gateway.editNamed', { name })} {...button} />;
}
