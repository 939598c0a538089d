/** These take the focus for a moment, and it belongs to the screen again once they are gone. */
const PASSING = '[role=dialog], [role=menu], [role=listbox], [data-sonner-toaster]';

function placesAround(element: Element): HTMLElement[] {
  const place = element.parentElement?.closest<HTMLElement>('li, section');
  return place ? [place, ...placesAround(place)] : [];
}

/** Where the arrow keys work at once: the screen's table, else its list or its scrolling body. */
function screenItself(): HTMLElement | null {
  const first = (selector: string): HTMLElement | null => document.querySelector(selector);
  return first('main [role=grid]') ?? first('main :is(section, div)[tabindex="0"]:not([role])') ?? first('main');
}

/**
 * Many controls do away with themselves: Delete, Undo, Discard, a repair. The focus passes to the nearest row or section
 * that is left, and not to another button, which a second Enter would press.
 */
export function keepFocus(): void {
  let last: Element | undefined;
  let heirs: HTMLElement[] = [];
  window.addEventListener('focusin', ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    last = target;
    if (!target.closest(PASSING)) heirs = [target, ...placesAround(target)];
  });
  new MutationObserver(() => {
    if (last?.isConnected !== false || document.activeElement !== document.body) return;
    // An open dialog minds its own focus.
    if (document.querySelector('[role=dialog]')) return;
    const heir = heirs.find((each) => each.isConnected) ?? screenItself();
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
