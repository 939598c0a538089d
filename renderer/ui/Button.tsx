import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { Text } from '../../shared/words';
import { say } from '../app';
import { Tooltip } from './Tooltip';

const VARIANTS = {
  primary: 'bg-accent text-on-accent not-aria-disabled:hover:brightness-110 focus-visible:outline-offset-1',
  secondary: 'border border-edge bg-raised not-aria-disabled:hover:bg-hover',
  ghost: 'text-muted not-aria-disabled:hover:bg-hover not-aria-disabled:hover:text-ink aria-expanded:bg-hover',
  danger: 'bg-danger text-canvas not-aria-disabled:hover:brightness-110 focus-visible:outline-offset-1',
};

export type ButtonProps = Omit<ComponentProps<'button'>, 'disabled'> &
  Readonly<{
    variant?: keyof typeof VARIANTS;
    size?: 'sm' | 'md';
    icon?: LucideIcon;
    /** Disables the button, and says why. It stays focusable, so that the keyboard finds the reason too. */
    refusal?: Text | null;
    busy?: boolean;
    /** The tooltip, and the name of a button that has only an icon. */
    label?: string;
  }>;

export function Button(props: ButtonProps): ReactNode {
  const { variant = 'secondary', size = 'md', icon, refusal, busy, label, className, children, ...rest } = props;
  const Icon = busy ? LoaderCircle : icon;
  const blocked = Boolean(refusal || busy);
  const why = refusal ? say(refusal) : undefined;
  return (
    <Tooltip content={why ?? label}>
      <button
        type="button"
        aria-label={children ? undefined : label}
        aria-description={why}
        aria-disabled={blocked || undefined}
        {...rest}
        onClick={blocked ? (event) => event.preventDefault() : rest.onClick}
        onPointerDown={blocked ? undefined : rest.onPointerDown}
        onKeyDown={blocked ? undefined : rest.onKeyDown}
        className={clsx(
          'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium aria-disabled:opacity-50',
          size === 'sm' ? ['h-6 text-sm', children ? 'px-2' : 'w-6'] : ['h-7', children ? 'px-2.5' : 'w-7'],
          VARIANTS[variant],
          className,
        )}
      >
        {Icon && <Icon className={clsx(children && 'size-3.5', busy && 'animate-spin')} />}
        {children}
      </button>
    </Tooltip>
  );
}
