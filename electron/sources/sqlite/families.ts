import { conversationsIn, type Placed, withoutRepeatedResets } from '../../../shared/archive/stretches';
import { attempt } from '../../../shared/failure';
import { groupBy } from '../../../shared/values';
import { mapInSlices } from '../../store/breathe';
import { askEach } from './ask';
import { type Catalogued, type Contents, nameOf } from './catalogue';

/** Conversations that may share messages, as `conversationsIn` orders them. */
export type Family = readonly Placed<Catalogued>[];

type Unasked = Readonly<{ transcript: Catalogued; ids: readonly string[] }>;

/** What each transcript has not yet been asked of the messages that its relatives' ended stretches end with. */
function unaskedIn(family: readonly Catalogued[]): Unasked[] {
  if (family.length === 1) return [];
  const lastIds = family.flatMap(({ stretches, isCurrent }) =>
    stretches.flatMap(({ lastMessage, closedBy }) => ((closedBy || !isCurrent) && lastMessage?.id) || []),
  );
  const sought = [...new Set(lastIds)];
  return family
    .map((transcript) => ({ transcript, ids: sought.filter((id) => !transcript.seqs.has(id)) }))
    .filter(({ ids }) => ids.length > 0);
}

/** Where a transcript cannot be asked, its copies are listed rather than lost, and reading them reports why. */
async function findCopies(families: readonly Catalogued[][]): Promise<void> {
  const unasked = (await mapInSlices(families, unaskedIn)).flat();
  for (const [{ database }, questions] of groupBy(unasked, ({ transcript }) => transcript.store)) {
    const answers = askEach(database, 'seqs', questions, ({ transcript, ids }) => ({
      ...nameOf(transcript.stored),
      ids,
    }));
    await attempt(async () => {
      for await (const [{ transcript, ids }, answer] of answers) {
        if (answer.ok) for (const [index, id] of ids.entries()) transcript.seqs.set(id, answer.value[index]);
      }
    });
  }
}

/** Each conversation of these databases once. A fork may lie in another agent's. */
export async function familiesIn(contents: readonly Contents[]): Promise<Family[]> {
  const transcripts = contents.flatMap(({ catalogued }) => catalogued);
  const families = [...groupBy(transcripts, ({ family }) => family).values()];
  await findCopies(families);
  return withoutRepeatedResets(
    await mapInSlices(families, (each) => conversationsIn(each, ({ seqs }, id) => seqs.get(id))),
  );
}
