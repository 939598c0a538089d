/** Controls that people press twice on purpose, and whose second press undoes or reverses the first in plain sight. */
const REPEATABLE = '[role="checkbox"], [role="columnheader"]';
/** The parts of a press that follow `mousedown`, which is the first to carry the system's count of clicks. */
const REST_OF_PRESS = ['pointerup', 'mouseup', 'click'] as const;

function ignoreSecondClicks(): void {
  let firstTarget: Element | undefined;
  let ignoring = false;

  function begin(event: MouseEvent): void {
    const target = event.target as Element;
    if (event.detail <= 1) firstTarget = target;
    const repeatable = target.closest(REPEATABLE)?.contains(firstTarget ?? null);
    ignoring = event.detail > 1 && !repeatable;
    if (!ignoring) return;
    event.stopPropagation();
    // On the same text it still selects a word. On anything new, it does not even move the focus.
    if (target !== firstTarget) event.preventDefault();
  }

  function carryOn(event: MouseEvent): void {
    // A click that the keyboard or a screen reader made counts 0.
    if (!ignoring || (event.type === 'click' && event.detail === 0)) return;
    event.stopPropagation();
    if (event.type === 'click') event.preventDefault();
  }

  window.addEventListener('pointerdown', () => (ignoring = false), true);
  window.addEventListener('mousedown', begin, true);
  for (const type of REST_OF_PRESS) window.addEventListener(type, carryOn, true);
}

function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !event.repeat || event.target instanceof HTMLTextAreaElement) return;
  event.stopPropagation();
  event.preventDefault();
}

/**
 * Makes a double-click, or a held Enter, one press throughout the page. The rest would land on whatever the first press
 * put there: the next row, a confirmation, or the backdrop of a dialog.
 */
export function keepPressesSingle(): void {
  ignoreSecondClicks();
  window.addEventListener('keydown', ignoreHeldEnter, true);
}
