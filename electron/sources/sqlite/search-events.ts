import { matchIn } from '../../../shared/search/match';
import { reason } from '../../../shared/words';
import { mayHold } from '../json/candidate-lines';
import { type FileMatches, queryFor } from '../json/search-files';
import { entryOf, itemId, type Span, type Transcript } from './transcript';

/** It is read no further once it has given `mostMatches`. */
export type SpanToSearch = Readonly<{ sessionId: string; span: Span; text: string; mostMatches: number }>;

export function searchEvents(
  transcript: Transcript,
  { sessionId, span, text, mostMatches }: SpanToSearch,
): FileMatches {
  const query = queryFor(text);
  const { matches, problems }: FileMatches = { matches: [], problems: [] };
  const mayMatch = (text: Buffer): boolean => mayHold(text, query.inBytes);
  for (const event of transcript.screened(span, mayMatch)) {
    if (event.json && !mayMatch(event.json)) continue;
    const entry = entryOf(event);
    if (!entry && problems.length === 0) problems.push(reason('database.unsearched', { sessionId }));
    const match = entry && matchIn(entry, itemId(event.seq, entry), query);
    if (match && matches.push({ ...match, entryId: entry.id }) >= mostMatches) break;
  }
  return { matches, problems };
}
