import { compileQuery } from '../../shared/search/query';

const MAX_MARKS = 200;

/** Marks the words wherever they show in `element`, without changing it, and gives the first place. */
export function markWords(element: Element, words: string): Range | undefined {
  const pattern = new RegExp(compileQuery(words).inText, 'g');
  const ranges: Range[] = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    for (const found of (node.nodeValue ?? '').matchAll(pattern)) {
      if (ranges.length === MAX_MARKS) break;
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      ranges.push(range);
    }
  }
  CSS.highlights.set('sought', new Highlight(...ranges));
  return ranges[0];
}
