import clsx from 'clsx';
import { Check, ChevronsUpDown } from 'lucide-react';
import { Select as Radix } from 'radix-ui';
import { type ReactNode, use } from 'react';
import { FieldWiring } from './Field';

export type Option<Value> = Readonly<{ value: Value; label: string; hint?: string; disabled?: boolean }>;

type Props<Value> = Readonly<{
  value: Value | undefined;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
  /** Its name, where no `Field` gives one. */
  label?: string;
  placeholder?: string;
  disabled?: boolean;
  className?: string;
}>;

export function Select<Value extends string | number | null>(props: Props<Value>): ReactNode {
  const { value, options, onChange, label, placeholder, disabled, className } = props;
  // Radix takes only text that is not empty, so values travel as JSON.
  const chosen = options.some((option) => option.value === value) ? JSON.stringify(value) : '';
  return (
    <Radix.Root value={chosen} onValueChange={(json) => json && onChange(JSON.parse(json))} disabled={disabled}>
      <Radix.Trigger
        {...use(FieldWiring)}
        aria-label={label}
        className={clsx(
          'control flex min-w-0 items-center justify-between gap-2 data-placeholder:text-muted',
          className,
        )}
      >
        <span className="excerpt">
          <Radix.Value placeholder={placeholder} />
        </span>
        <ChevronsUpDown className="size-3.5 text-muted" />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          position="popper"
          sideOffset={4}
          className="floating max-h-[min(20rem,var(--radix-popper-available-height))] min-w-(--radix-popper-anchor-width) max-w-120"
        >
          <Radix.Viewport className="p-1">
            {options.map((option) => (
              <Radix.Item
                key={option.value}
                value={JSON.stringify(option.value)}
                disabled={option.disabled}
                className="option"
              >
                <span className="min-w-0 flex-1 wrap-anywhere">
                  <Radix.ItemText>{option.label}</Radix.ItemText>
                  {option.hint && <span className="block text-muted text-sm">{option.hint}</span>}
                </span>
                <Check className={clsx('size-3.5 text-accent', option.value !== value && 'invisible')} />
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
