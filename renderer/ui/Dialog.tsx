import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { toFailure } from '../../shared/failure';
import type { Text } from '../../shared/words';
import { say, t, useAction } from '../app';
import { Banner } from './Banner';
import { Button } from './Button';
import { notify } from './toasts';

const WIDTHS = { sm: 'w-110', md: 'w-140', lg: 'w-200' };

type ModalProps = Readonly<{
  onClose: () => void;
  /** A click beside it does not close it, since that would discard what was filled in. */
  holdsAnswers?: boolean;
  className?: string;
  children: ReactNode;
}>;

/** A bare modal surface. It is open while mounted, and gives the focus back to where it came from. */
export function Modal({ onClose, holdsAnswers, className, children }: ModalProps): ReactNode {
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 flex items-start justify-center bg-scrim px-6 pt-[11vh]">
          <Radix.Content
            onPointerDownOutside={(event) => holdsAnswers && event.preventDefault()}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
            }}
            className={clsx('floating relative flex max-h-[82vh] max-w-full flex-col outline-none', className)}
          >
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

type DialogProps = Readonly<{
  title: string;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  onClose: () => void;
  /** Called on Enter in a field, and by a `type="submit"` button. */
  onSubmit?: () => void;
  footer?: ReactNode;
  children?: ReactNode;
}>;

export function Dialog({
  title,
  description,
  size = 'sm',
  onClose,
  onSubmit,
  footer,
  children,
}: DialogProps): ReactNode {
  return (
    <Modal onClose={onClose} holdsAnswers={onSubmit !== undefined} className={WIDTHS[size]}>
      <form
        className="flex min-h-0 flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.();
        }}
      >
        <div className="px-5 pt-4 pb-3">
          <Radix.Title title={title} className="line-clamp-2 pr-7 font-semibold text-lg wrap-anywhere">
            {title}
          </Radix.Title>
          <Radix.Description className="mt-1 max-h-25 overflow-y-auto text-muted wrap-anywhere empty:hidden">
            {description}
          </Radix.Description>
        </div>
        <div className="flex min-h-0 flex-col gap-3 overflow-y-auto px-5 pt-1 pb-5 *:shrink-0 empty:hidden">
          {children}
        </div>
        {footer && <div className="flex items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
      </form>
      <Button
        variant="ghost"
        icon={X}
        aria-label={t('ui.close')}
        onClick={onClose}
        className="absolute top-3 right-3"
      />
    </Modal>
  );
}

type ConfirmProps = Omit<DialogProps, 'footer' | 'onSubmit'> &
  Readonly<{
    confirmLabel: string;
    danger?: boolean;
    refusal?: Text | null;
    /** The dialog closes when this resolves, and shows the failure if it rejects. */
    onConfirm: () => unknown;
  }>;

export function ConfirmDialog({
  confirmLabel,
  danger,
  refusal,
  onConfirm,
  children,
  ...dialog
}: ConfirmProps): ReactNode {
  const open = useRef(true);
  useEffect(() => {
    open.current = true;
    return () => {
      open.current = false;
    };
  }, []);
  // Work can outlast its dialog. Its failure is still told, and it must not close a later one.
  const { run, busy, error } = useAction(async () => {
    try {
      await onConfirm();
      if (open.current) dialog.onClose();
    } catch (failure) {
      if (open.current) throw failure;
      notify(toFailure(failure).reason, { tone: 'error' });
    }
  });
  const footer = (
    <>
      <Button onClick={dialog.onClose}>{t(busy ? 'ui.close' : 'ui.cancel')}</Button>
      <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={busy} refusal={refusal}>
        {confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} onSubmit={run} footer={footer}>
      {children}
      {error && <Banner tone="danger">{say(error.reason)}</Banner>}
    </Dialog>
  );
}
