import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../time/units';
import { folded } from '../values';

const UNIT_MS = { ms: 1, s: SECOND_MS, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };
export type DurationUnit = keyof typeof UNIT_MS;

/** `30d`, `1h30m` or a bare number of `bareUnit`; nothing if it is none of these. */
export function parseDurationMs(value: string | number, bareUnit: DurationUnit): number | undefined {
  const text = folded(String(value));
  if (/^\d+(\.\d+)?$/.test(text)) return Math.round(Number(text) * UNIT_MS[bareUnit]);
  if (!/^(\d+(\.\d+)?(ms|s|m|h|d))+$/.test(text)) return undefined;
  const parts = [...text.matchAll(/([\d.]+)(ms|s|m|h|d)/g)];
  return Math.round(parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_MS[unit as DurationUnit], 0));
}

/** `500mb`, `1.5g` or a bare number of bytes, in steps of 1024. */
export function parseSizeBytes(value: string | number): number | undefined {
  const match = /^(\d+(?:\.\d+)?)([kmgt]?)b?$/.exec(folded(String(value)));
  return match ? Math.round(Number(match[1]) * 1024 ** ' kmgt'.indexOf(match[2] || ' ')) : undefined;
}
