import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

/** Its content is made only while it is open. */
export function Disclosure({ title, children }: Readonly<{ title: string; children: () => ReactNode }>): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)} className="group">
      <summary className="flex cursor-default select-none items-center gap-1 rounded-sm font-medium text-muted hover:text-ink">
        <ChevronRight className="size-3.5 transition-transform group-open:rotate-90" />
        {title}
      </summary>
      {open && <div className="mt-2">{children()}</div>}
    </details>
  );
}
