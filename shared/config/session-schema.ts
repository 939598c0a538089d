import * as z from 'zod';
import { expecting } from '../expected';
import { parseDurationMs, parseSizeBytes } from './quantities';
import type { Generation } from './schema';

export const DM_SCOPES = ['main', 'per-peer', 'per-channel-peer', 'per-account-channel-peer'] as const;
export type DmScope = (typeof DM_SCOPES)[number];
export const GROUP_SCOPES = ['per-group', 'main'] as const;

const quantity = z.union([z.string(), z.number()]);
export const duration = quantity.refine((value) => parseDurationMs(value, 'd') !== undefined, {
  error: expecting('expected.duration'),
});
const size = quantity.refine((value) => parseSizeBytes(value) !== undefined, {
  error: expecting('expected.size'),
});
const positive = z.int().min(1);
/** Valid for OpenClaw, now or once, and of no effect here. */
const unused = z.unknown();
const periodOrOff = z.union([z.literal(false), duration]);

const sendAction = z.enum(['allow', 'deny']);
const sendMatch = z.looseObject({
  channel: z.string(),
  chatType: z.string(),
  keyPrefix: z.string(),
  rawKeyPrefix: z.string(),
});
const sendPolicy = z
  .looseObject({
    default: sendAction,
    rules: z.array(z.looseObject({ action: sendAction, match: sendMatch.partial().optional() })),
  })
  .partial();

/** Refuses, by name, the one value that a newer OpenClaw adds, so that no message offers it. */
function without<Schema extends z.ZodType>(newerValue: unknown, schema: Schema) {
  return z
    .unknown()
    .refine((value): boolean => value !== newerValue, expecting('expected.newerOpenClaw'))
    .pipe(schema);
}

/** Strict, as OpenClaw's is: a misspelt key here would otherwise lose conversations in silence. */
function buildSessionSchema(generation: Generation) {
  const isNewer = generation === 'sqlite';
  const newerOnly = <Schema extends z.ZodType>(schema: Schema) =>
    isNewer ? schema : z.never(expecting('expected.newerOpenClaw'));

  const mode = isNewer ? z.enum(['daily', 'idle', 'none']) : without('none', z.enum(['daily', 'idle']));
  const resetBlock = z.strictObject({ mode, atHour: z.int().min(0).max(23), idleMinutes: positive }).partial();
  const maintenance = z.strictObject({
    mode: z.enum(['enforce', 'warn']),
    pruneAfter: duration,
    pruneDays: positive,
    maxEntries: positive,
    resetArchiveRetention: periodOrOff,
    maxDiskBytes: isNewer ? z.union([z.literal(false), size]) : without(false, size),
    highWaterBytes: size,
    rotateBytes: unused,
    coldStorage: newerOnly(unused),
    preserveRecent: newerOnly(periodOrOff),
    archiveDashboardAfter: newerOnly(periodOrOff),
  });

  return z
    .strictObject({
      scope: z.enum(['per-sender', 'global']),
      dmScope: z.enum(DM_SCOPES),
      identityLinks: z.record(z.string(), z.array(z.string())),
      resetTriggers: z.array(z.string()),
      idleMinutes: positive,
      reset: resetBlock,
      resetByType: z
        .strictObject({ direct: resetBlock, dm: resetBlock, group: resetBlock, thread: resetBlock })
        .partial(),
      resetByChannel: z.record(z.string(), resetBlock),
      store: z.string(),
      mainKey: z.string(),
      maintenance: maintenance.partial(),
      sendPolicy,
      threadBindings: unused,
      typingMode: unused,
      typingIntervalSeconds: unused,
      writeLock: unused,
      agentToAgent: unused,
      heartbeatIdleMinutes: unused,
      parentForkMaxTokens: unused,
      groupScope: newerOnly(z.enum(GROUP_SCOPES)),
      notifyOnCreate: newerOnly(unused),
      sharing: newerOnly(unused),
    })
    .partial();
}

type SessionSchema = ReturnType<typeof buildSessionSchema>;
export type SessionConfig = z.infer<SessionSchema>;
export type ResetBlock = NonNullable<SessionConfig['reset']>;

const built: Partial<Record<Generation, SessionSchema>> = {};

/** What this generation of OpenClaw accepts under `session`. Built at first use, since most runs need only one. */
export function sessionSchemaOf(generation: Generation): SessionSchema {
  built[generation] ??= buildSessionSchema(generation);
  return built[generation];
}
