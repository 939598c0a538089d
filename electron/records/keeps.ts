import * as z from 'zod';
import { isKept, type Keep } from '../../shared/lifecycle/keep';
import type { SessionName, SessionRow } from '../../shared/sessions/row';
import { own } from '../../shared/values';
import type { Home } from '../home/home';
import { OwnFile } from '../home/own-file';
import { fileSignature } from '../store/files';
import type { Transaction } from '../store/write-queue';

const keep = z.object({ agentId: z.string(), key: z.string(), untilMs: z.number().nullable() });
const keepsSchema = z.object({ bySessionId: z.record(z.string(), keep).default({}) });
type Stored = z.infer<typeof keepsSchema>;

/** A keep belongs to a conversation, so it is filed under its id. The row is not touched: OpenClaw knows no keeps. */
export class Keeps {
  readonly file: OwnFile<Stored>;
  private known: Stored['bySessionId'] = {};
  private signature?: string;

  constructor(
    private readonly home: Home,
    private readonly onChange: (session: SessionName) => void,
  ) {
    this.file = new OwnFile(home.dir, 'keeps.json', keepsSchema);
  }

  /** As last read. One that has run out still says since when its conversation has been expired. */
  of(row: SessionRow | undefined): Keep | undefined {
    if (this.signature === undefined) this.refresh();
    const found = own(this.known, row?.sessionId ?? '');
    return found && { untilMs: found.untilMs };
  }

  /** The conversations that a cleanup spares. It fails if the file is damaged, since none may then be taken. */
  sessionIds(): Set<string> {
    const nowMs = this.home.clock.nowMs();
    return new Set(
      Object.entries(this.file.read().bySessionId).flatMap(([id, each]) => (isKept(each, nowMs) ? id : [])),
    );
  }

  /** Takes up what another process has written. */
  refresh(): void {
    const signature = fileSignature(this.file.path);
    if (signature === this.signature) return;
    const [before, isFirst] = [this.known, this.signature === undefined];
    this.signature = signature;
    this.known = this.file.readOrEmpty(this.home.report).bySessionId;
    if (!isFirst) for (const each of [...Object.values(before), ...Object.values(this.known)]) this.onChange(each);
  }

  async set(tx: Transaction, { agentId, key }: SessionName, sessionId: string, keep: Keep | undefined): Promise<void> {
    this.refresh();
    await this.file.update(tx, ({ bySessionId }) => {
      const others = Object.entries(bySessionId).filter(([id]) => id !== sessionId);
      return { bySessionId: Object.fromEntries(keep ? [...others, [sessionId, { agentId, key, ...keep }]] : others) };
    });
    this.refresh();
  }
}
