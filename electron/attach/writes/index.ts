import type { Operations } from '../../../shared/api';
import type { Handlers } from '../../../shared/api/operation';
import type { GatewayCall } from '../../../shared/attach/capabilities';
import { cleanupWrites } from './cleanup';
import { rulesWrites } from './rules';
import { sessionWrites } from './sessions';
import type { Writing } from './writing';

/** One for each operation that the table of capabilities sends to the gateway. */
export function gatewayWrites(writing: Writing): Handlers<Pick<Operations, GatewayCall>> {
  return { ...sessionWrites(writing), ...cleanupWrites(writing), ...rulesWrites(writing) };
}
