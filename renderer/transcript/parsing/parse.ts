import type { Nodes, Root } from 'hast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';

const MAX_ELEMENTS = 2500;
const MAX_DEPTH = 40;
/** One address can be repeated by any number of references to it. */
const MAX_ATTRIBUTE_CHARS = 100_000;

const processor = unified()
  .use(remarkParse)
  .use(remarkGfm)
  // HTML in the text is shown as text.
  .use(remarkRehype, { handlers: { html: (_, { value }) => ({ type: 'text', value }) } });

/** `elements` is what drawing it costs. */
export type Drawable = Readonly<{ tree: Root; elements: number }>;

/** The tree is measured and not the text, since a few characters can stand for any amount of drawing. */
function measured(tree: Root): Drawable | null {
  let elements = 0;
  let attributeChars = 0;
  function fits(node: Nodes, depth: number): boolean {
    if (node.type === 'element') {
      elements++;
      for (const value of Object.values(node.properties)) attributeChars += String(value).length;
    }
    if (depth > MAX_DEPTH || elements > MAX_ELEMENTS || attributeChars > MAX_ATTRIBUTE_CHARS) return false;
    return !('children' in node) || node.children.every((child) => fits(child, depth + 1));
  }
  return fits(tree, 0) ? { tree, elements } : null;
}

/** A text that is all marks, such as a row of dashes, would look like an empty message. */
function showsSomething(node: Nodes): boolean {
  if (node.type === 'text') return node.value.trim() !== '';
  return (
    (node.type === 'element' && node.tagName === 'img') || ('children' in node && node.children.some(showsSomething))
  );
}

/** Null where the text is to be shown as it is. It can take any time, so only the worker calls it. */
export function parseMarkdown(text: string): Drawable | null {
  try {
    const tree = processor.runSync(processor.parse(text));
    return showsSomething(tree) ? measured(tree) : null;
  } catch {
    // Deep nesting overflows the parser's stack.
    return null;
  }
}
