import { type ForkPoint, leftOutOf } from '../../../shared/archive/forks';
import { messageOf, type TranscriptMessage } from '../../../shared/transcript/entry';
import { entryOf, lastMark, type Span, type Transcript, WHOLE } from './transcript';

export type Cut = Omit<ForkPoint, 'owner' | 'holder'>;

function lastBeforeReset(transcript: Transcript): number | undefined {
  const reset = lastMark(transcript, 'reset');
  return reset && lastMark(transcript, 'message', { ...WHOLE, upTo: reset.seq })?.seq;
}

function* messagesBack(transcript: Transcript, span: Span): Generator<TranscriptMessage> {
  for (const event of transcript.events(span, 'back')) {
    const entry = entryOf(event);
    const message = entry && messageOf(entry);
    if (message) yield message;
  }
}

/** How to cut a copy of the transcript so that it ends with this message. By default, the last before its last reset. */
export function cutAfter(transcript: Transcript, { messageId }: Readonly<{ messageId?: string }>): Cut | null {
  const end = messageId ? transcript.seqOf(messageId) : lastBeforeReset(transcript);
  if (end === undefined) return null;
  const own = { after: lastMark(transcript, 'reset', { ...WHOLE, upTo: end })?.seq ?? WHOLE.after, upTo: end };

  let isClosed = false;
  let beforeId: string | undefined;
  for (const event of transcript.events({ ...WHOLE, after: end }, 'on')) {
    const entry = entryOf(event);
    isClosed ||= entry?.type === 'reset';
    if (entry && messageOf(entry)?.role === 'user') beforeId = entry.id;
    if (beforeId) break;
  }

  const leftOut = isClosed ? leftOutOf(messagesBack(transcript, own)) : 0;
  const ids = transcript.marks('message', own, 'on', WHOLE.upTo).map(({ id }) => id);
  return { beforeId, isClosed, leftOut, extent: { ids } };
}
