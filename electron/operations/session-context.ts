import type { Input } from '../../shared/api';
import type { RewindPreview, SessionRef } from '../../shared/api/sessions';
import { contextBreakdown, tokensOf } from '../../shared/context/breakdown';
import { ContextWalk, type LargeThing, largestThings } from '../../shared/context/largest';
import { planRewind } from '../../shared/context/rewind';
import { requireSession } from '../../shared/sessions/row';
import type { SessionSource } from '../sources/source';
import { viewOf } from '../sources/views';
import { itemsBackward } from '../sources/walk';

/** What lies further back than this many windows cannot be in the context. */
const WINDOWS_READ = 2;

export async function largestInContext(source: SessionSource, ref: SessionRef): Promise<LargeThing[]> {
  const session = await source.find(ref);
  const { context } = viewOf(source, session);
  const walk = new ContextWalk();
  let room = WINDOWS_READ * context.window;
  for await (const item of itemsBackward(source, session)) {
    room -= Math.min(Math.max(tokensOf(item), 1), context.window);
    if (!walk.take(item) || room < 0) break;
  }
  return largestThings(walk.items, contextBreakdown(await source.promptReport(session), context)?.files ?? []);
}

export async function checkRewind(source: SessionSource, input: Input<'sessions.checkRewind'>): Promise<RewindPreview> {
  const found = await source.find(input);
  const session = requireSession(found, found.row, input.expectedSessionId);
  return (await planRewind(itemsBackward(source, session), input.itemId)).preview;
}
