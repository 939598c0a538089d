import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useCallback, useEffect, useRef } from 'react';

type Props<Item> = Readonly<{
  label: string;
  items: readonly Item[];
  keyOf: (item: Item) => string;
  /** A first guess in pixels; rows are measured once drawn. */
  rowHeight: number;
  /** This row is kept in view. */
  activeIndex?: number;
  className?: string;
  children: (item: Item, index: number) => ReactNode;
}>;

/** Fills a flex column, or takes a height from `className`. */
export function VirtualList<Item>(props: Props<Item>): ReactNode {
  const { label, items, keyOf, rowHeight, activeIndex = -1, className, children } = props;
  const scroller = useRef<HTMLElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: keys change with the items alone, and a new function measures all again
  const getItemKey = useCallback((index: number) => keyOf(items[index] as Item), [items]);
  const virtual = useVirtualizer({
    count: items.length,
    // Heights are remembered by key, so that they follow their rows when one is put in front.
    getItemKey,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 5,
  });
  useEffect(() => {
    if (activeIndex >= 0) virtual.scrollToIndex(activeIndex);
  }, [virtual, activeIndex]);

  return (
    <section
      ref={scroller}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className={clsx('isolate min-h-0 overflow-y-auto -outline-offset-2', className ?? 'flex-1')}
    >
      {/* Beneath the list's focus ring, which a row's background would otherwise cover. */}
      <ul className="relative -z-1" style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => (
          <li
            key={keyOf(items[index] as Item)}
            ref={virtual.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            className="absolute inset-x-0"
            style={{ top: start }}
          >
            {children(items[index] as Item, index)}
          </li>
        ))}
      </ul>
    </section>
  );
}
