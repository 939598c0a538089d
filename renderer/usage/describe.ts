import type { UsageTotals } from '../../shared/api/usage';
import { DAY_MS } from '../../shared/time/units';
import { dayOfDate } from '../../shared/usage/days';
import { costText } from '../../shared/usage/totals';
import { formatShortDate, formatWeekday, t } from '../app';

export function describeCost(totals: UsageTotals): string {
  return costText(totals) ?? t('usage.unpriced');
}

/** `Wed, Jun 10`, or when `short`, `Jun 10`. */
export function describeDate(date: string, short = false): string {
  return (short ? formatShortDate : formatWeekday)(dayOfDate(date) * DAY_MS, 0);
}
