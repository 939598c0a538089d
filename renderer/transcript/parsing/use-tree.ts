import type { Root } from 'hast';
import { useEffect, useState } from 'react';
import { parseInWorker } from './in-worker';

const REMEMBERED = 300;
/** Remembered trees are all drawn in one go. Larger ones come from the worker each time, and so one by one. */
const REMEMBERED_ELEMENTS = 200;

type Parsed = Readonly<{ text: string; tree: Root | null }>;
type Request = Readonly<{ text: string; answer(parsed: Parsed): void }>;

/** So that a chat that is opened again is drawn at once, and a costly text is tried only once. Oldest first. */
const known = new Map<string, Root | null>();
const waiting = new Set<Request>();
let working = false;

async function treeOf(text: string): Promise<Root | null> {
  const remembered = known.get(text);
  if (remembered !== undefined) return remembered;
  const { tree = null, elements = 0 } = (await parseInWorker(text)) ?? {};
  if (elements <= REMEMBERED_ELEMENTS) known.set(text, tree);
  const [oldest = text] = known.keys();
  if (known.size > REMEMBERED) known.delete(oldest);
  return tree;
}

/** The latest request goes first, as a conversation is read from its end. */
async function work(): Promise<void> {
  if (working) return;
  working = true;
  for (let next = [...waiting].at(-1); next; next = [...waiting].at(-1)) {
    waiting.delete(next);
    next.answer({ text: next.text, tree: await treeOf(next.text) });
  }
  working = false;
}

/** Null until the text is parsed, and for good if that is too much work. A reply that grows keeps its last tree meanwhile. */
export function useMarkdownTree(text: string): Root | null {
  const [parsed, setParsed] = useState<Parsed>(() => ({ text, tree: known.get(text) ?? null }));
  useEffect(() => {
    const request = { text, answer: setParsed };
    waiting.add(request);
    // After the effects of the other messages that came with this one.
    queueMicrotask(work);
    return () => void waiting.delete(request);
  }, [text]);
  return text.startsWith(parsed.text) ? parsed.tree : null;
}
