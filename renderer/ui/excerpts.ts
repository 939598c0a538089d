const titled = new WeakSet<HTMLElement>();

function isExcerpt(element: HTMLElement): boolean {
  return getComputedStyle(element).getPropertyValue('--excerpt') !== '';
}

/** Across, or by a limit on its lines. A line's letters may stand a little out of its box. */
function isCut({ scrollWidth, clientWidth, scrollHeight, clientHeight }: HTMLElement): boolean {
  return clientWidth > 0 && (scrollWidth > clientWidth || scrollHeight > clientHeight + 4);
}

function titleIfCut({ target }: PointerEvent): void {
  let element = target instanceof HTMLElement ? target : null;
  for (; element && isExcerpt(element); element = element.parentElement) {
    if (element.title && !titled.has(element)) return;
    titled.add(element);
    if (isCut(element)) element.title = element.textContent;
    else element.removeAttribute('title');
  }
}

/** Text with the class `excerpt` that is cut short shows whole under the pointer. */
export function showExcerptsWhole(): void {
  window.addEventListener('pointerover', titleIfCut);
}
