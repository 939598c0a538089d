import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { InboundMessage } from '../../shared/api/chat';
import { Failure, type FailureCode, toFailure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { backoffMs, pause } from '../channels/retry';
import { ownPath } from '../home/own-file';
import { namesIn } from '../store/files';
import { readRecords, replaceRecords } from '../store/versioned-lines';
import type { Gateway } from './gateway';
import type { SessionName } from './lanes';
import { personTurn } from './person-turn';
import { type SystemTurn, systemTurn } from './system-turn';

type Job = Readonly<{ message: InboundMessage; mayCommand: boolean }> | Readonly<{ system: SystemTurn }>;
type Prepared = Readonly<{
  session: SessionName;
  run(signal: AbortSignal, onRecorded: () => Promise<void>): Promise<unknown>;
}>;

/** The operator can cure these, or they pass by themselves. */
const CURABLE: readonly FailureCode[] = ['config-invalid', 'store-unreadable', 'write-failed', 'locked', 'conflict'];

/**
 * Takes work whose sender wants an acknowledgement now and not after the turn. A job that must wait behind another
 * turn cannot go into the transcript yet, so it waits in a file of its own, and is taken up again after a crash.
 */
export class Inbox {
  private readonly dir: string;
  private sequence = 0;
  private readonly closing = new AbortController();

  constructor(private readonly gateway: Gateway) {
    this.dir = ownPath(gateway.home.dir, 'inbox');
  }

  private get closed(): boolean {
    return this.closing.signal.aborted;
  }

  /** Resolves once the job is on disk, or has been refused for good. If it rejects, the sender should try again. */
  async accept(job: Job): Promise<void> {
    if (this.closed) throw new Failure('locked', reason('turn.stopping'));
    const prepared = this.prepare(job);
    if (!prepared) return;
    const mustWait = this.gateway.lanes.isBusy(prepared.session);

    return new Promise((acknowledge, reject) => {
      let saved: Promise<string | undefined> | undefined;
      let acknowledged = false;
      const safe = (path?: string): string | undefined => {
        acknowledged = true;
        acknowledge();
        return path;
      };
      const settle = async (): Promise<void> => {
        const path = await saved;
        if (path) await this.remove(path);
        safe();
      };
      this.queue(prepared, settle, async () => Boolean(await saved)).catch((error) =>
        acknowledged ? this.report(error) : reject(error),
      );
      // If this fails, the job is still in its lane, and is acknowledged when it is recorded.
      if (mustWait) saved = this.save(job).then(safe, () => undefined);
    });
  }

  /** For a job that could not be accepted, and whose sender will not bring it again. Once closed, it waits for the next start. */
  async keep(job: Job): Promise<void> {
    const path = await this.save(job);
    if (!this.closed) this.takeUp(path);
  }

  close(): void {
    this.closing.abort();
  }

  /** Queues what an earlier run left, in the order that it came. */
  resume(): void {
    const names = namesIn(this.dir).filter((name) => name.endsWith('.jsonl'));
    for (const name of names.sort()) this.takeUp(join(this.dir, name));
  }

  private async save(job: Job): Promise<string> {
    const path = join(this.dir, `${Date.now()}-${String(this.sequence++).padStart(9, '0')}-${randomUUID()}.jsonl`);
    await this.gateway.home.write(() => replaceRecords(path, [job]), { despiteConfig: true });
    return path;
  }

  private remove(path: string): Promise<void> {
    return rm(path, { force: true }).catch(this.gateway.home.report);
  }

  private report(error: unknown): void {
    if (!this.closed) this.gateway.home.report(error);
  }

  private takeUp(path: string): void {
    const remove = (): Promise<void> => this.remove(path);
    const take = async (): Promise<void> => {
      const [job] = readRecords<Job>(path);
      if (!job) throw new Failure('file-unreadable', reason('file.ownDamaged', { file: path }));
      const prepared = this.prepare(job);
      return prepared ? this.queue(prepared, remove, async () => true) : remove();
    };
    take().catch((error) => this.report(error));
  }

  /**
   * `settle` follows the recording, or a refusal. Nobody will bring a saved job again, so while it cannot be recorded
   * it is tried again here, and holds its place in the lane.
   */
  private queue(
    { session, run }: Prepared,
    settle: () => Promise<void>,
    isSaved: () => Promise<boolean>,
  ): Promise<void> {
    const { lanes, activity } = this.gateway;
    return lanes.run(session, async (signal) => {
      let recorded = false;
      const onRecorded = (): Promise<void> => {
        recorded = true;
        return settle();
      };
      for (let tries = 1; ; tries++) {
        try {
          await run(signal, onRecorded);
          return;
        } catch (error) {
          const { code, reason: why } = toFailure(error);
          if (code === 'refused') {
            activity.add('refused', why);
            return settle();
          }
          if (recorded || !CURABLE.includes(code) || !(await isSaved())) throw error;
          if (tries === 1) this.report(error);
          await pause(backoffMs(tries), this.closing.signal);
          if (this.closed) throw error;
        }
      }
    });
  }

  private prepare(job: Job): Prepared | undefined {
    const { gateway } = this;
    if ('system' in job) {
      const { session, receiptId } = job.system;
      const run: Prepared['run'] = (signal, onRecorded) =>
        gateway.received.find(receiptId) ? onRecorded() : systemTurn(gateway, job.system, signal, onRecorded);
      return { session, run };
    }
    try {
      const turn = gateway.route(job.message, job.mayCommand);
      return {
        session: turn.session,
        run: (signal, onRecorded) => personTurn(gateway, { ...turn, replyReturned: false, onRecorded }, signal),
      };
    } catch (error) {
      if (error instanceof Failure && error.code === 'refused') return undefined;
      throw error;
    }
  }
}
