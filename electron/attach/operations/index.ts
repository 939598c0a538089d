import type { Operations } from '../../../shared/api';
import type { Handlers } from '../../../shared/api/operation';
import type { Attachment } from '../attachment';
import { actionHandlers } from './actions';
import { cleanupHandlers } from './cleanup';
import { readHandlers } from './reads';
import { rulesHandlers } from './rules';
import { searchHandlers } from './search';
import { transcriptHandlers } from './transcript';

export type SocketHandlers = Partial<Handlers<Operations>>;

/** One for each operation that the table of capabilities sends through the socket. */
export function socketHandlers(attachment: Attachment): SocketHandlers {
  const makers = [readHandlers, actionHandlers, transcriptHandlers, searchHandlers, cleanupHandlers, rulesHandlers];
  return Object.assign({}, ...makers.map((make) => make(attachment)));
}
