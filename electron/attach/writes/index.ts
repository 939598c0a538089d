import type { Operations } from '../../../shared/api';
import type { Handlers } from '../../../shared/api/operation';
import type { GatewayCall } from '../../../shared/attach/capabilities';
import { chatWrites } from './chat';
import { cleanupWrites } from './cleanup';
import { cronWrites } from './cron';
import { modelWrites } from './models';
import { restoreWrites } from './restore';
import { rulesWrites } from './rules';
import { sessionWrites } from './sessions';
import type { Writing } from './writing';

/** One for each operation that the table of capabilities sends to the gateway. */
export function gatewayWrites(writing: Writing): Handlers<Pick<Operations, GatewayCall>> {
  return {
    ...sessionWrites(writing),
    ...modelWrites(writing),
    ...restoreWrites(writing),
    ...chatWrites(writing),
    ...cleanupWrites(writing),
    ...rulesWrites(writing),
    ...cronWrites(writing),
    'home.services': () => writing.services.read(),
  };
}
