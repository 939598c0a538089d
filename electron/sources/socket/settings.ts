import { ignoredSettings } from '../../../shared/config/ignored';
import { parseConfig } from '../../../shared/config/schema';
import { toFailure } from '../../../shared/failure';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time/units';
import type { Zone } from '../../../shared/time/zone';
import { type Reason, reason } from '../../../shared/words';
import type { SourceRules } from '../source';
import type { Connection } from './connection';

/** A gateway's config, with its secrets redacted. */
export type RemoteConfig = SourceRules & Readonly<{ hash: string }>;

type ConfigAnswer = Readonly<{
  path?: string;
  hash?: string;
  config?: unknown;
  valid?: boolean;
  issues?: readonly Readonly<{ path?: string; message?: string }>[];
}>;

export async function readRemoteConfig(connection: Connection): Promise<RemoteConfig> {
  const answer = await connection.request<ConfigAnswer>('config.get', {});
  const { path = 'openclaw.json', hash = '', issues: [issue] = [] } = answer;
  const { generation } = connection.dialect;
  const broken = (problem: Reason): RemoteConfig => ({
    path,
    hash,
    config: parseConfig({}, generation),
    warnings: [],
    problem,
  });
  if (answer.valid === false) {
    return broken(reason('config.invalid', { file: path, key: issue?.path ?? '', detail: issue?.message ?? '' }));
  }
  try {
    const config = parseConfig(answer.config, generation, path);
    return { path, hash, config, warnings: ignoredSettings(config), problem: null };
  } catch (error) {
    return broken(toFailure(error).reason);
  }
}

/**
 * Daily resets follow the gateway's own clock, and only its log tells how far that is from UTC. Where that agrees with
 * `ownZone`, the two are taken for one zone, so that summer time is allowed for.
 */
export async function readRemoteZone(connection: Connection, ownZone: Zone): Promise<Zone | undefined> {
  const { lines } = await connection
    .request<{ lines?: string[] }>('logs.tail', { limit: 1 })
    .catch(() => ({ lines: [] }));
  const [, time, sign, hours = 0, minutes = 0] =
    /"time":"([\d\-T:.]+(?:Z|([+-])(\d\d):(\d\d)))"/.exec(lines?.at(-1) ?? '') ?? [];
  if (!time) return undefined;
  const offsetMs = (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
  return ownZone(Date.parse(time)) === offsetMs ? ownZone : () => offsetMs;
}
