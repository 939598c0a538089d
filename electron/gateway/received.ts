import { createHash } from 'node:crypto';
import { ownPath } from '../home/own-file';
import { ReportOnce } from '../home/report-once';
import type { SessionRecords } from '../records/records';
import { fileSignature } from '../store/files';
import { appendRecords, readRecords, replaceRecords } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';
import { type LiveConversation, newestEntries } from './conversation';

const REMEMBERED = 10_000;

export type Receipt = Readonly<{ id: string; sessionKey: string; sessionId: string }>;

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 22);
}

export function receiptId(key: string | undefined): string | undefined {
  return key && digestOf(key);
}

/** A crash may have come between a message's line and its receipt. */
export function lastRecorded(
  records: SessionRecords,
  conversation: LiveConversation | undefined,
  id: string | undefined,
): Receipt | undefined {
  if (!conversation || !id) return undefined;
  const [last] = newestEntries(records, conversation);
  return last?.message?.idempotencyKey === id
    ? { id, sessionKey: conversation.key, sessionId: conversation.sessionId }
    : undefined;
}

/**
 * The latest messages that were acted on, so that a redelivery is known after a reset or a restart.
 * Trouble with the log costs no message its answer: it is reported, and receipts are then kept in memory alone.
 */
export class Received {
  private readonly path: string;
  private receipts = new Map<string, Receipt>();
  private signature?: string;
  private unreadable = false;
  private readonly failures = new ReportOnce((error) => this.report(error));

  constructor(
    homeDir: string,
    private readonly report: (error: unknown) => void,
  ) {
    this.path = ownPath(homeDir, 'received.jsonl');
  }

  /** Takes in what another Tidewatch has added. Within a write, none can add more. */
  private refresh(tx: Transaction): void {
    tx.assertOpen();
    const signature = fileSignature(this.path);
    if (signature === this.signature) return;
    this.signature = signature;
    this.unreadable = false;
    try {
      for (const receipt of readRecords<Receipt>(this.path)) this.receipts.set(receipt.id, receipt);
    } catch (error) {
      this.unreadable = true;
      this.report(error);
    }
  }

  find(tx: Transaction, id: string | undefined): Receipt | undefined {
    if (id === undefined) return undefined;
    this.refresh(tx);
    return this.receipts.get(id);
  }

  async add(tx: Transaction, receipt: Receipt): Promise<void> {
    this.receipts.set(receipt.id, receipt);
    const full = this.receipts.size >= 2 * REMEMBERED;
    if (full) this.receipts = new Map([...this.receipts].slice(-REMEMBERED));
    if (this.unreadable) return;
    try {
      tx.assertOpen();
      await (full ? replaceRecords(this.path, [...this.receipts.values()]) : appendRecords(this.path, [receipt]));
      this.signature = fileSignature(this.path);
      this.failures.clear();
    } catch (error) {
      this.failures.report(error);
    }
  }
}
