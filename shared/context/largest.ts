import { openingOf, type TranscriptItem } from '../transcript/item';
import { itemTitle, partTitle } from '../transcript/titles';
import type { Text } from '../words';
import { type PromptPart, tokensOf } from './breakdown';
import { mayRewindTo } from './rewind';

const LISTED = 6;

/** `itemId` is its place in the conversation. A workspace file has none. */
export type LargeThing = Readonly<{
  kind: 'message' | 'tool' | 'summary' | 'file';
  title: Text;
  opening: string;
  tokens: number;
  itemId?: string;
  /** The latest message that a rewind could take it out from. */
  rewindTo?: string;
}>;

/** Takes a conversation's items, newest first, and says of each whether the model is still given any before it. */
export class ContextWalk {
  readonly items: TranscriptItem[] = [];
  private summary?: TranscriptItem & Readonly<{ kind: 'compaction' }>;
  private readonly beforeSummary: TranscriptItem[] = [];

  take(item: TranscriptItem): boolean {
    if (!this.summary) {
      this.items.push(item);
      if (item.kind === 'compaction') this.summary = item;
      return !this.summary || this.summary.firstKeptId !== undefined;
    }
    if (item.kind !== 'compaction') this.beforeSummary.push(item);
    // Until the first message that was kept turns up, none of these is known to be.
    if (item.kind !== 'message' || item.entryId !== this.summary.firstKeptId) return true;
    this.items.push(...this.beforeSummary);
    return false;
  }
}

function thingOf(item: TranscriptItem, rewindTo: string | undefined): LargeThing {
  const result = 'parts' in item ? item.parts.find(({ kind }) => kind === 'tool-result') : undefined;
  const kind = result ? 'tool' : item.kind === 'compaction' ? 'summary' : 'message';
  return {
    kind,
    title: result ? partTitle(result) : itemTitle(item),
    opening: openingOf(item),
    tokens: tokensOf(item),
    itemId: item.id,
    ...(rewindTo && kind !== 'summary' && { rewindTo }),
  };
}

export function largestThings(newestFirst: readonly TranscriptItem[], files: readonly PromptPart[]): LargeThing[] {
  const ofFiles = files.map(({ name, tokens }): LargeThing => ({ kind: 'file', title: name, opening: '', tokens }));
  let rewindTo: string | undefined;
  const ofItems = newestFirst.toReversed().map((item) => {
    if (mayRewindTo(item)) rewindTo = item.id;
    return thingOf(item, rewindTo);
  });
  return [...ofItems, ...ofFiles]
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, LISTED);
}
