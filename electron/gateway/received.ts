import { createHash } from 'node:crypto';
import { ownPath } from '../home/own-file';
import { appendRecords, readRecords, replaceRecords } from '../store/versioned-lines';

const REMEMBERED = 10_000;

export type Receipt = Readonly<{ id: string; sessionKey: string; sessionId: string }>;

export function receiptId(key: string | undefined): string | undefined {
  return key && createHash('sha256').update(key).digest('base64url').slice(0, 22);
}

/** The latest messages that were acted on, so that a redelivery is known after a reset or a restart. */
export class Received {
  private readonly path: string;
  private loaded?: Map<string, Receipt>;

  constructor(homeDir: string) {
    this.path = ownPath(homeDir, 'received.jsonl');
  }

  private get receipts(): Map<string, Receipt> {
    this.loaded ??= new Map(Array.from(readRecords<Receipt>(this.path), (receipt) => [receipt.id, receipt]));
    return this.loaded;
  }

  find(id: string | undefined): Receipt | undefined {
    return id === undefined ? undefined : this.receipts.get(id);
  }

  /** Call it inside `Home.write`. */
  async add(receipt: Receipt): Promise<void> {
    this.receipts.set(receipt.id, receipt);
    if (this.receipts.size < 2 * REMEMBERED) return appendRecords(this.path, [receipt]);
    await replaceRecords(this.path, [...this.receipts.values()].slice(-REMEMBERED));
    this.loaded = undefined;
  }

  /** Another Tidewatch may have served the home since the log was read. */
  forget(): void {
    this.loaded = undefined;
  }
}
