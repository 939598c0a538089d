import { useEffect } from 'react';

const PLACES = 'li, section, [tabindex="0"]';

function placesAround(element: Element): HTMLElement[] {
  const place = element.parentElement?.closest<HTMLElement>(PLACES);
  return place ? [place, ...placesAround(place)] : [];
}

/**
 * Many controls here do away with themselves: Allow, a cure, the Edit of what is then removed. The focus passes to the
 * nearest row or section that is left, and not to its button, which a second Enter would press.
 */
export function useKeptFocus(): void {
  useEffect(() => {
    let last: Readonly<{ control: Element; places: HTMLElement[] }> | undefined;
    function remember({ target }: FocusEvent): void {
      if (target instanceof Element && !target.closest('[role=dialog], [role=menu], [role=listbox]'))
        last = { control: target, places: placesAround(target) };
    }
    const removals = new MutationObserver(() => {
      if (last?.control.isConnected !== false || document.activeElement !== document.body) return;
      const heir = last.places.find((place) => place.isConnected);
      if (heir && !heir.hasAttribute('tabindex')) heir.tabIndex = -1;
      if (!document.querySelector('[role=dialog]')) heir?.focus({ preventScroll: true });
    });
    document.addEventListener('focusin', remember);
    removals.observe(document.body, { childList: true, subtree: true });
    return () => {
      document.removeEventListener('focusin', remember);
      removals.disconnect();
    };
  }, []);
}
