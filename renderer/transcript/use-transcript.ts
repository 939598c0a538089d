import { type RefObject, useCallback, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { ConversationRef, TranscriptPage } from '../../shared/api/transcript';
import { Failure } from '../../shared/failure';
import { sessionHandle } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import { call, useEvent, useRead, useRunningTurn } from '../app';
import { withLatest, withNeighbour } from './join-pages';

/** Another program may add to a transcript without touching its row, and then no event says so. */
const LOOK_AGAIN_MS = 3000;

export type Reading = Readonly<{
  page: TranscriptPage | undefined;
  error: Failure | undefined;
  /** A reply on its way. */
  streaming: string | null;
  retry: () => void;
  extend: (side: 'earlier' | 'later') => Promise<void>;
  showLatest: () => Promise<void>;
  showAll: (id: string) => Promise<void>;
}>;

/** The part of a conversation that has been read, kept up to date. Mount it anew for another conversation. */
export function useTranscript(ref: ConversationRef, around: string | undefined, atEnd: RefObject<boolean>): Reading {
  const [conversation] = useState(ref);
  const handle = 'key' in ref ? sessionHandle({ agentId: ref.agentId ?? '', key: ref.key }) : null;
  const [page, setPage] = useState<TranscriptPage>();
  const streamed = useRunningTurn(handle)?.text ?? null;
  const [lastStreamed, setLastStreamed] = useState(streamed);
  const [ended, setEnded] = useState<string | null>(null);
  if (streamed !== lastStreamed) {
    setLastStreamed(streamed);
    setEnded(streamed === null ? lastStreamed : null);
  }
  // Once open at the sought message, every further request is for the latest page.
  const load = useRead(
    'transcript.page',
    { conversation, around: page ? undefined : around },
    { everyMs: handle === null ? undefined : LOOK_AGAIN_MS },
  );
  const extending = useRef(false);

  const { data } = load;
  useEffect(() => {
    if (data) setPage((held) => (held ? withLatest(held, data, atEnd.current) : data));
    // A finished reply stays until the page that holds it is here, so that it never blinks.
    setEnded(null);
  }, [data, atEnd]);

  useEvent('chat.appended', (event) => event.handle === handle && load.reload());
  useEvent('sessions.changed', ({ changed }) => changed.some((each) => each.handle === handle) && load.reload());
  useEvent('chat.streaming', (event) => event.handle === handle && event.text === null && load.reload());

  const extend = async (side: 'earlier' | 'later'): Promise<void> => {
    const cursor = page?.[side];
    if (!cursor || extending.current) return;
    extending.current = true;
    try {
      const next = await call('transcript.page', { conversation, [side === 'earlier' ? 'before' : 'after']: cursor });
      setPage((held) => (held?.[side] === cursor ? withNeighbour(held, next, side) : held));
    } finally {
      extending.current = false;
    }
  };

  const showAll = useCallback(
    async (id: string): Promise<void> => {
      const { items } = await call('transcript.page', { conversation, around: id, limit: 1, whole: true });
      const whole = items.find((item) => item.id === id);
      if (!whole || whole.kind === 'oversized') throw new Failure('too-large', reason('transcript.cannotShow'));
      setPage((held) => held && { ...held, items: held.items.map((item) => (item.id === id ? whole : item)) });
    },
    [conversation],
  );

  const showLatest = async (): Promise<void> => {
    const latest = await call('transcript.page', { conversation });
    // The caller scrolls to its end next, so it must be drawn by then.
    flushSync(() => setPage(latest));
  };
  const reply = streamed ?? ended;
  const streaming = page && reply !== null && !isReply(page, reply) ? reply : null;
  return { page, error: load.error, streaming, retry: load.reload, extend, showLatest, showAll };
}

function isReply({ items }: TranscriptPage, text: string): boolean {
  const last = items.at(-1);
  return last?.kind === 'message' && last.speaker === 'assistant' && last.parts.some((part) => part.text === text);
}
