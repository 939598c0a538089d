import clsx from 'clsx';
import { Check, Minus } from 'lucide-react';
import { RadioGroup, Checkbox as RadixCheckbox, Switch as RadixSwitch } from 'radix-ui';
import { type ReactNode, useId } from 'react';
import type { Text } from '../../shared/words';
import { say } from '../app';
import type { Option } from './Select';
import { Tooltip } from './Tooltip';

type ToggleProps<Checked> = Readonly<{
  checked: Checked;
  onChange: (checked: boolean) => void;
  label: string;
  /** The label is then for screen readers alone. */
  hideLabel?: boolean;
  hint?: ReactNode;
  refusal?: Text | null;
  tabIndex?: number;
  className?: string;
}>;

type ControlProps = Readonly<{ id: string; onCheckedChange: (checked: boolean | 'indeterminate') => void }>;

function Labelled(props: ToggleProps<unknown> & { control: (props: ControlProps) => ReactNode }): ReactNode {
  const { onChange, label, hideLabel, hint, refusal, tabIndex, className, control } = props;
  const id = useId();
  const why = refusal ? say(refusal) : undefined;
  const wiring = {
    id,
    tabIndex,
    'aria-label': label,
    'aria-description': why,
    'aria-disabled': why ? true : undefined,
    onCheckedChange: (checked: boolean | 'indeterminate') => why || onChange(checked === true),
  };
  return (
    <div className={clsx('relative flex items-start gap-2', className)}>
      <Tooltip content={why}>
        <span className="flex h-5 items-center">{control(wiring)}</span>
      </Tooltip>
      {!hideLabel && (
        <label htmlFor={id} className="min-w-0">
          {label}
          {hint && <span className="block text-muted text-sm">{hint}</span>}
        </label>
      )}
    </div>
  );
}

export function Switch(props: ToggleProps<boolean>): ReactNode {
  const control = (wiring: ControlProps): ReactNode => (
    <RadixSwitch.Root
      {...wiring}
      checked={props.checked}
      className="h-4 w-7 shrink-0 rounded-full bg-faint p-0.5 outline-offset-1 aria-checked:bg-accent aria-disabled:opacity-50"
    >
      <RadixSwitch.Thumb className="block size-3 rounded-full bg-canvas transition-transform data-[state=checked]:translate-x-3" />
    </RadixSwitch.Root>
  );
  return <Labelled {...props} control={control} />;
}

export function Checkbox(props: ToggleProps<boolean | 'indeterminate'>): ReactNode {
  const Mark = props.checked === true ? Check : Minus;
  const control = (wiring: ControlProps): ReactNode => (
    <RadixCheckbox.Root
      {...wiring}
      checked={props.checked}
      className={clsx(
        'grid size-3.5 shrink-0 place-items-center rounded-sm border text-on-accent outline-offset-1 aria-disabled:opacity-50',
        props.checked ? 'border-accent bg-accent' : 'border-faint bg-raised',
      )}
    >
      {props.checked && <Mark className="size-3 stroke-3" />}
    </RadixCheckbox.Root>
  );
  return <Labelled {...props} control={control} />;
}

type OneOfProps<Value> = Readonly<{
  label: string;
  value: Value | undefined;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
  className?: string;
}>;

type RadiosProps<Value> = OneOfProps<Value> &
  Readonly<{ itemClass: string; children: (option: Option<Value>) => ReactNode }>;

function Radios<Value extends string>(props: RadiosProps<Value>): ReactNode {
  const { label, value, options, onChange, className, itemClass, children } = props;
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value ?? null}
      onValueChange={(next) => onChange(next as Value)}
      className={clsx('relative', className)}
    >
      {options.map((option) => (
        <RadioGroup.Item key={option.value} value={option.value} disabled={option.disabled} className={itemClass}>
          {children(option)}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

/** A few short choices, side by side. */
export function Segmented<Value extends string>(props: OneOfProps<Value>): ReactNode {
  return (
    <Radios
      {...props}
      className={clsx('inline-flex h-7 w-fit shrink-0 rounded-md bg-hover p-0.5', props.className)}
      itemClass="whitespace-nowrap rounded-sm px-2.5 font-medium text-muted text-sm hover:text-ink disabled:opacity-50 aria-checked:bg-canvas aria-checked:text-ink aria-checked:shadow-xs"
    >
      {(option) => option.label}
    </Radios>
  );
}

/** Choices that each need a line of explanation. */
export function RadioCards<Value extends string>(props: OneOfProps<Value>): ReactNode {
  return (
    <Radios
      {...props}
      className={clsx('grid gap-1.5', props.className)}
      itemClass="group flex items-start gap-2.5 rounded-lg border px-3 py-2 text-left enabled:hover:border-edge disabled:opacity-60 aria-checked:border-accent! aria-checked:bg-accent-soft"
    >
      {(option) => (
        <>
          <span className="mt-0.75 size-3.5 shrink-0 rounded-full border border-faint bg-canvas group-aria-checked:border-4 group-aria-checked:border-accent" />
          <span className="min-w-0 wrap-anywhere">
            <span className="font-medium">{option.label}</span>
            {option.hint && <span className="block text-muted text-sm">{option.hint}</span>}
          </span>
        </>
      )}
    </Radios>
  );
}
