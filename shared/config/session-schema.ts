import * as z from 'zod';
import { expecting } from '../expected';
import { parseDurationMs, parseSizeBytes } from './quantities';

export const DM_SCOPES = ['main', 'per-peer', 'per-channel-peer', 'per-account-channel-peer'] as const;
export type DmScope = (typeof DM_SCOPES)[number];

const quantity = z.union([z.string(), z.number()]);
export const duration = quantity.refine((value) => parseDurationMs(value, 'd') !== undefined, {
  error: expecting('expected.duration'),
});
const size = quantity.refine((value) => parseSizeBytes(value) !== undefined, {
  error: expecting('expected.size'),
});
const positive = z.int().min(1);
/** Valid for OpenClaw, and of no effect here. */
const unused = z.unknown();

const resetBlock = z
  .strictObject({ mode: z.enum(['daily', 'idle', 'none']), atHour: z.int().min(0).max(23), idleMinutes: positive })
  .partial();
export type ResetBlock = z.infer<typeof resetBlock>;

const maintenance = z
  .strictObject({
    mode: z.enum(['enforce', 'warn']),
    pruneAfter: duration,
    pruneDays: positive,
    maxEntries: positive,
    resetArchiveRetention: z.union([z.literal(false), duration]),
    maxDiskBytes: z.union([z.literal(false), size]),
    highWaterBytes: size,
    rotateBytes: unused,
    coldStorage: unused,
    preserveRecent: z.union([z.literal(false), duration]),
    archiveDashboardAfter: z.union([z.literal(false), duration]),
  })
  .partial();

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

/** Strict, as OpenClaw's is: a misspelt key here would otherwise lose conversations in silence. */
export const sessionSchema = z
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
    maintenance,
    sendPolicy,
    threadBindings: unused,
    typingMode: unused,
    typingIntervalSeconds: unused,
    writeLock: unused,
    agentToAgent: unused,
    groupScope: unused,
    notifyOnCreate: unused,
    sharing: unused,
  })
  .partial();
export type SessionConfig = z.infer<typeof sessionSchema>;

/** The first setting that only OpenClaw 2026.8 and later accept, as a path under `session`. */
export function newerSetting(session: SessionConfig): string | undefined {
  const noneIn = (prefix: string, blocks: Record<string, ResetBlock | undefined> = {}): [string, boolean][] =>
    Object.entries(blocks).map(([name, block]) => [`${prefix}${name}.mode`, block?.mode === 'none']);
  const { maintenance = {} } = session;
  const found: [string, boolean][] = [
    ...noneIn('', { reset: session.reset }),
    ...noneIn('resetByType.', session.resetByType),
    ...noneIn('resetByChannel.', session.resetByChannel),
    ...['groupScope', 'notifyOnCreate', 'sharing'].map((key): [string, boolean] => [key, key in session]),
    ...['coldStorage', 'preserveRecent', 'archiveDashboardAfter'].map((key): [string, boolean] => [
      `maintenance.${key}`,
      key in maintenance,
    ]),
    ['maintenance.maxDiskBytes', maintenance.maxDiskBytes === false],
  ];
  return found.find(([, present]) => present)?.[0];
}
