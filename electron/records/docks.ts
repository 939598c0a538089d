import * as z from 'zod';
import type { Config } from '../../shared/config/schema';
import { type Dock, isStillLinked } from '../../shared/routing/dock';
import type { SessionRow } from '../../shared/sessions/row';
import { own } from '../../shared/values';
import { OwnFile } from '../home/own-file';
import type { Transaction } from '../store/write-queue';

const route = z.object({ channel: z.string(), to: z.string().optional(), accountId: z.string().optional() });
const dock = z.object({ person: z.string(), route, fromChannel: z.string().nullable(), atMs: z.number().optional() });
const docksSchema = z.object({ bySessionId: z.record(z.string(), z.array(dock).readonly()).default({}) });

const NONE: readonly Dock[] = [];

/** Docks belong to a conversation, so they are kept by its id. */
export class Docks {
  readonly file: OwnFile<z.infer<typeof docksSchema>>;

  constructor(
    homeDir: string,
    private readonly config: () => Config | undefined,
    private readonly report: (error: unknown) => void,
  ) {
    this.file = new OwnFile(homeDir, 'docks.json', docksSchema);
  }

  /** The row says whether it is docked, so a dock counts only once both files have it. */
  of(row: SessionRow | undefined): readonly Dock[] {
    if (!row?.dockedFrom || !row.sessionId) return NONE;
    const config = this.config();
    const docks = own(this.file.readOrEmpty(this.report).bySessionId, row.sessionId) ?? NONE;
    return config ? docks.filter((each) => isStillLinked(config, each)) : docks;
  }

  set(tx: Transaction, sessionId: string, docks: readonly Dock[]): Promise<void> {
    return this.file.update(tx, ({ bySessionId }) => {
      const others = Object.entries(bySessionId).filter(([id]) => id !== sessionId);
      return { bySessionId: Object.fromEntries(docks.length > 0 ? [...others, [sessionId, docks]] : others) };
    });
  }
}
