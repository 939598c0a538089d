import type { ContextUsage } from '../../shared/context/usage';
import { recipientId } from '../../shared/routing/reply-route';
import type { ListedSession } from '../../shared/sessions/listing';
import { spanOfTime } from './output';
import { table } from './table';

function contextCell({ used, window, percent, source, stale, windowGuessed }: ContextUsage): string {
  if (stale) return 'stale';
  if (used === null || percent === null) return 'unknown';
  if (used === 0) return 'empty';
  const share = windowGuessed
    ? `${used} tokens, window unknown`
    : `${percent || '<1'}% of ${Math.round(window / 1000)}k`;
  return `${source === 'estimate' ? 'about ' : ''}${share}`;
}

function resetCell({ reset, shelved, stranded }: ListedSession, nowMs: number): string {
  if (shelved) return 'on hold (shelved)';
  if (stranded) return 'stranded';
  if (!reset) return 'unknown';
  if (reset.dueAt === null) return reset.keptUntil === null ? 'kept until released' : 'never';
  const when = reset.fresh ? `in ${spanOfTime(reset.dueAt - nowMs)}` : 'expired';
  return `${when} (${reset.keptUntil ? 'kept, then ' : ''}${reset.cause}${reset.estimated ? ', estimated' : ''})`;
}

function routeCell({ replyRoute, docked }: ListedSession): string {
  return replyRoute ? `${replyRoute.channel} ${recipientId(replyRoute)}${docked ? ' (docked)' : ''}` : '-';
}

export function sessionTable(sessions: readonly ListedSession[], nowMs: number): string[] {
  return table(
    ['CONVERSATION', 'REPLIES TO', 'CONTEXT', 'NEXT RESET', 'UPDATED', 'KEY'],
    sessions.map((session) => [
      session.name,
      routeCell(session),
      contextCell(session.context),
      resetCell(session, nowMs),
      session.ageMs === null ? '-' : `${spanOfTime(session.ageMs)} ago`,
      session.key,
    ]),
  );
}
