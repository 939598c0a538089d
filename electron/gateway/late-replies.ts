import { toFailure } from '../../shared/failure';
import { reason } from '../../shared/words';
import type { SessionRecords } from '../records/records';
import type { NewEntry } from '../store/transcript-file';
import type { Transaction } from '../store/write-queue';
import { append, type LiveConversation } from './conversation';

type LateReply = Readonly<{ conversation: LiveConversation; entry: NewEntry }>;

/** Replies that their transcripts could not take, on a full disk or in a home that is away. They are sent regardless. */
export class LateReplies {
  private readonly waiting = new Set<LateReply>();

  constructor(
    private readonly records: SessionRecords,
    private readonly keepTrying: (work: () => Promise<void>) => void,
  ) {}

  add(reply: LateReply, error: unknown): void {
    const { home } = this.records;
    const { records } = this;
    const { key, store } = reply.conversation;
    this.waiting.add(reply);
    home.emit('home.trouble', reason('inbox.replyUnrecorded', { why: toFailure(error).reason }));
    const record = async (tx: Transaction): Promise<void> => {
      await records.stores.writable(tx, store);
      await this.record(tx, reply.conversation).catch((failure) => {
        // With the store in its place, a transcript that cannot be found has been erased.
        if (toFailure(failure).code !== 'not-found') throw failure;
        this.waiting.delete(reply);
      });
    };
    this.keepTrying(() => home.write(record, { despiteConfig: true, only: key }));
  }

  /** A conversation's next line waits for these, so that its transcript keeps its order. */
  async record(tx: Transaction, { sessionId }: LiveConversation): Promise<void> {
    for (const reply of this.waiting) {
      if (reply.conversation.sessionId !== sessionId) continue;
      await append(tx, this.records, reply.conversation, reply.entry);
      this.waiting.delete(reply);
    }
  }
}
