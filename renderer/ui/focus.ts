/** These take the focus for a moment, and it belongs to the screen again once they are gone. */
const PASSING = '[role=dialog], [role=menu], [role=listbox], [data-sonner-toaster]';

/** Where the arrow keys work at once: the screen's table, else its list or its scrolling body. */
function focusScreen(): void {
  const main = document.querySelector('main');
  const list = main?.querySelector<HTMLElement>('[role=grid]');
  (list ?? main?.querySelector<HTMLElement>(':is(section, div)[tabindex="0"]:not([role])') ?? main)?.focus();
}

/** Gives the focus a new place when the control that held it is removed, as by Delete, Undo or Discard. */
export function keepFocus(): void {
  let last: Element | undefined;
  let onScreen: HTMLElement | undefined;
  let section: HTMLElement | null = null;
  window.addEventListener('focusin', ({ target }) => {
    last = target as Element;
    if (last.closest(PASSING)) return;
    onScreen = last as HTMLElement;
    section = last.closest('section');
  });
  new MutationObserver(() => {
    if (last?.isConnected !== false || document.activeElement !== document.body) return;
    // An open dialog minds its own focus.
    if (document.querySelector('[role=dialog]')) return;
    if (onScreen?.isConnected) onScreen.focus({ preventScroll: true });
    else if (section?.isConnected) {
      if (!section.hasAttribute('tabindex')) section.tabIndex = -1;
      section.focus({ preventScroll: true });
    }
    if (document.activeElement === document.body) focusScreen();
  }).observe(document.body, { childList: true, subtree: true });
}
