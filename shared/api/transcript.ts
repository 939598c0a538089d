import * as z from 'zod';
import { expecting } from '../expected';
import type { TranscriptItem } from '../transcript/item';
import { reads } from './operation';
import { agentIdSchema, conversationIdSchema, sessionRef } from './sessions';

/** A name that a listing gave. It is looked up among the transcripts beside the agent's store, and is never a path. */
export const archiveFile = z.string().regex(/^[^\\/\0]{1,255}$/, expecting('expected.fileName'));

const earlierRef = z.union([
  z.object({ conversationId: conversationIdSchema }),
  z.object({ agentId: agentIdSchema, file: archiveFile }),
]);
export type EarlierRef = z.infer<typeof earlierRef>;

/** A conversation by its id or its file, or a session's current one. */
export const conversationRef = z.union([...earlierRef.options, sessionRef]);
export type ConversationRef = z.infer<typeof conversationRef>;

const cursor = z.string().min(1).max(512);

export type TranscriptPage = Readonly<{
  /** Changes when the session resets; pages of two conversations are never joined. */
  sessionId: string | null;
  /** The same goes for this, which is opaque, where a reset keeps the `sessionId`. */
  stretch?: string;
  /** Oldest first. Empty only if there is nothing to show in that direction. */
  items: readonly TranscriptItem[];
  /** Opaque cursors for `before` and `after`; null at the start, and at the end. */
  earlier: string | null;
  later: string | null;
  /** It runs up to a reset that kept the session's id, so the latest page does not continue it. */
  ended?: boolean;
}>;

export function isSameConversation(one: TranscriptPage, other: TranscriptPage): boolean {
  return one.sessionId === other.sessionId && (!one.stretch || !other.stretch || one.stretch === other.stretch);
}

export const transcriptOperations = {
  /** With no cursor, the latest page: a reader follows a live session by asking for it again and joining on ids. */
  'transcript.page': reads<TranscriptPage>()(
    z.object({
      conversation: conversationRef,
      before: cursor.optional(),
      after: cursor.optional(),
      /** An item's id, from a page or a search hit. */
      around: cursor.optional(),
      limit: z.int().min(1).max(1000).default(40),
      /** Long texts are not cut, and oversized lines are read. */
      whole: z.boolean().default(false),
    }),
  ),
};
