import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** What a dialog's action will do, one consequence a line. */
export function Outcomes({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  return <ul className="flex flex-col gap-2">{children}</ul>;
}

export function Outcome({ icon: Icon, children }: Readonly<{ icon: LucideIcon; children: ReactNode }>): ReactNode {
  return (
    <li className="flex gap-2.5 wrap-anywhere">
      <Icon className="mt-0.5 text-muted" />
      {children}
    </li>
  );
}

export type DialogProps<Subject> = Readonly<Subject & { onClose: () => void }>;
