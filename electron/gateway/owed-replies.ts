import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isQuietAnswer } from '../../shared/chat/heartbeat';
import { attempt } from '../../shared/failure';
import { sessionName } from '../../shared/sessions/name';
import type { SessionName } from '../../shared/sessions/row';
import { type Session, sessionHandle } from '../../shared/sessions/row';
import { messageText, type TranscriptEntry } from '../../shared/transcript/entry';
import type { Destination } from '../../shared/turn/destination';
import { amountOf } from '../../shared/values';
import { type Reason, reason, say } from '../../shared/words';
import type { Home } from '../home/home';
import { ownPath } from '../home/own-file';
import type { SessionRecords } from '../records/records';
import { makeFolder, namesIn, PRIVATE_FILE } from '../store/files';
import { FORMAT_VERSION, readRecords } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';
import type { ActivityFeed } from './activity';
import { type LiveConversation, newestEntries } from './conversation';
import type { NewReply, Outbox } from './outbox';
import { digestOf } from './received';

const NAMES_SHOWN = 5;

/** `askedId` is the line that is to be answered. `to` is absent where the reply is not ours to send. */
type Note = SessionName &
  Readonly<{ sinceMs: number; sessionId?: string; askedId?: string; to?: Pick<NewReply, 'route' | 'dockedBy'> }>;
type LeftWaiting = Readonly<{ session: Session; why: Reason }>;

const isOlder = ({ message }: TranscriptEntry, thanMs: number): boolean => (amountOf(message?.timestamp) ?? 0) < thanMs;

/**
 * A note for each chat that waits for a reply, from before its message is recorded until the outbox has the reply. The
 * start after a crash can then say who was left waiting. Trouble with a note is reported, and costs no turn.
 */
export class OwedReplies {
  private readonly home: Home;
  private readonly dir: string;
  private readonly noted = new Set<string>();

  constructor(
    private readonly records: SessionRecords,
    private readonly activity: ActivityFeed,
    private readonly outbox: Outbox,
  ) {
    this.home = records.home;
    this.dir = ownPath(records.home.dir, 'owed');
  }

  /** A note need only outlive the process, so it is not flushed. */
  async add(
    tx: Transaction,
    conversation: LiveConversation,
    askedId: string,
    to: Destination | undefined,
  ): Promise<void> {
    if (!this.home.serving) return;
    tx.assertOpen();
    const { agentId, key, sessionId } = conversation;
    const path = this.pathOf(conversation);
    const line = JSON.stringify({
      version: FORMAT_VERSION,
      agentId,
      key,
      sessionId,
      askedId,
      sinceMs: this.home.clock.nowMs(),
      to: to?.route ? to : undefined,
    });
    this.noted.add(path);
    await makeFolder(this.dir)
      .then(() => writeFile(path, `${line}\n`, { mode: PRIVATE_FILE }))
      .catch(this.home.report);
  }

  async settle(session: SessionName): Promise<void> {
    const path = this.pathOf(session);
    if (this.noted.delete(path)) await rm(path, { force: true }).catch(this.home.report);
  }

  /** Clears what an earlier run left. Only a crash in this very folder is told of: a copy's chats were answered. */
  async closeEarlier({ crashedHere }: Readonly<{ crashedHere: boolean }>): Promise<void> {
    const paths = namesIn(this.dir).map((name) => join(this.dir, name));
    const notes = paths.flatMap((path) => [...readRecords<Note>(path)]);
    const waiting: LeftWaiting[] = [];
    for (const note of crashedHere ? notes : []) {
      // A transcript that cannot be read costs only its own note.
      const found = await attempt(() => this.leftWaiting(note));
      if (found.ok && found.value) waiting.push(found.value);
    }
    this.tellOf(waiting);
    for (const path of paths) await rm(path, { force: true });
  }

  private pathOf(session: SessionName): string {
    return join(this.dir, `${digestOf(sessionHandle(session))}.jsonl`);
  }

  /** The note's question, if it was recorded, and the message after it. The operator may have said more since. */
  private exchange(conversation: LiveConversation, { sinceMs, askedId }: Note): TranscriptEntry[] {
    let after: TranscriptEntry[] = [];
    for (const entry of newestEntries(this.records, conversation)) {
      if (!entry?.message) continue;
      if (askedId ? entry.id === askedId : entry.message.role === 'user' && !isOlder(entry, sinceMs))
        return [entry, ...after];
      if (isOlder(entry, sinceMs)) break;
      after = [entry];
    }
    return [];
  }

  /** A reply that was recorded and never reached the outbox was certainly not sent, and so can be. */
  private leftWaiting(note: Note): LeftWaiting | undefined {
    const { agentId, key, to } = note;
    const store = this.records.stores.of(agentId);
    const row = store.rows.get(key);
    const sessionId = note.sessionId ?? row?.sessionId;
    if (!row || !sessionId) return undefined;
    const [asked, next] = this.exchange({ agentId, key, store, row, sessionId }, note);
    // A message that was never recorded is still in the inbox, or was not acknowledged and comes again.
    if (!asked) return undefined;
    const text = next?.message?.role === 'assistant' && messageText(next.message);
    if (!text || !to) return { session: { agentId, key, row }, why: reason(text ? 'turn.unsent' : 'turn.unanswered') };
    const isKept = [...this.records.backlog.outbox.items.values()].some((reply) => reply.entryId === next.id);
    if (!isKept && !isQuietAnswer(text))
      this.outbox.adopt({ session: { agentId, key }, sessionId, entryId: next.id, text, ...to });
    return undefined;
  }

  private tellOf(waiting: readonly LeftWaiting[]): void {
    if (waiting.length === 0) return;
    for (const { session, why } of waiting) this.activity.add('system', why, session);
    const names = waiting.slice(0, NAMES_SHOWN).map(({ session }) => say(sessionName(session.key, session.row)));
    if (waiting.length > NAMES_SHOWN) names.push(`+${waiting.length - NAMES_SHOWN}`);
    this.home.emit('home.trouble', reason('turn.leftWaiting', { names: names.join(', ') }));
  }
}
