/** Runs in the page: milliseconds from a click on a row to the frame that shows `lastReply`. */
export async function timeOpening([name, lastReply]: readonly [string, string]): Promise<number> {
  const row = [...document.querySelectorAll<HTMLElement>('[role=row]')].find((each) => each.textContent.includes(name));
  const startMs = performance.now();
  row?.click();
  const isShown = (): boolean =>
    [...document.querySelectorAll('article')].some((each) => each.textContent.includes(lastReply));
  while (!isShown()) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - startMs;
}
