import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { InboundMessage } from '../../shared/api/chat';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { ownPath } from '../home/own-file';
import { namesIn } from '../store/files';
import { readRecords, replaceRecords } from '../store/versioned-lines';
import type { Gateway } from './gateway';
import type { SessionName } from './lanes';
import { type SystemTurn, systemTurn } from './system-turn';

type Job = Readonly<{ message: InboundMessage; mayCommand: boolean }> | Readonly<{ system: SystemTurn }>;
type Prepared = Readonly<{ session: SessionName; run(onRecorded: () => Promise<void>): Promise<unknown> }>;

/**
 * Takes work whose sender wants an acknowledgement now and not after the turn. A job that must wait behind another
 * turn cannot go into the transcript yet, so it waits in a file of its own, and is taken up again after a crash.
 */
export class Inbox {
  private readonly dir: string;
  private sequence = 0;
  private closed = false;

  constructor(private readonly gateway: Gateway) {
    this.dir = ownPath(gateway.home.dir, 'inbox');
  }

  /** Resolves once the job is on disk, or has been refused for good. If it rejects, the sender should try again. */
  async accept(job: Job): Promise<void> {
    const { home, lanes } = this.gateway;
    if (this.closed) throw new Failure('locked', reason('turn.stopping'));
    const prepared = this.prepare(job);
    if (!prepared) return;
    const path = join(this.dir, `${Date.now()}-${String(this.sequence++).padStart(9, '0')}-${randomUUID()}.jsonl`);
    const mustWait = lanes.isBusy(prepared.session);

    return new Promise((acknowledge, reject) => {
      let saved: Promise<unknown> | undefined;
      let acknowledged = false;
      const safe = (): void => {
        acknowledged = true;
        acknowledge();
      };
      const settle = async (): Promise<void> => {
        if (saved) await saved.then(() => rm(path, { force: true }));
        safe();
      };
      prepared
        .run(settle)
        .catch((error) =>
          this.isFinal(error) ? settle() : acknowledged ? this.closed || home.report(error) : reject(error),
        );
      // If this fails, the job is still in its lane, and is acknowledged when it is recorded.
      if (mustWait) saved = home.write(() => replaceRecords(path, [job])).then(safe, () => {});
    });
  }

  close(): void {
    this.closed = true;
  }

  /** Queues what an earlier run left, in the order that it came. */
  resume(): void {
    for (const name of namesIn(this.dir)
      .filter((each) => each.endsWith('.jsonl'))
      .sort()) {
      const remove = (): Promise<void> => rm(join(this.dir, name), { force: true });
      const take = async (): Promise<unknown> => {
        const [job] = readRecords<Job>(join(this.dir, name));
        return (job && this.prepare(job)?.run(remove)) ?? remove();
      };
      take().catch((error) => (this.isFinal(error) ? remove() : this.gateway.home.report(error)));
    }
  }

  /** Trying again would not help. It is shown in the activity feed. */
  private isFinal(error: unknown): boolean {
    const final = error instanceof Failure && error.code === 'refused';
    if (final) this.gateway.activity.add('refused', error.reason);
    return final;
  }

  private prepare(job: Job): Prepared | undefined {
    const { gateway } = this;
    if ('system' in job) {
      const { session, receiptId } = job.system;
      const run: Prepared['run'] = (onRecorded) =>
        gateway.lanes.run<unknown>(session, (signal) =>
          gateway.received.find(receiptId) ? onRecorded() : systemTurn(gateway, job.system, signal, onRecorded),
        );
      return { session, run };
    }
    try {
      const turn = gateway.route(job.message, job.mayCommand);
      return {
        session: turn.session,
        run: (onRecorded) => gateway.runPersonTurn({ ...turn, replyReturned: false, onRecorded }),
      };
    } catch (error) {
      if (error instanceof Failure && error.code === 'refused') return undefined;
      throw error;
    }
  }
}
