import { CUT_MARK } from '../models/tokens';
import { firstChars, textOf } from '../values';
import { activeBranch, contentChars } from './branch';
import { messageOf, messageText, type TranscriptEntry, type TranscriptMessage } from './entry';

/** Of a history's limit, which is about twice what fits the model's window. */
const OVERSIZED_SHARE = 1 / 2;
const OPENING_SHARE = 1 / 16;
/** What lies before a deleted line is kept this many times over, since side branches and long messages take room. */
const KEPT_TIMES = 8;

/** A message that the model is given. A summary has no `entryId`. */
export type HistoryItem = Readonly<{ entryId?: string; message: TranscriptMessage; chars: number }>;

function itemOf(message: TranscriptMessage, entryId?: string): HistoryItem {
  return { entryId, message, chars: contentChars(message.content) };
}

export function summaryItem(summary: unknown): HistoryItem {
  return itemOf({ role: 'user', content: `[Summary of the earlier conversation]\n${textOf(summary) ?? ''}` });
}

/** A message that could never fit would fail every later turn, or crowd out all before it, so its opening stands in. */
function shortened(item: HistoryItem, maxChars: number): HistoryItem {
  if (item.chars <= maxChars * OVERSIZED_SHARE) return item;
  const opening = firstChars(messageText(item.message), maxChars * OPENING_SHARE);
  return itemOf({ ...item.message, content: opening + CUT_MARK }, item.entryId);
}

/** What the model remembers: the active branch since the latest compaction, up to `maxChars` of the newest. */
export function modelHistory(newestFirst: Iterable<TranscriptEntry | undefined>, maxChars: number): HistoryItem[] {
  const items: HistoryItem[] = [];
  let compaction: TranscriptEntry | undefined;
  let room = maxChars;
  let parentId: unknown;
  for (const entry of activeBranch(newestFirst, maxChars * KEPT_TIMES)) {
    // The first line that the summary kept is gone, and all before it is in the summary.
    if (parentId && parentId === compaction?.firstKeptEntryId && entry.id !== parentId) break;
    parentId = entry.type === 'leaf' ? entry.targetId : entry.parentId;
    if (entry.type === 'compaction') compaction ??= entry;
    const message = entry.type === 'custom_message' ? { role: 'user', content: entry.content } : messageOf(entry);
    const whole = entry.type === 'branch_summary' ? summaryItem(entry.summary) : message && itemOf(message, entry.id);
    // The message that is being answered is never cut: the model takes it whole, or its refusal is shown.
    const item = whole && items.length > 0 ? shortened(whole, maxChars) : whole;
    room -= item?.chars ?? 0;
    if (room < 0 && items.length > 0) break;
    if (item) items.push(item);
    if (compaction && entry.id === (compaction.firstKeptEntryId ?? compaction.id)) break;
  }
  if (compaction) items.push(summaryItem(compaction.summary));
  return items.reverse();
}
