const titled = new WeakSet<HTMLElement>();

function isExcerpt(element: HTMLElement): boolean {
  return getComputedStyle(element).getPropertyValue('--excerpt') !== '';
}

function titleIfCut({ target }: PointerEvent): void {
  let element = target instanceof HTMLElement ? target : null;
  for (; element && isExcerpt(element); element = element.parentElement) {
    if (element.title && !titled.has(element)) return;
    titled.add(element);
    if (element.scrollWidth > element.clientWidth && element.clientWidth > 0) element.title = element.textContent;
    else element.removeAttribute('title');
  }
}

/** Text with the class `excerpt` that is cut short shows whole under the pointer. */
export function showExcerptsWhole(): void {
  window.addEventListener('pointerover', titleIfCut);
}
