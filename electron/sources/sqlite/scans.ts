import { attempt, Failure, type Result } from '../../../shared/failure';
import { DAMAGED, type KnownLog, logCalls, type PlacedEntry } from '../../../shared/usage/call-log';
import type { PageRequest } from '../source';
import { type Address, connected } from './connection';
import { cutAfter } from './fork-cut';
import { openTranscript } from './open-transcript';
import { describeSpan, outlineOf, recentEvents } from './outline';
import { ownSpan, readPage } from './read-page';
import { searchEvents } from './search-events';
import { entryOf, type Opening, type Span, type Transcript, type TranscriptName, WHOLE } from './transcript';

/** Without `from`, the transcript's last conversation, as a session's current one. */
type Within = Readonly<{ from?: number }>;

function* entriesFrom(transcript: Transcript, seq: number): Generator<PlacedEntry> {
  for (const event of transcript.events({ ...WHOLE, after: seq - 1 }, 'on'))
    yield [event.seq, entryOf(event) ?? DAMAGED];
}

const readers = {
  calls: (transcript: Transcript, { version, known }: Readonly<{ version: string; known: KnownLog }>) =>
    logCalls(version, (seq) => entriesFrom(transcript, seq), known),
  outline: (transcript: Transcript, { archive }: Pick<TranscriptName, 'archive'>) =>
    outlineOf(transcript, Boolean(archive)),
  seqs: (transcript: Transcript, { ids }: Readonly<{ ids: readonly string[] }>) =>
    ids.map((id) => transcript.seqOf(id)),
  describe: (transcript: Transcript, { span }: Readonly<{ span: Span }>) => describeSpan(transcript, span),
  search: searchEvents,
  cut: cutAfter,
  page: (transcript: Transcript, { from, request }: Within & Readonly<{ request: PageRequest }>) =>
    readPage(transcript, from, request),
  // As text, which is copied between threads far faster than what it parses to.
  recent: (transcript: Transcript, { from }: Within) =>
    Array.from(recentEvents(transcript, ownSpan(transcript, from)), ({ json }) => json?.toString() ?? ''),
};

export type ReaderName = keyof typeof readers;
export type Question<Name extends ReaderName> = Opening & Parameters<(typeof readers)[Name]>[1];
export type Answer<Name extends ReaderName> = Result<ReturnType<(typeof readers)[Name]>>;

type Call = Readonly<{ address: Address; reader: ReaderName; questions: readonly TranscriptName[] }>;

/** Runs in the worker thread. A transcript that cannot be unpacked fails alone, and the database's faults fail all. */
export function readTranscripts({ address, reader, questions }: Call): Promise<Result<Answer<ReaderName>[]>> {
  return attempt(() =>
    connected(address, (connection) => {
      let open: Readonly<{ name: TranscriptName; transcript: Transcript }> | undefined;
      return questions.map((name): Answer<ReaderName> => {
        try {
          if (open?.name.sessionId !== name.sessionId || open.name.archive !== name.archive) {
            open = { name, transcript: openTranscript(connection, name) };
          }
          return { ok: true, value: readers[reader](open.transcript, name as never) };
        } catch (error) {
          if (error instanceof Failure) return { ok: false, error: error.toJSON() };
          throw error;
        }
      });
    }),
  );
}
