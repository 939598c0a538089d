import * as z from 'zod';
import type { Reason } from '../words';
import { writes } from './operation';

export const DEFAULT_PORT = 17890;

export const serveOperations = {
  /**
   * Starts or stops channels, HTTP, cron, heartbeat and automatic maintenance. With no port named, it is 17890, or any
   * free one if that is taken. Gives null once stopped.
   */
  'serve.set': writes<{ port: number; tokenFile: string } | null>()(
    z.object({ on: z.boolean(), port: z.int().min(0).max(65535).optional() }),
  ),
};

export type ServeEvents = {
  /** Serving ended by itself, and stays off until the operator turns it on again. */
  'serve.stopped': Reason;
};
