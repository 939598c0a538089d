import { compileQuery } from '../../shared/search/query';

const MAX_MARKS = 200;

/** A text node, and where it begins in the element's whole text. */
type Run = Readonly<{ node: Node; start: number }>;

function textIn(element: Element): Readonly<{ text: string; runs: Run[] }> {
  const runs: Run[] = [];
  let text = '';
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    runs.push({ node, start: text.length });
    text += node.nodeValue ?? '';
  }
  return { text, runs };
}

/** Marks the words wherever they show in `element`, across emphasis and links too, and gives the first place. */
export function markWords(element: Element, words: string): Range | undefined {
  const { text, runs } = textIn(element);
  const ranges: Range[] = [];
  for (const found of text.matchAll(new RegExp(compileQuery(words).inText, 'g'))) {
    const end = found.index + found[0].length;
    const first = runs.findLast(({ start }) => start <= found.index);
    const last = runs.findLast(({ start }) => start < end);
    if (!first || !last || ranges.length === MAX_MARKS) break;
    const range = new Range();
    range.setStart(first.node, found.index - first.start);
    range.setEnd(last.node, end - last.start);
    ranges.push(range);
  }
  CSS.highlights.set('sought', new Highlight(...ranges));
  return ranges[0];
}
