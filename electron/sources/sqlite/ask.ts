import { Failure, unwrap } from '../../../shared/failure';
import { reason } from '../../../shared/words';
import { inBatches, scanInWorker } from '../worker-thread';
import type { Database } from './database';
import type { Answer, Question, ReaderName } from './scans';

/** Few enough that another scan, such as a page being opened, soon gets its turn. */
const TRANSCRIPTS_AT_ONCE = 250;

/** Puts one question each to some transcripts, in a worker thread. The answers come in their order. */
export function ask<Name extends ReaderName>(
  database: Database,
  reader: Name,
  questions: readonly Question<Name>[],
): Promise<Answer<Name>[]> {
  return database.readAt(
    async (address) => unwrap(await scanInWorker('readTranscripts', { address, reader, questions })) as Answer<Name>[],
  );
}

export async function askOne<Name extends ReaderName>(
  database: Database,
  reader: Name,
  question: Question<Name>,
): Promise<Extract<Answer<Name>, { ok: true }>['value']> {
  const [answer] = await ask(database, reader, [question]);
  if (!answer) throw new Failure('not-found', reason('transcript.gone', { file: question.sessionId }));
  return unwrap(answer);
}

/** `ask`, for any number of items. */
export async function* askEach<Item, Name extends ReaderName>(
  database: Database,
  reader: Name,
  items: readonly Item[],
  questionOf: (item: Item) => Question<Name>,
  atOnce = TRANSCRIPTS_AT_ONCE,
): AsyncGenerator<[Item, Answer<Name>]> {
  const batches = Array.from({ length: Math.ceil(items.length / atOnce) }, (_, index) =>
    items.slice(index * atOnce, (index + 1) * atOnce),
  );
  for await (const [batch, answers] of inBatches(batches, (each) => ask(database, reader, each.map(questionOf)))) {
    for (const [index, answer] of answers.entries()) yield [batch[index] as Item, answer];
  }
}
