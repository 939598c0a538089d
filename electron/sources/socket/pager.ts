import type { TranscriptPage } from '../../../shared/api/transcript';
import { Failure } from '../../../shared/failure';
import type { SessionName } from '../../../shared/sessions/row';
import { SHOWN_PART_CHARS, type TranscriptItem, viewEntry } from '../../../shared/transcript/item';
import { reason } from '../../../shared/words';
import type { PageRequest } from '../source';
import type { Connection } from './connection';
import { type HistoryPage, isResetMarker, type LastReset, readHistory, toEntry } from './history';

/** The most of one text that a gateway will send. */
const WHOLE_PART_CHARS = 500_000;
const MOST_MESSAGES = 1000;

export function itemId(sessionId: string, messageId: string): string {
  return `${sessionId}/${messageId}`;
}

/** A cursor is an item's id, or `@` and how many messages come before the place, which new ones do not change. */
class HistoryPager {
  constructor(
    private readonly connection: Connection,
    private readonly session: SessionName,
    private readonly lastReset: LastReset | undefined,
    private readonly limit: number,
    private readonly whole: boolean,
  ) {}

  async fromNewest(offset: number): Promise<TranscriptPage & { total: number }> {
    const page = await readHistory(this.connection, this.session, {
      offset,
      limit: this.limit,
      maxChars: WHOLE_PART_CHARS,
    });
    const total = page.totalMessages ?? 0;
    return {
      total,
      sessionId: page.sessionId ?? null,
      stretch: `${this.lastReset?.id}/${this.lastReset?.keptIds.length}`,
      items: this.itemsOf(page, true),
      earlier: page.hasMore ? `@${total - (page.nextOffset ?? offset + this.limit)}` : null,
      later: offset > 0 ? `@${total - offset}` : null,
    };
  }

  /** The page that ends after this many messages. */
  async upTo(place: number): Promise<TranscriptPage> {
    const { totalMessages = 0 } = await readHistory(this.connection, this.session, {
      offset: 0,
      limit: 1,
      maxChars: 1,
    });
    const offset = Math.max(0, totalMessages - place);
    const page = await this.fromNewest(offset);
    return page.total > totalMessages ? this.fromNewest(Math.max(0, page.total - place)) : page;
  }

  async around(id: string): Promise<TranscriptPage> {
    if (this.connection.dialect.searches) return this.anchored(id, 'around');
    let page: TranscriptPage = await this.fromNewest(0);
    while (!page.items.some((item) => item.id === id)) {
      if (!page.earlier) throw new Failure('conflict', reason('home.sessionChanged'));
      page = await this.upTo(Number(page.earlier.slice(1)));
    }
    return page;
  }

  /** This reaches what was said before a reset, too, where offsets do not. */
  async anchored(id: string, side: 'before' | 'around' | 'after'): Promise<TranscriptPage> {
    const [sessionId = '', messageId = ''] = id.split('/');
    const limit = Math.min(MOST_MESSAGES, 2 * this.limit + 1);
    const page = await readHistory(this.connection, this.session, {
      sessionId,
      messageId,
      limit,
      maxChars: WHOLE_PART_CHARS,
    });
    if (page.messages.length === 0) throw new Failure('not-found', reason('attach.notOpened'));
    const closes = isResetMarker(page.messages.at(-1)) && page.messages.at(-1)?.__openclaw?.id !== messageId;
    const all = this.itemsOf(page, !closes);
    const at = all.findIndex((item) => item.id === id);
    const items = { before: all.slice(0, Math.max(at, 0)), around: all, after: all.slice(at + 1) }[side];
    // A window that is not full holds the whole conversation.
    const cursor = (item: TranscriptItem | undefined, open: boolean): string | null => (open && item?.id) || null;
    const full = page.messages.length >= limit;
    return {
      sessionId,
      items,
      ended: closes,
      earlier: cursor(items[0], side === 'after' || (full && at > 0)),
      later: cursor(items.at(-1), side === 'before' || (full && at < all.length - 1)),
    };
  }

  /** A marker does not say what caused its reset: only the database does. */
  private itemsOf({ sessionId = '', messages }: HistoryPage, isCurrent: boolean): TranscriptItem[] {
    const maxChars = this.whole ? WHOLE_PART_CHARS : SHOWN_PART_CHARS;
    const { id: resetId, keptTail = null, keptIds = [] } = this.lastReset ?? {};
    return messages.flatMap((message): TranscriptItem | [] => {
      const { id, seq } = message.__openclaw ?? {};
      const item = viewEntry(toEntry(message), itemId(sessionId, id ?? String(seq ?? message.timestamp)), maxChars);
      if (item?.kind === 'reset') return { ...item, keptTail: id && id === resetId ? keptTail : null };
      return item?.kind === 'message' && isCurrent && id && keptIds.includes(id)
        ? { ...item, kept: true }
        : (item ?? []);
    });
  }
}

export function readHistoryPage(
  connection: Connection,
  session: SessionName,
  lastReset: LastReset | undefined,
  { before, after, around, limit, whole }: PageRequest,
): Promise<TranscriptPage> {
  const pager = new HistoryPager(connection, session, lastReset, limit, whole);
  if (around) return pager.around(around);
  const cursor = before ?? after;
  if (!cursor) return pager.fromNewest(0);
  if (!/^@\d+$/.test(cursor)) return pager.anchored(cursor, before ? 'before' : 'after');
  return pager.upTo(Number(cursor.slice(1)) + (before ? 0 : limit));
}
