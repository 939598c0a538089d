declare global {
  /** Notes the text that is clipped now. */
  var lookForClippedText: () => void;
}

/**
 * Runs in the page, which then looks at every press and key, and reports as a console error. Text is clipped when
 * the window, or a box that does not scroll, hides part of it. People's own text may be cut short where it can be
 * read whole: in a `title`, which the class `excerpt` supplies.
 */
export function watchForClippedText(): void {
  const SLACK = 1.5;
  const AXES = [
    { overflow: 'overflowX', start: 'left', end: 'right' },
    { overflow: 'overflowY', start: 'top', end: 'bottom' },
  ] as const;

  const isHiddenAlong = ({ overflow, start, end }: (typeof AXES)[number], text: DOMRect, parent: Element): boolean => {
    // A line's box is taller than its letters.
    const slack = overflow === 'overflowY' ? 4 : SLACK;
    const sticksOut = (box: DOMRect): boolean => text[start] < box[start] - slack || text[end] > box[end] + slack;
    for (let element: Element | null = parent; element && element !== document.body; element = element.parentElement) {
      const style = getComputedStyle(element);
      if (/auto|scroll/.test(style[overflow])) return false;
      const box = element.getBoundingClientRect();
      // What is there to be read aloud has a box of one pixel.
      if (style[overflow] !== 'visible' && sticksOut(box)) return box.width > 1 || box.height > 1;
      if (style.position === 'fixed') break;
    }
    return sticksOut(new DOMRect(0, 0, innerWidth, innerHeight));
  };

  const canBeReadWhole = (text: string, parent: Element): boolean => {
    const title = parent.closest('[title]')?.getAttribute('title') ?? '';
    return title.includes(text) || getComputedStyle(parent).getPropertyValue('--excerpt') !== '';
  };

  const isMoving = (element: Element): boolean =>
    document.getAnimations().some(({ effect }) => {
      const { target } = effect as KeyframeEffect;
      return effect?.getTiming().iterations === 1 && target?.contains(element);
    }) ||
    // A toast waits beyond the window's edge, and a menu above it, until each has its place.
    element.closest(
      '[data-mounted=false], [data-removed=true], [data-radix-popper-content-wrapper][style*="-200%"]',
    ) !== null;

  const reported = new Set<string>();
  globalThis.lookForClippedText = () => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
      const { parentElement: parent, textContent } = texts.currentNode;
      const text = textContent?.trim();
      if (!text || reported.has(text) || !parent?.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
        continue;
      // The chart measures its labels in such an element, far from the window.
      if (parent.ariaHidden === 'true') continue;
      range.selectNodeContents(texts.currentNode);
      const place = range.getBoundingClientRect();
      if (place.width === 0 || !AXES.some((axis) => isHiddenAlong(axis, place, parent))) continue;
      if (canBeReadWhole(text, parent) || isMoving(parent)) continue;
      reported.add(text);
      console.error(
        `Clipped at ${innerWidth}×${innerHeight}: "${text.slice(0, 80)}" in <${parent.localName} class="${parent.className}">`,
      );
    }
  };
  for (const name of ['pointerdown', 'keydown']) window.addEventListener(name, lookForClippedText, true);
}
