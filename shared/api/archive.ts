import * as z from 'zod';
import type { RestoreTarget } from '../archive/targets';
import { expecting } from '../expected';
import type { EndCause } from '../lifecycle/ending';
import type { ArchiveKind } from '../sessions/file-names';
import type { Elsewhere } from '../turn/reach';
import type { Reason, Text } from '../words';
import { languageSchema, reads, writes } from './operation';
import { agentIdSchema, conversationIdSchema, sessionRef } from './sessions';
import { archiveFile } from './transcript';

export type ConversationOwner = Readonly<{
  key: string;
  name: Text;
  /** How that is known. */
  evidence: Reason;
  /** False once its row is gone; restoring brings the row back. */
  hasRow: boolean;
}>;

export type ArchivedConversation = Readonly<{
  conversationId: string;
  agentId: string;
  /** Where one file holds many conversations, a `#` and the place in it follow. */
  file: string;
  sessionId: string;
  /** `superseded`: its session has moved on to another transcript, with no reset. */
  kind: ArchiveKind | 'unreferenced' | 'superseded';
  owner: ConversationOwner | null;
  automated: boolean;
  startedAt: number | null;
  endedAt: number;
  /** When a person last wrote in it, or else `endedAt`. A reset waits for the next message, so it can end days later. */
  activeAt: number;
  bytes: number;
  /** The first words that a person said, or else the first that anything did. */
  opening: string;
  /** The name of the person who said them, where that is known. */
  openedBy?: string;
  /** Null where nothing recorded why it ended. */
  cause: EndCause | 'backup' | null;
  /** `inferred`: nothing recorded the cause, and this is what today's rules suggest. */
  ended: Readonly<{ summary: Reason; detail: Reason | null; inferred: boolean }>;
  /** Set where nothing can restore this one, whatever the connection allows. */
  cannotRestore?: Reason;
}>;

export type ArchiveListing = Readonly<{
  /** Latest first. */
  conversations: readonly ArchivedConversation[];
  /** The files that `latest` left out. */
  unread: number;
  /** What could not be read, and so may be missing here. */
  problems: readonly Reason[];
}>;

export type RestoreOutcome = Readonly<{
  agentId: string;
  sessionKey: string;
  sessionId: string;
  /** The conversation that this one replaced, and its archive's name; null where there was none. */
  previousSessionId: string | null;
  archive: string | null;
  /** For `sessions.undo`. */
  undoId?: string;
  /** Set where today's rules send no message to the session, with the sessions that its people do reach. */
  warnings?: readonly Reason[];
  instead?: readonly Elsewhere[];
  /** It could not be put back in its chat, as `warnings` says. `sessionKey` is a new session that holds it. */
  openedApart?: true;
  /** The shelved session in which OpenClaw keeps what was replaced. */
  keptAs?: string;
}>;

/** What the operator should know before a restore. */
export type RestoreCheck = Readonly<{ notes: readonly Reason[]; warnings: readonly Reason[] }>;

/** In place of an id: the session's conversation from before its last reset. */
export const PREVIOUS = 'previous';

export type RecoveryPreview = Readonly<{
  storePath: string;
  /** How many come back, and the first of them. */
  sessions: number;
  named: readonly Readonly<{ key: string; name: Text }>[];
  /** Entries that are not rows, such as `null`. */
  dropped: number;
  /** Conversations whose row cannot be had. They stay in the Archive, to be restored by hand. */
  waiting: number;
  fingerprint: string;
}>;

/** `file` holds what was in the store's place. */
export type RecoveryOutcome = Pick<RecoveryPreview, 'sessions' | 'waiting'> & Readonly<{ file: string | null }>;

export type SearchHit = Readonly<{
  conversationId: string;
  agentId: string;
  sessionKey: string | null;
  sessionId: string;
  /** The chat's name; null where the owner is unknown. */
  name: Text | null;
  /** The earlier conversation's file; null in a session's current one. */
  file: string | null;
  /** A gateway's own search does not say whether a hit lies before the session's last reset. */
  mayBeEarlier?: true;
  /** When its conversation began, where a reset keeps the `sessionId`: a current one's is its session's start. */
  since?: number;
  /** For `around` in `transcript.page`. */
  itemId: string;
  atMs: number | null;
  /** The name of the person who wrote it, where that is known. */
  sender?: string;
  snippet: string;
  /** Where the match starts and ends in the snippet. */
  match: readonly [start: number, end: number];
}>;

export type SearchResult = Readonly<{
  hits: readonly SearchHit[];
  /** Some matches were left out, by `limit` or `perConversation`. */
  limited: boolean;
  /** What could not be searched. */
  problems: readonly Reason[];
}>;

export const MAX_SEARCH_CHARS = 1000;

const search = z.object({
  text: z.string().trim().min(1, expecting('expected.someText')).max(MAX_SEARCH_CHARS),
  /** By default, every agent's conversations. */
  agentId: agentIdSchema.optional(),
  limit: z.int().min(1).max(100_000).default(500),
  perConversation: z.int().min(1).optional(),
});
const searchId = z.string().min(1).max(64);

export const archiveOperations = {
  /** With `session`, only those known to be its; with `agentId`, those of its store. With `latest`, only that many files are opened. */
  'archive.list': reads<ArchiveListing>()(
    z.object({ session: sessionRef.optional(), agentId: agentIdSchema.optional(), latest: z.int().min(1).optional() }),
  ),
  /** Fails as `archive.restore` would, where that can be told beforehand. */
  'archive.checkRestore': reads<RestoreCheck>()(sessionRef.extend({ sessionId: conversationIdSchema })),
  /** The conversation's reset period starts afresh. */
  'archive.restore': writes<RestoreOutcome>()(
    sessionRef.extend({
      /** Its `sessionId`, its `conversationId`, or `PREVIOUS`. */
      sessionId: conversationIdSchema,
      /** Chooses among several files of one conversation; by default, the latest that is not a backup. */
      file: archiveFile.optional(),
      /** Needed for a conversation that is known to be another key's. */
      force: z.boolean().optional(),
      /** Refused if this is no longer the conversation that would be replaced. */
      expectedSessionId: z.string().max(256).optional(),
      /** Of the name that OpenClaw is given for a session that keeps what was replaced. */
      language: languageSchema.optional(),
    }),
  ),
  /** Where a conversation could be restored to, found by a name, an id or a key. */
  'archive.targets': reads<RestoreTarget[]>()(
    z.object({ agentId: agentIdSchema, file: archiveFile, text: z.string().max(2048) }),
  ),
  /** For a store that is unreadable, missing, set aside, or holds entries that are not rows. */
  'archive.previewRecovery': reads<RecoveryPreview>()(z.object({ agentId: agentIdSchema })),
  'archive.recover': writes<RecoveryOutcome>()(z.object({ agentId: agentIdSchema, fingerprint: z.string().max(256) })),
  /** Renames an unreadable store to `sessions.json.damaged.<stamp>`. */
  'archive.setStoreAside': writes<{ file: string }>()(z.object({ agentId: agentIdSchema })),
  'search.run': reads<SearchResult>()(search),
  /** Answers at once; `search.progress` events with the caller's `searchId` follow. */
  'search.start': reads()(search.extend({ searchId })),
  'search.cancel': reads()(z.object({ searchId })),
};

export type ArchiveEvents = {
  /** `hits` holds only the new ones. A search that is not cancelled ends with `done`. */
  'search.progress': SearchResult & { searchId: string; fraction: number; done: boolean };
};
