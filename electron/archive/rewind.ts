import { createReadStream } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { RewindOutcome } from '../../shared/api/sessions';
import { rewoundRow } from '../../shared/archive/restored-row';
import { planRewind } from '../../shared/context/rewind';
import { Failure } from '../../shared/failure';
import { parseKey } from '../../shared/routing/keys';
import { newTranscriptName } from '../../shared/sessions/file-names';
import { parseEntry } from '../../shared/transcript/entry';
import { reason } from '../../shared/words';
import { replaceConversations, standingOf } from '../records/conversations';
import type { FoundSession } from '../records/records';
import { bookkeeping } from '../records/session-facts';
import type { JsonSource } from '../sources/json/source';
import { itemsBackward } from '../sources/walk';
import { randomHex, randomUUID } from '../store/crypto';
import { appendJsonLines, fileFacts, flushFolder, PRIVATE_FILE } from '../store/files';
import { linesForward } from '../store/lines';
import { readTip, recentEntries } from '../store/transcript-file';
import { waitForTranscript } from '../store/transcript-lock';
import type { Transaction } from '../store/write-queue';

/** Copies the lines before the one at `offset`, under a header of the copy's own. */
async function copyUpTo(from: string, offset: number, to: string, sessionId: string, nowMs: number): Promise<void> {
  const [[first], [target]] = [linesForward(from), linesForward(from, { from: offset })];
  const old = first && parseEntry(first.text);
  const start = first && old?.type === 'session' ? first.end + 1 : 0;
  const timestamp = new Date(nowMs).toISOString();
  const header = { type: 'session', version: 3, ...(start > 0 && old), id: sessionId, timestamp };
  const file = await open(to, 'wx', PRIVATE_FILE);
  try {
    await file.appendFile(`${JSON.stringify(header)}\n`);
    if (offset > start)
      for await (const chunk of createReadStream(from, { start, end: offset - 1 })) await file.appendFile(chunk);
    await file.sync();
  } finally {
    await file.close();
  }
  // In a transcript with side branches, the line before a message need not be its parent.
  const { parentId } = parseEntry(target?.text ?? '') ?? {};
  const tip = readTip(to);
  if (parentId && parentId !== tip)
    await appendJsonLines(to, [{ type: 'leaf', id: randomHex(4), parentId: tip, timestamp, targetId: parentId }]);
}

/**
 * The session goes on in a copy that ends before the message, and the whole conversation goes to the Archive. A crash
 * before the row turns leaves only that copy, unreferenced.
 */
export async function rewindConversation(
  tx: Transaction,
  source: JsonSource,
  session: FoundSession,
  itemId: string,
): Promise<RewindOutcome> {
  const { records, home } = source;
  const { store, key, row: old } = session;
  if (records.isBusy(session)) throw new Failure('refused', reason('restore.running'));
  const path = store.transcriptPath(old) ?? '';
  await waitForTranscript(path);
  const { preview } = await planRewind(itemsBackward(source, session), itemId);

  const sessionId = randomUUID();
  const sessionFile = join(store.dir, newTranscriptName(sessionId, parseKey(key).thread?.id));
  const nowMs = home.clock.nowMs();
  const before = standingOf(records, old);
  try {
    await copyUpTo(path, Number.parseInt(itemId, 10), sessionFile, sessionId, nowMs);
    await flushFolder(store.dir);
    const timed = { ...old, ...bookkeeping(home, store, old) };
    const row = rewoundRow(
      key,
      timed,
      { sessionId, sessionFile, nowMs },
      recentEntries(sessionFile),
      preview.compactions,
    );
    if (before.docks.length > 0) await records.docks.set(tx, sessionId, before.docks);
    if (before.keep) await records.keeps.set(tx, session, sessionId, before.keep);
    const [ended] = await replaceConversations(tx, records, store, new Map([[key, row]]), { cause: 'rewound' });
    const undoId = records.undoable.add({
      store,
      key,
      before,
      archive: ended?.file,
      after: row,
      copy: fileFacts(sessionFile),
    });
    return { sessionKey: key, sessionId, undoId };
  } catch (error) {
    if (store.rows.get(key)?.sessionId !== sessionId) await rm(sessionFile, { force: true });
    throw error;
  }
}
