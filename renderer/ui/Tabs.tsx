import clsx from 'clsx';
import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

type Props<Value> = Readonly<{
  label: string;
  value: Value;
  tabs: readonly Readonly<{ value: Value; label: ReactNode }>[];
  onChange: (value: Value) => void;
  className?: string;
  /** The chosen tab's content. */
  children: ReactNode;
}>;

export function Tabs<Value extends string>({
  label,
  value,
  tabs,
  onChange,
  className,
  children,
}: Props<Value>): ReactNode {
  return (
    <Radix.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={clsx('flex min-h-0 flex-1 flex-col', className)}
    >
      <Radix.List aria-label={label} className="flex shrink-0 gap-1 border-b px-2.5">
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.value}
            value={tab.value}
            className="-mb-px flex h-8 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 px-1.5 font-medium -outline-offset-2 text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content
        key={value}
        value={value}
        className="flex min-h-0 flex-1 flex-col overflow-y-auto -outline-offset-2"
      >
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
