import { join } from 'node:path';
import { app } from 'electron';
import logger from 'electron-log/node';

const MAX_LOG_BYTES = 1024 * 1024;

export function logFile(): string {
  return join(app.getPath('userData'), 'logs', 'tidewatch.log');
}

// Unless told, it looks for a package.json in the working folder, and writes nothing where there is none.
logger.transports.file.setAppName(app.name);
logger.transports.file.resolvePathFn = logFile;
logger.transports.file.maxSize = MAX_LOG_BYTES;
logger.transports.file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' };
logger.transports.console.level = import.meta.env.DEV ? 'info' : false;

/** Never give it a secret or the text of a message. */
export const log: Pick<typeof logger, 'info' | 'warn' | 'error'> = logger;
