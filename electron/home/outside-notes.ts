import { join } from 'node:path';
import * as z from 'zod';
import type { CleanupRun } from '../../shared/api/cleanup';
import { isRecord } from '../../shared/values';
import { replaceFile } from '../store/files';
import { FORMAT_VERSION } from '../store/versioned-lines';
import { readOwnJson } from './own-file';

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
    return readOwnJson(this.file, notesSchema);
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
      return replaceFile(this.file, `${JSON.stringify({ version: FORMAT_VERSION, ...notes, ...change(notes) })}\n`);
    });
    this.saved = saved.catch(() => {});
    return saved;
  }
}
