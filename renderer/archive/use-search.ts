import { useEffect, useRef, useState } from 'react';
import type { SearchResult } from '../../shared/api/archive';
import { toFailure } from '../../shared/failure';
import { call, on } from '../app';

const TYPING_PAUSE_MS = 150;
const HITS_PER_CONVERSATION = 20;

type Progress = SearchResult & Readonly<{ fraction: number; state: 'running' | 'done' | 'stopped' | 'failed' }>;
export type Search = Progress & Readonly<{ words: string; stop: () => void; again: () => void }>;

const BEGUN: Progress = { hits: [], problems: [], limited: false, fraction: 0, state: 'running' };

/** Searches once typing pauses, and cancels when the words change or the screen closes. */
export function useSearch(words: string): Search {
  const [progress, setProgress] = useState(BEGUN);
  const [round, setRound] = useState(0);
  const cancel = useRef<() => void>(undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new round is a reason to search again
  useEffect(() => {
    setProgress(BEGUN);
    if (!words) return;
    const searchId = crypto.randomUUID();
    let wanted = true;
    const stopListening = on('search.progress', (step) => {
      if (step.searchId !== searchId) return;
      setProgress((held) => ({
        ...step,
        hits: [...held.hits, ...step.hits],
        problems: [...held.problems, ...step.problems],
        state: step.done ? 'done' : 'running',
      }));
    });
    let started: Promise<unknown> | undefined;
    const timer = setTimeout(() => {
      started = call('search.start', { searchId, text: words, perConversation: HITS_PER_CONVERSATION });
      started.catch(
        (error) => wanted && setProgress({ ...BEGUN, problems: [toFailure(error).reason], state: 'failed' }),
      );
    }, TYPING_PAUSE_MS);
    cancel.current = () => {
      wanted = false;
      clearTimeout(timer);
      stopListening();
      // A search that cannot be cancelled has failed, or has closed with its home.
      started?.then(() => call('search.cancel', { searchId })).catch(() => {});
    };
    return cancel.current;
  }, [words, round]);

  const stop = (): void => {
    cancel.current?.();
    setProgress((held) => ({ ...held, state: 'stopped' }));
  };
  return { ...progress, words, stop, again: () => setRound((last) => last + 1) };
}
