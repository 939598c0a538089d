import { Tooltip as Radix } from 'radix-ui';
import { type FocusEvent, type ReactElement, type ReactNode, useState } from 'react';

type Props = Readonly<{ content: ReactNode; side?: 'top' | 'right' | 'bottom' | 'left'; children: ReactElement }>;

/** The focus that a closing dialog or menu hands back after a click asks for no tooltip. */
function onlyByKeyboard(event: FocusEvent): void {
  if (!event.target.matches(':focus-visible')) event.preventDefault();
}

/** With no content it shows nothing, and its child keeps its place and its focus. */
export function Tooltip({ content, side = 'bottom', children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Radix.Root open={open && Boolean(content)} onOpenChange={setOpen} disableHoverableContent>
      <Radix.Trigger asChild onFocus={onlyByKeyboard}>
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          side={side}
          sideOffset={6}
          collisionPadding={8}
          className="z-60 max-w-80 rounded-md bg-ink px-2 py-1 text-canvas text-sm wrap-anywhere"
        >
          {content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
