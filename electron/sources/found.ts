import type { SearchHit } from '../../shared/api/archive';
import type { Match } from '../../shared/search/match';
import type { Found, SearchRequest } from './source';

export type LineMatch = Match & Readonly<{ entryId: unknown }>;

/** What all the hits in one conversation share. */
export type Whose = Omit<SearchHit, keyof Match>;

/** How far one conversation need be searched. A line is known for a copy only if the original was found too. */
export function mostMatches({ limit, perConversation = limit }: SearchRequest, hasCopies: boolean): number {
  return hasCopies ? 2 * (limit + 1) : Math.min(limit, perConversation) + 1;
}

export function foundIn(whose: Whose, matches: readonly LineMatch[], mayBeCopy: boolean): Found[] {
  return matches.map(({ entryId, ...match }) => ({
    hit: { ...whose, ...match },
    lineId: [entryId, match.atMs, match.snippet].join(),
    mayBeCopy,
  }));
}
