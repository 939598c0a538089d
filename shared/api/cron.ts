import * as z from 'zod';
import { channelName } from '../routing/address';
import type { Text } from '../words';
import { messageText } from './chat';
import { reads, writes } from './operation';
import { agentIdSchema } from './sessions';

const jobId = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/);

export const cronJobSchema = z.object({
  id: jobId,
  name: z.string().trim().min(1).max(200),
  enabled: z.boolean().default(true),
  /** Five fields, or six with seconds first. */
  schedule: z.string().trim().min(1).max(200),
  /** An IANA name; the gateway's own zone if absent. */
  timeZone: z.string().trim().min(1).max(100).optional(),
  agentId: agentIdSchema.optional(),
  message: messageText,
  /** Where the answer goes; `to` is the chat's id. If absent, it is only recorded. */
  delivery: z.object({ channel: channelName, to: z.string().trim().min(1).max(512) }).optional(),
});
export type CronJob = z.infer<typeof cronJobSchema>;

export type CronJobView = CronJob &
  Readonly<{
    /** When it would run next; it does so only while the home is served. Null if it is off, or its time never comes. */
    nextRunAt: number | null;
    lastRun: Readonly<{ atMs: number; failed: boolean; failure?: Text; handle: string }> | null;
  }>;

export const cronOperations = {
  'cron.list': reads<CronJobView[]>()(z.object({})),
  /** Without an id, adds a job. An interval such as "30 min" is saved as its expression. */
  'cron.save': writes<{ id: string }>()(cronJobSchema.partial({ id: true })),
  'cron.remove': writes()(z.object({ id: jobId })),
  /** Also takes the id of a job of OpenClaw's. */
  'cron.pause': writes()(z.object({ id: z.string().min(1).max(256), paused: z.boolean() })),
  /** Runs it once, now, and resolves after the turn. It fails if the model did, or the answer did not arrive. */
  'cron.run': writes<{ sessionKey: string; sessionId: string }>()(z.object({ id: jobId })),
};

export type CronEvents = { 'cron.changed': null };
