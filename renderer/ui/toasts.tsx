import { CircleAlert, CircleCheck, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Toaster, toast } from 'sonner';
import { toFailure } from '../../shared/failure';
import type { Text } from '../../shared/words';
import { call, onStartOver, say, t } from '../app';

const LONG_MS = 15_000;
const SLOW_MS = 500;

/** An offer such as Undo belongs to the home that it was made in. */
const offers: (string | number)[] = [];
onStartOver((cause) => {
  if (cause === 'opened') for (const id of offers.splice(0)) toast.dismiss(id);
});

const byTopic = new Map<string, string | number>();

type Options = Readonly<{
  tone?: 'success' | 'warning' | 'error';
  detail?: Text;
  /** It takes the place of an earlier toast on the same topic, whose offer may no longer hold. */
  topic?: string;
  action?: Readonly<{ label: string; run: () => unknown }>;
}>;

/** An Undo through OpenClaw takes seconds, and its toast is gone by then. */
async function takeUp(run: () => unknown): Promise<void> {
  let id: string | number | undefined;
  const timer = setTimeout(() => {
    id = toast.loading(t('ui.working'));
  }, SLOW_MS);
  await orNotify(run);
  clearTimeout(timer);
  if (id !== undefined) toast.dismiss(id);
}

export function notify(text: Text, { tone = 'success', detail, topic, action }: Options = {}): void {
  const message = say(text);
  const id = toast[tone](message, {
    // The same trouble, met again, takes the place of its earlier toast.
    id: tone === 'error' ? message : undefined,
    description: detail && say(detail),
    duration: action || tone !== 'success' ? LONG_MS : undefined,
    action: action && { label: action.label, onClick: () => void takeUp(action.run) },
  });
  if (action) offers.push(id);
  if (!topic) return;
  withdraw(topic);
  byTopic.set(topic, id);
}

/** Takes away the toast on a topic, once its offer would fail. */
export function withdraw(topic: string): void {
  const earlier = byTopic.get(topic);
  if (earlier !== undefined) toast.dismiss(earlier);
}

/** Runs work whose failure has no better place than a toast. */
export async function orNotify<Value>(work: () => Value | Promise<Value>): Promise<Value | undefined> {
  try {
    return await work();
  } catch (error) {
    notify(toFailure(error).reason, { tone: 'error' });
    return undefined;
  }
}

export async function copyText(text: string): Promise<void> {
  await orNotify(async () => {
    await call('desktop.copyText', { text });
    notify(t('ui.copied'));
  });
}

export function Toasts(): ReactNode {
  return (
    <Toaster
      position="bottom-left"
      offset={{ left: 192, bottom: 16 }}
      closeButton
      containerAriaLabel={t('ui.notifications')}
      // Under a dialog, whose buttons a toast would cover in a small window.
      className="z-35!"
      icons={{
        loading: <LoaderCircle className="animate-spin text-muted" />,
        success: <CircleCheck className="text-accent" />,
        warning: <TriangleAlert className="text-warn" />,
        error: <CircleAlert className="text-danger" />,
      }}
      toastOptions={{
        unstyled: true,
        closeButtonAriaLabel: t('ui.close'),
        classNames: {
          toast:
            'floating flex w-full items-center gap-2.5 py-2.5 pr-2 pl-3 font-sans text-base data-[expanded=false]:data-[front=false]:*:opacity-0',
          icon: 'relative size-4 shrink-0',
          content: 'min-w-0 flex-1 wrap-anywhere',
          title: 'line-clamp-4 [--excerpt:1]',
          description: 'text-muted! text-sm',
          actionButton: 'h-6 shrink-0 rounded-md bg-accent-soft px-2 font-medium text-accent text-sm',
          closeButton: 'order-last grid size-6 shrink-0 place-items-center rounded-md text-muted hover:bg-hover',
        },
      }}
    />
  );
}
