import type { Generation } from '../../../shared/config/schema';
import type { Failure } from '../../../shared/failure';

/** All that the two generations do differently over the socket. Each refuses a parameter that it does not know. */
export type Dialect = Readonly<{
  generation: Generation;
  /** The filters that together list every row, shelved ones included. */
  listFilters: readonly object[];
  /** Makes a patch fail if the session has moved on. */
  guard(sessionId: string | undefined): object;
  /** A reset takes that guard too. */
  guardsResets: boolean;
  /** `sessions.search` exists, and history can be opened at a message that it found. */
  searches: boolean;
  /** One search can cover every session. Otherwise it takes some keys of one agent's. */
  searchesAll: boolean;
  /** A session's transcript can be replaced by a fork's. */
  forks: boolean;
  /** Its maintenance shelves a chat, where the older one removes it. */
  shelves: boolean;
  /** Unless its config says otherwise, an admin's choice of model for one session becomes the default for all. */
  spreadsModels: boolean;
}>;

export type Request = <Answer>(method: string, params: object, timeoutMs?: number) => Promise<Answer>;

/** What reading needs of a connection to a gateway. */
export interface Connection {
  readonly url: string;
  readonly dialect: Dialect;
  /** Null while the socket is open. */
  readonly problem: Failure | null;
  readonly request: Request;
}
