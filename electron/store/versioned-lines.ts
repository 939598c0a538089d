import { Failure } from '../../shared/failure';
import { isRecord, jsonOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { appendJsonLines, jsonLines, stageFile } from './files';
import { linesForward } from './lines';

/** The version of everything in `<home>/tidewatch/`. A change to a format raises it, and brings a migration. */
export const FORMAT_VERSION = 1;

/** The records of one of our own logs. A damaged line, such as one that a crash tore, is passed over. */
export function* readRecords<Item>(path: string): Generator<Item> {
  for (const line of linesForward(path)) {
    const record = jsonOf(line.text);
    if (!isRecord(record)) continue;
    const { version, ...item } = record;
    if (Number(version) > FORMAT_VERSION) throw new Failure('file-unreadable', reason('file.tooNew', { file: path }));
    if (version === FORMAT_VERSION) yield item as Item;
  }
}

const versioned = (item: object): object => ({ version: FORMAT_VERSION, ...item });

export function appendRecords(path: string, items: readonly object[]): Promise<void> {
  return appendJsonLines(path, items.map(versioned));
}

export async function replaceRecords(path: string, items: readonly object[]): Promise<void> {
  const staged = await stageFile(path, await jsonLines(items.map(versioned)));
  await staged.publish();
}
