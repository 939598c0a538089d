import { parseDurationMs, parseSizeBytes } from '../config/quantities';
import type { Config } from '../config/schema';
import { DAY_MS, HOUR_MS } from '../time/units';

export type MaintenanceMode = 'enforce' | 'warn';

/** `session.maintenance` with its defaults filled in. `null` switches a step off. */
export type MaintenancePolicy = Readonly<{
  mode: MaintenanceMode;
  pruneAfterMs: number;
  maxEntries: number;
  resetArchiveRetentionMs: number | null;
  disk: Readonly<{ maxBytes: number; highWaterBytes: number }> | null;
  cronRunRetentionMs: number | null;
  /** From OpenClaw 2026.8: people's sessions are marked as archived, and then no longer count toward the cap. */
  shelves: boolean;
  preserveRecentMs: number | null;
  shelveDashboardAfterMs: number | null;
}>;

type Setting = string | number | false | undefined;

function periodMs(setting: Setting, fallbackMs: number | null, bareUnit: 'd' | 'h' = 'd'): number | null {
  if (setting === false) return null;
  return setting === undefined ? fallbackMs : (parseDurationMs(setting, bareUnit) ?? fallbackMs);
}

function diskBudget(limit: Setting, highWater: string | number | undefined): MaintenancePolicy['disk'] {
  const maxBytes = limit === false || limit === undefined ? undefined : parseSizeBytes(limit);
  if (maxBytes === undefined) return null;
  const chosen = highWater === undefined ? undefined : parseSizeBytes(highWater);
  return { maxBytes, highWaterBytes: Math.min(maxBytes, chosen ?? Math.floor(maxBytes * 0.8)) };
}

export function maintenancePolicy(config: Config): MaintenancePolicy {
  const settings = config.session?.maintenance ?? {};
  const newer = config.generation === 'sqlite';
  const pruneAfterMs = periodMs(settings.pruneAfter ?? settings.pruneDays, null) ?? 30 * DAY_MS;
  return {
    mode: settings.mode ?? 'enforce',
    pruneAfterMs,
    maxEntries: settings.maxEntries ?? (newer ? 5000 : 500),
    resetArchiveRetentionMs: periodMs(settings.resetArchiveRetention, newer ? null : pruneAfterMs),
    disk: diskBudget(settings.maxDiskBytes ?? (newer && '10gb'), settings.highWaterBytes),
    cronRunRetentionMs: periodMs(config.cron?.sessionRetention, 24 * HOUR_MS, 'h'),
    shelves: newer,
    preserveRecentMs: periodMs(settings.preserveRecent, null),
    shelveDashboardAfterMs: periodMs(settings.archiveDashboardAfter, newer ? 7 * DAY_MS : null),
  };
}

/** A gateway lets the store grow to this many rows before it cuts back to the cap, so that it cleans in batches. */
export function highWaterEntries(maxEntries: number): number {
  return maxEntries + (maxEntries < 50 ? 1 : Math.max(25, Math.ceil(maxEntries / 10)));
}
