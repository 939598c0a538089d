import type { Drawable } from './parse';

/** Ordinary messages take a small fraction of this. */
const DEADLINE_MS = 1000;
/** The build names it in `vite.config.ts`. */
const SCRIPT = import.meta.env.DEV ? '/transcript/parsing/worker.ts' : '/markdown-worker.js';

type Started = Readonly<{ worker: Worker; ready: Promise<unknown> }>;
let started: Started | undefined;

function nextMessage<Data>(worker: Worker, deadlineMs?: number): Promise<Data> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return new Promise<Data>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
    if (deadlineMs) timer = setTimeout(reject, deadlineMs);
  }).finally(() => clearTimeout(timer));
}

function start(): Started {
  const worker = new Worker(SCRIPT, { type: 'module' });
  return { worker, ready: nextMessage(worker) };
}

/** One text at a time. A parser cannot be interrupted, so it runs in a worker, which is ended if it takes too long. */
export async function parseInWorker(text: string): Promise<Drawable | null> {
  started ??= start();
  const { worker, ready } = started;
  try {
    // The worker's own start does not count against the text.
    await ready;
    worker.postMessage(text);
    return await nextMessage<Drawable | null>(worker, DEADLINE_MS);
  } catch {
    worker.terminate();
    started = undefined;
    return null;
  }
}
