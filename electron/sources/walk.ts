import type { SessionName } from '../../shared/sessions/row';
import type { TranscriptItem } from '../../shared/transcript/item';
import type { SessionSource } from './source';

const ITEMS_AT_ONCE = 200;

/** A session's current conversation, newest first. */
export async function* itemsBackward(
  source: SessionSource,
  { agentId, key }: SessionName,
): AsyncGenerator<TranscriptItem> {
  let before: string | undefined;
  do {
    const page = await source.page({ agentId, key }, { before, limit: ITEMS_AT_ONCE, whole: false });
    yield* page.items.toReversed();
    // A cursor that no longer fits gives the latest page again.
    before = page.earlier !== before ? (page.earlier ?? undefined) : undefined;
  } while (before);
}
