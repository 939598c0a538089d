import { randomUUID } from 'node:crypto';
import { open, rm } from 'node:fs/promises';
import type { Backend } from '../../shared/api';
import { type ConversationRef, isSameConversation, type TranscriptPage } from '../../shared/api/transcript';
import { Failure } from '../../shared/failure';
import type { Zone } from '../../shared/time/zone';
import { itemMarkdown, titleMarkdown } from '../../shared/transcript/markdown';
import { type Language, reason } from '../../shared/words';
import { PRIVATE_FILE, renameWithRetry } from '../store/files';

const PAGE_ITEMS = 500;

export type ExportRequest = Readonly<{
  conversation: ConversationRef;
  title: string;
  path: string;
  language: Language;
  zone: Zone;
  signal: AbortSignal;
  onProgress: (items: number) => void;
}>;

/** A page's Markdown at a time, latest first: backwards is the one way that every connection can read. */
async function* pagesBackward(backend: Backend, request: ExportRequest): AsyncGenerator<Buffer> {
  const { conversation, language, zone } = request;
  let before: string | undefined;
  let later: TranscriptPage | undefined;
  let items = 0;
  do {
    const page = await backend.call('transcript.page', { conversation, before, limit: PAGE_ITEMS, whole: true });
    if (later && !isSameConversation(page, later)) throw new Failure('conflict', reason('home.sessionChanged'));
    yield Buffer.from(page.items.map((item) => itemMarkdown(item, language, zone)).join(''));
    items += page.items.length;
    request.onProgress(items);
    later = page;
    before = page.earlier ?? undefined;
  } while (before && !request.signal.aborted);
}

/** Writes the whole conversation, or nothing; false if it was cancelled. Pages wait in a file, and not in memory. */
export async function exportConversation(backend: Backend, request: ExportRequest): Promise<boolean> {
  const stem = `${request.path}.${randomUUID().slice(0, 8)}`;
  const [spoolPath, draftPath] = [`${stem}.pages.tmp`, `${stem}.tmp`];
  const spool = await open(spoolPath, 'wx+', PRIVATE_FILE);
  try {
    const pages: { position: number; length: number }[] = [];
    let position = 0;
    for await (const page of pagesBackward(backend, request)) {
      await spool.writeFile(page);
      pages.push({ position, length: page.length });
      position += page.length;
    }
    const draft = await open(draftPath, 'wx', PRIVATE_FILE);
    try {
      await draft.writeFile(titleMarkdown(request.title, request.language));
      for (const { position, length } of pages.reverse()) {
        if (request.signal.aborted) return false;
        await draft.writeFile((await spool.read(Buffer.alloc(length), 0, length, position)).buffer);
      }
      await draft.sync();
    } finally {
      await draft.close();
    }
    await renameWithRetry(draftPath, request.path);
    return true;
  } finally {
    await spool.close();
    await Promise.all([spoolPath, draftPath].map((path) => rm(path, { force: true })));
  }
}
