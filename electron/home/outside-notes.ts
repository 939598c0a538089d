import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { CleanupRun } from '../../shared/api/cleanup';
import { Failure } from '../../shared/failure';
import { isRecord, jsonOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { replaceFile, unlessMissing } from '../store/files';

const sessionName = z.object({ agentId: z.string(), key: z.string() });

const forkNote = z.object({
  id: z.string(),
  place: z.string(),
  pid: z.number(),
  startTime: z.number(),
  /** To be deleted. */
  temporary: z.array(sessionName),
  /** To be shelved. */
  kept: sessionName.optional(),
  /** A fork whose key the gateway chooses, and has not told yet. `others` were cut at that message before it. */
  awaited: z.object({ entryId: z.string(), others: z.array(z.string()), atMs: z.number() }).optional(),
});
export type ForkNote = z.infer<typeof forkNote>;

const cleanupNote = z.object({
  place: z.string(),
  run: z.custom<CleanupRun>((run) => isRecord(run) && isRecord(run.tally)),
  shelved: z.array(sessionName.extend({ expectedSessionId: z.string().optional() })),
});
export type CleanupNote = z.infer<typeof cleanupNote>;

const notesSchema = z.looseObject({
  /** The `sessionId` of each conversation that we had OpenClaw 2026.7 reset, which records no cause. */
  resets: z.array(z.string()).catch([]),
  /** Each restore that has not tidied up after itself. */
  forks: z.array(forkNote).catch([]),
  /** Newest first. */
  cleanups: z.array(cleanupNote).catch([]),
});
type Notes = z.infer<typeof notesSchema>;

/**
 * What we did through a running OpenClaw, whose home is not ours to write. `place` is that home's folder, or else the
 * gateway's address.
 */
export class OutsideNotes {
  private readonly file: string;
  private saved: Promise<unknown> = Promise.resolve();

  constructor(dataDir: string) {
    this.file = join(dataDir, 'attached.json');
  }

  read(): Notes {
    const stored = unlessMissing(() => jsonOf(new TextDecoder().decode(readFileSync(this.file))), {});
    if (!isRecord(stored)) throw new Failure('file-unreadable', reason('file.ownDamaged', { file: this.file }));
    return notesSchema.parse(stored);
  }

  /** For what only shows the notes, and can do without them. */
  readOrEmpty(): Notes {
    try {
      return this.read();
    } catch {
      return notesSchema.parse({});
    }
  }

  /** The file is read afresh, since the window and the command line share it. */
  update(change: (notes: Notes) => Partial<Notes>): Promise<void> {
    const saved = this.saved.then(() => {
      const notes = this.read();
      return replaceFile(this.file, `${JSON.stringify({ version: 1, ...notes, ...change(notes) })}\n`);
    });
    this.saved = saved.catch(() => {});
    return saved;
  }
}
