import { replyRouteTo, routeFields } from '../../shared/routing/reply-route';
import type { SessionRow } from '../../shared/sessions/row';

/** The row of a chat whose latest direct message came from `from` (`telegram:111`) at `atMs`. */
export function directRow(from: string, atMs: number, fields: SessionRow = {}): SessionRow {
  const [channel = '', peerId = ''] = from.split(':');
  return {
    sessionId: `${channel}-${peerId}`,
    sessionStartedAt: atMs,
    lastInteractionAt: atMs,
    updatedAt: atMs,
    chatType: 'direct',
    origin: { provider: channel, chatType: 'direct', from, accountId: 'default' },
    ...routeFields(replyRouteTo({ channel, peerId, chatType: 'direct' })),
    ...fields,
  };
}

/** A transcript of our own making, in which each of these (`telegram:111`) wrote once. */
export function transcriptFrom(senders: readonly string[], atMs: number): string {
  const timestamp = new Date(atMs).toISOString();
  const turns = senders.map((from) => {
    const [senderChannel, senderId] = from.split(':');
    return {
      type: 'message',
      timestamp,
      message: { role: 'user', content: 'Hi', __openclaw: { senderChannel, senderId } },
    };
  });
  return [{ type: 'session', version: 3, timestamp }, ...turns].map((line) => `${JSON.stringify(line)}\n`).join('');
}
