import type { Placed } from '../../../shared/archive/stretches';
import { attempt } from '../../../shared/failure';
import { sessionName } from '../../../shared/sessions/name';
import type { Session } from '../../../shared/sessions/row';
import { groupBy } from '../../../shared/values';
import type { Reason } from '../../../shared/words';
import { mapInSlices } from '../../store/breathe';
import { foundIn, mostMatches, type Whose } from '../found';
import type { Found, SearchPart, SearchRequest } from '../source';
import { inBatches } from '../worker-thread';
import { ask } from './ask';
import { type Catalogued, type Contents, nameOf } from './catalogue';
import { stretchFile, stretchId } from './conversation-id';
import { familiesIn } from './families';
import { spanOf } from './outline';
import type { Answer } from './scans';
import type { Span } from './transcript';

/** What is searched between two reports, and by each thread after a cancel. */
const BATCH_EVENTS = 10_000;

/** A conversation, or a part of a long one. */
type Piece = Readonly<{
  placed: Placed<Catalogued>;
  span: Span;
  events: number;
  hasCopies: boolean;
}>;

function piecesOf(placed: Placed<Catalogued>, hasCopies: boolean): Piece[] {
  const { stretch, transcript } = placed;
  const span = spanOf(stretch);
  const { lastSeq } = transcript.stored;
  const last = Math.min(span.upTo, lastSeq ?? stretch.lastMessage?.seq ?? span.after);
  // Each piece of a packed transcript would unpack all of it.
  if (lastSeq === null) return [{ placed, hasCopies, span: { ...span, upTo: last }, events: last - span.after }];
  const pieces: Piece[] = [];
  for (let after = span.after; after < last; after += BATCH_EVENTS) {
    const upTo = Math.min(last, after + BATCH_EVENTS);
    pieces.push({ placed, hasCopies, span: { after, upTo }, events: upTo - after });
  }
  return pieces;
}

/** The latest families first. Within one, the conversation that a message belongs to comes before its copies. */
async function batchesOf(contents: readonly Contents[]): Promise<Piece[][]> {
  const families = await mapInSlices(await familiesIn(contents), (family) => ({
    pieces: family.flatMap((placed) => piecesOf(placed, family.length > 1)),
    lastAtMs: family.reduce((latest, { stretch }) => Math.max(latest, stretch.lastMessage?.atMs ?? 0), 0),
  }));
  const batches: Piece[][] = [];
  let events = BATCH_EVENTS;
  for (const piece of families.sort((a, b) => b.lastAtMs - a.lastAtMs).flatMap(({ pieces }) => pieces)) {
    if (events >= BATCH_EVENTS) [batches[batches.length], events] = [[], 0];
    batches.at(-1)?.push(piece);
    events += piece.events;
  }
  return batches;
}

type Searched = Readonly<{ answers: Map<Piece, Answer<'search'> | undefined>; problems: Reason[] }>;

async function searchBatch(batch: readonly Piece[], request: SearchRequest): Promise<Searched> {
  const searched: Searched = { answers: new Map(), problems: [] };
  for (const [{ database }, pieces] of groupBy(batch, ({ placed }) => placed.transcript.store)) {
    const questions = pieces.map(({ placed, span, hasCopies }) => ({
      ...nameOf(placed.transcript.stored),
      ...{ span, text: request.text, mostMatches: mostMatches(request, hasCopies) },
    }));
    const answers = await attempt(() => ask(database, 'search', questions));
    if (answers.ok) for (const [index, piece] of pieces.entries()) searched.answers.set(piece, answers.value[index]);
    else searched.problems.push(answers.error.reason);
  }
  return searched;
}

function whoseIs({ placed }: Piece, startOf: (session: Session) => number): Whose {
  const { transcript, stretch, isCurrent } = placed;
  const { key, store, stored } = transcript;
  const { agentId, path, rows } = store;
  const name = { ...nameOf(stored), agentId, from: stretch.from };
  const row = rows.get(key ?? '') ?? {};
  return {
    ...{ agentId, sessionKey: key, sessionId: stored.sessionId, conversationId: stretchId(name) },
    name: key === null ? null : sessionName(key, row),
    file: isCurrent ? null : stretchFile(path, name),
    since: isCurrent ? startOf(store.session(key ?? '', row)) : (stretch.startedAt ?? 0),
  };
}

/** OpenClaw's own index finds whole words only, and leaves out tool results and deleted sessions. So every event is read. */
export async function* searchStretches(
  contents: readonly Contents[],
  request: SearchRequest,
  startOf: (session: Session) => number,
): AsyncGenerator<SearchPart> {
  const batches = await batchesOf(contents);
  yield { found: [], problems: contents.flatMap(({ problems }) => problems), fraction: 0 };
  const told = new Set<string>();
  const isNew = (problem: Reason): boolean =>
    !told.has(JSON.stringify(problem)) && Boolean(told.add(JSON.stringify(problem)));
  let done = 0;
  for await (const [batch, { answers, problems }] of inBatches(batches, (each) => searchBatch(each, request))) {
    const found: Found[][] = await mapInSlices(batch, (piece) => {
      const answer = answers.get(piece);
      problems.push(...(answer?.ok ? answer.value.problems : answer ? [answer.error.reason] : []));
      return answer?.ok && answer.value.matches.length > 0
        ? foundIn(whoseIs(piece, startOf), answer.value.matches, true)
        : [];
    });
    yield { found: found.flat(), problems: problems.filter(isNew), fraction: ++done / batches.length };
  }
}
