import clsx from 'clsx';
import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import type { Text } from '../../shared/words';
import { liveHome, say } from '../app';

type MenuProps = Readonly<{ trigger: ReactElement; align?: 'start' | 'end'; children: ReactNode }>;

/** A chosen item acts once its menu has handed the focus back, so that a dialog it opens knows where to return it. */
let chosen: (() => void) | undefined;

function Surface({ onCloseAutoFocus, ...props }: Radix.DropdownMenuContentProps): ReactNode {
  return (
    <Radix.Portal>
      <Radix.Content
        sideOffset={4}
        collisionPadding={8}
        {...props}
        onCloseAutoFocus={(event) => {
          onCloseAutoFocus?.(event);
          if (chosen) queueMicrotask(chosen);
          chosen = undefined;
        }}
        className="floating max-h-(--radix-popper-available-height) min-w-48 max-w-96 overflow-y-auto p-1 outline-none"
      />
    </Radix.Portal>
  );
}

export function Menu({ trigger, align = 'end', children }: MenuProps): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Surface align={align}>{children}</Surface>
    </Radix.Root>
  );
}

type PointMenuProps = Readonly<{ label: string; x: number; y: number; onClose: () => void; children: ReactNode }>;

/** A context menu at a point of the window. It is open while mounted. */
export function PointMenu({ label, x, y, onClose, children }: PointMenuProps): ReactNode {
  return (
    <Radix.Root open modal={false} onOpenChange={onClose}>
      <Radix.Trigger aria-label={label} tabIndex={-1} className="fixed size-0" style={{ left: x, top: y }} />
      <Surface align="start" onCloseAutoFocus={(event) => event.preventDefault()}>
        {children}
      </Surface>
    </Radix.Root>
  );
}

type ItemProps = Readonly<{
  icon?: LucideIcon;
  hint?: string;
  danger?: boolean;
  refusal?: Text | null;
  onSelect: () => void;
  children: ReactNode;
}>;

/** What refuses every change has a banner of its own, and under each item it would push the rest out of the menu. */
function isInBanner(refusal: Text): boolean {
  const home = liveHome.now().data;
  return [home?.mode === 'read-only' && home.modeReason, home?.stale].some(
    (shown) => shown && say(shown) === say(refusal),
  );
}

export function MenuItem({ icon: Icon, hint, danger, refusal, onSelect, children }: ItemProps): ReactNode {
  const inBanner = refusal && isInBanner(refusal);
  return (
    <Radix.Item
      aria-disabled={refusal ? true : undefined}
      title={inBanner ? say(refusal) : undefined}
      onSelect={(event) => {
        if (refusal) event.preventDefault();
        else chosen = onSelect;
      }}
      className={clsx('option items-start', refusal ? 'text-muted' : danger && 'text-danger')}
    >
      {Icon && <Icon className={clsx('mt-0.75 size-3.5', !danger && 'text-muted')} />}
      <span className="min-w-0 flex-1 wrap-anywhere">
        {children}
        {refusal && <span className={inBanner ? 'sr-only' : 'block max-w-64 text-sm'}>{say(refusal)}</span>}
      </span>
      {hint && <span className="pl-4 text-muted text-sm/5">{hint}</span>}
    </Radix.Item>
  );
}

type CheckProps = Readonly<{ checked: boolean; onChange: (checked: boolean) => void; children: ReactNode }>;

export function MenuCheck({ checked, onChange, children }: CheckProps): ReactNode {
  return (
    <Radix.CheckboxItem
      checked={checked}
      onCheckedChange={onChange}
      onSelect={(event) => event.preventDefault()}
      className="option"
    >
      <Check className={clsx('size-3.5 text-accent', !checked && 'invisible')} />
      {children}
    </Radix.CheckboxItem>
  );
}

export function MenuLabel({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  return <Radix.Label className="px-2 py-1 font-medium text-muted text-sm">{children}</Radix.Label>;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}
