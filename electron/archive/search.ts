import type { SearchHit, SearchResult } from '../../shared/api/archive';
import type { Found, SearchRequest, SessionSource } from '../sources/source';
import { listableStores, storeFailure } from '../sources/views';

export type SearchStep = SearchResult & Readonly<{ fraction: number }>;

/** Decides which of a source's matches are hits. */
class Sifter {
  /** Some were left out. */
  limited = false;
  isFull = false;
  hits = 0;
  private readonly hitsByConversation = new Map<string, number>();
  /** Where each line was first found. */
  private readonly originals = new Map<string, string>();

  constructor(private readonly request: SearchRequest) {}

  admits({ hit: { conversationId }, lineId, mayBeCopy }: Found): boolean {
    const { limit, perConversation = limit } = this.request;
    const original = this.originals.get(lineId) ?? conversationId;
    this.originals.set(lineId, original);
    if (mayBeCopy && original !== conversationId) return false;

    const hitsHere = this.hitsByConversation.get(conversationId) ?? 0;
    this.isFull ||= this.hits === limit;
    if (this.isFull || hitsHere === perConversation) {
      this.limited = true;
      return false;
    }
    this.hits++;
    this.hitsByConversation.set(conversationId, hitsHere + 1);
    return true;
  }
}

/** Calls `onStep` with whatever is new, as often as the source reads. It resolves early, and quietly, once `cancel` fires. */
export async function searchSource(
  source: SessionSource,
  request: SearchRequest,
  cancel: AbortSignal,
  onStep: (step: SearchStep) => void,
): Promise<void> {
  const { agentId } = request;
  const unreadable = (await listableStores(source, { agentId, allAgents: !agentId })).flatMap(
    (store) => storeFailure(store) ?? [],
  );
  const sifter = new Sifter(request);
  for await (const { found, problems, fraction, limited = false } of source.search(request)) {
    if (cancel.aborted) return;
    const hits: SearchHit[] = found.filter((each) => sifter.admits(each)).map(({ hit }) => hit);
    sifter.limited ||= limited;
    onStep({ hits, problems, fraction, limited: sifter.limited });
    if (sifter.isFull) break;
  }
  // The transcripts beside an unreadable store are searched, but they may not be all that it names.
  if (unreadable[0] && sifter.hits === 0) throw unreadable[0];
  onStep({ hits: [], problems: unreadable.map(({ reason }) => reason), fraction: 1, limited: sifter.limited });
}
