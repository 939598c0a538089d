import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { causeOf } from '../../../shared/causes';
import { attempt, Failure, unwrap } from '../../../shared/failure';
import { type Reason, reason } from '../../../shared/words';
import { fileFacts, fileSignature, realPath } from '../../store/files';
import { type Address, type Connection, connected } from './connection';
import { PrivateCopy } from './private-copy';

/** A gateway that starts or stops in the middle of a read has settled within these. */
const RETRY_PAUSES_MS = [10, 60, 250];

/** One of OpenClaw's databases, opened in whichever way sees all of it and leaves no trace in the home. */
export class Database {
  private copy?: PrivateCopy;
  private lastDamage?: Readonly<{ reason: Reason; files: string }>;

  constructor(
    readonly file: string,
    readonly folder: string,
  ) {}

  /** Changes with every write. */
  get signature(): string {
    const file = realPath(this.file);
    return `${fileSignature(file)} ${fileSignature(`${file}-wal`)}`;
  }

  /** A damaged page shows only when it is read. It is remembered until the file is replaced, or opened anew. */
  get damage(): Reason | null {
    return this.lastDamage && this.lastDamage.files === this.files ? this.lastDamage.reason : null;
  }

  /** On this thread. `read` may be run again, so it must change nothing. */
  read<Value>(read: (connection: Connection) => Value | Promise<Value>): Promise<Value> {
    return this.readAt((address) => connected(address, read));
  }

  async readAt<Value>(read: (address: Address) => Promise<Value>): Promise<Value> {
    const { file, folder } = this;
    for (let tries = 0; ; tries++) {
      const before = this.signature;
      const { uri, isLocked } = await this.approach().catch((error: Error) => {
        this.close();
        throw new Failure('store-unreadable', reason('database.unreadable', { file, detail: causeOf(error) }));
      });
      const result = await attempt(() => read({ file, folder, uri }));
      const problem = result.ok ? undefined : result.error.reason;
      const isTorn = !isLocked && this.signature !== before;
      const pauseMs = RETRY_PAUSES_MS[tries];
      if (pauseMs !== undefined && (isTorn || problem?.code === 'database.unreadable')) await sleep(pauseMs);
      else if (isTorn) throw new Failure('store-unreadable', reason('database.unsettled', { file }));
      else {
        if (problem?.code === 'database.damaged') this.lastDamage = { reason: problem, files: this.files };
        return unwrap(result);
      }
    }
  }

  forgetDamage(): void {
    this.lastDamage = undefined;
  }

  close(): void {
    this.copy?.remove();
    this.copy = undefined;
  }

  private get files(): string {
    const file = realPath(this.file);
    const [own, index] = [file, `${file}-shm`].map((path) => statSync(path, { throwIfNoEntry: false })?.ino);
    // A writer changes the file all the time, and mends nothing by that.
    return index === undefined ? fileSignature(file) : `${own} ${index}`;
  }

  /**
   * A plain read-only open would create `-wal` and `-shm`, or rewrite the latter. The files tell which way is safe,
   * and not whether a gateway runs, since OpenClaw's command line opens the database too.
   */
  private async approach(): Promise<{ uri: string; isLocked: boolean }> {
    const file = realPath(this.file);
    const [log, index, journal] = ['-wal', '-shm', '-journal'].map((part) => fileFacts(file + part));
    const uri = pathToFileURL(file).href;
    // Only a log that has lost its index, as in some backups, cannot be read in place.
    if (log?.bytes && !index) return { uri: pathToFileURL(await this.copied(file)).href, isLocked: false };
    this.close();
    if (log && index) return { uri: `${uri}?readonly_shm=1`, isLocked: true };
    return journal?.bytes ? { uri, isLocked: true } : { uri: `${uri}?immutable=1`, isLocked: false };
  }

  private copied(file: string): Promise<string> {
    const { signature } = this;
    if (this.copy?.signature !== signature) this.close();
    this.copy ??= new PrivateCopy(file, signature);
    return this.copy.made;
  }
}
