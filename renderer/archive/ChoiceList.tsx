import clsx from 'clsx';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { VirtualList } from '../ui';

export type Row<Value> = Readonly<{ id: string } & ({ value: Value } | { heading: ReactNode })>;

type Props<Value> = Readonly<{
  label: string;
  rows: readonly Row<Value>[];
  chosenId: string | undefined;
  onChoose: (value: Value) => void;
  children: (value: Value) => ReactNode;
}>;

/** Rows under headings, of which one is chosen, by mouse or by the arrow keys. */
export function ChoiceList<Value>({ label, rows, chosenId, onChoose, children }: Props<Value>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const movedByKey = useRef(false);
  const chosenIndex = rows.findIndex((row) => row.id === chosenId);

  const onKeyDown = (event: KeyboardEvent): void => {
    const choices = rows.filter((row) => 'value' in row);
    const at = choices.findIndex((row) => row.id === chosenId);
    const targets: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: choices.length - 1 };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const next = choices[target];
    if (!next || next.id === chosenId) return;
    movedByKey.current = true;
    onChoose(next.value);
  };
  // A row that is far off is not drawn yet, and the list itself then holds the focus.
  useEffect(() => {
    if (!movedByKey.current || chosenId === undefined) return;
    movedByKey.current = false;
    const [row, scroller] = ['[aria-current]', 'section'].map((part) => list.current?.querySelector<HTMLElement>(part));
    (row ?? scroller)?.focus({ preventScroll: true });
  }, [chosenId]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the list and the buttons inside it
    <div ref={list} onKeyDown={onKeyDown} className="flex min-h-0 flex-1 flex-col">
      <VirtualList label={label} items={rows} keyOf={(row) => row.id} rowHeight={50} activeIndex={chosenIndex}>
        {(row) =>
          'value' in row ? (
            <button
              type="button"
              tabIndex={-1}
              aria-current={row.id === chosenId || undefined}
              onClick={() => onChoose(row.value)}
              className={clsx(
                'flex w-full flex-col gap-0.5 px-4 py-1.5 text-left -outline-offset-2 *:w-full',
                row.id === chosenId ? 'bg-accent-soft' : 'hover:bg-hover',
              )}
            >
              {children(row.value)}
            </button>
          ) : (
            <h2 className="flex h-7 items-center gap-2 border-y bg-sunken px-4 font-semibold text-sm in-[li:first-child]:border-t-0">
              {row.heading}
            </h2>
          )
        }
      </VirtualList>
    </div>
  );
}
