import { isRecord, own, textOf } from '../values';
import { type Reason, reason } from '../words';
import type { Config, Generation } from './schema';

const RETIRED_EVERYWHERE = ['heartbeatIdleMinutes', 'parentForkMaxTokens', 'maintenance.rotateBytes'];

/** Paths under `session` that an earlier OpenClaw wrote or asked for, and that now do nothing. */
const RETIRED: Readonly<Record<Generation, readonly string[]>> = {
  json: RETIRED_EVERYWHERE,
  sqlite: [...RETIRED_EVERYWHERE, 'agentToAgent', 'typingIntervalSeconds', 'typingMode', 'writeLock'],
};

export function hasSessionSetting({ session }: Config, path: string): boolean {
  const step = (value: unknown, name: string): unknown => (isRecord(value) ? own(value, name) : undefined);
  return path.split('.').reduce(step, session) !== undefined;
}

export function retiredSettings(config: Config): string[] {
  return RETIRED[config.generation].filter((path) => hasSessionSetting(config, path));
}

/** A note for each setting that is accepted and has no effect. */
export function ignoredSettings(config: Config): Reason[] {
  const mainKey = textOf(config.session?.mainKey)?.toLowerCase() ?? 'main';
  return [
    ...(mainKey === 'main' ? [] : [reason('config.mainKeyIgnored')]),
    ...retiredSettings(config).map((path) => reason('config.retired', { key: `session.${path}` })),
  ];
}
