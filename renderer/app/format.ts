import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../shared/time/units';
import { own } from '../../shared/values';
import { capitalised } from '../../shared/words/word';
import { localOffsetMs } from './now';
import { language, t } from './words';

/** Intl formatters are slow to make, so each is made once for a language. */
function perLanguage<Format>(make: (locale: string) => Format): () => Format {
  const made: Record<string, Format> = {};
  return () => (made[language()] ??= make(language()));
}

/** A formatter keeps the zone that it was made in, so these work in UTC on a shifted time. */
function dateFormat(options: Intl.DateTimeFormatOptions): (atMs: number, offsetMs?: number) => string {
  const format = perLanguage((locale) => new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' }));
  return (atMs, offsetMs = localOffsetMs(atMs)) => {
    const date = new Date(atMs + offsetMs);
    return Number.isNaN(date.getTime()) ? t('ui.unknown') : format().format(date);
  };
}

const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;

/** `14:32`, here or at the given distance from UTC. */
export const formatTime = dateFormat(CLOCK);
/** `Jun 10, 2026` */
const formatDate = dateFormat({ dateStyle: 'medium' });
/** `Jun 10, 2026, 14:32` */
export const formatDateTime = dateFormat({ year: 'numeric', month: 'short', day: 'numeric', ...CLOCK });
/** `Wed, Jun 10` */
export const formatWeekday = dateFormat({ weekday: 'short', month: 'short', day: 'numeric' });
/** `Jun 10` */
export const formatShortDate = dateFormat({ month: 'short', day: 'numeric' });
/** `Wed` */
export const formatDayName = dateFormat({ weekday: 'short' });

const relativeDays = perLanguage((locale) => new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }));

/** The number of the local calendar day, for grouping. */
export function localDay(atMs: number): number {
  return Math.floor((atMs + localOffsetMs(atMs)) / DAY_MS);
}

/** `Today`, `Yesterday`, `Tomorrow`, else the date. */
export function formatDay(atMs: number, nowMs: number): string {
  const days = localDay(atMs) - localDay(nowMs);
  if (Math.abs(days) > 1) return Math.abs(days) < 180 ? formatWeekday(atMs) : formatDate(atMs);
  return capitalised(relativeDays().format(days, 'day'));
}

/** `14:32` today, `Tomorrow 04:00`, `Wed, Jun 10 04:00`. */
export function formatMoment(atMs: number, nowMs: number): string {
  return localDay(atMs) === localDay(nowMs) ? formatTime(atMs) : `${formatDay(atMs, nowMs)} ${formatTime(atMs)}`;
}

/** `formatMoment`, inside a sentence. */
export function formatMomentWithin(atMs: number, nowMs: number): string {
  const moment = formatMoment(atMs, nowMs);
  return Math.abs(localDay(atMs) - localDay(nowMs)) === 1 ? moment.toLowerCase() : moment;
}

/** `45 s`, `42 min`, `3 h 5 min`, `2 d 4 h`; when `rough`, the first unit alone. */
export function formatDuration(ms: number, rough = false): string {
  const whole = (unitMs: number, withinMs = Infinity): { n: number } => ({
    n: Math.floor((Math.max(ms, 0) % withinMs) / unitMs),
  });
  if (ms < MINUTE_MS) return t('ui.seconds', whole(SECOND_MS));
  if (ms < HOUR_MS) return t('ui.minutes', whole(MINUTE_MS));
  const [first, rest, restWord] =
    ms < DAY_MS
      ? ([t('ui.hours', whole(HOUR_MS)), whole(MINUTE_MS, HOUR_MS), 'ui.minutesMore'] as const)
      : ([t('ui.days', whole(DAY_MS)), whole(HOUR_MS, DAY_MS), 'ui.hours'] as const);
  return rough || rest.n === 0 ? first : `${first} ${t(restWord, rest)}`;
}

/** `in 3 h 5 min` */
export function formatCountdown(dueAtMs: number, nowMs: number): string {
  return t('ui.in', { span: formatDuration(dueAtMs - nowMs) });
}

/** `just now`, `5 min ago`, `in 2 h` */
export function formatRelative(atMs: number, nowMs: number): string {
  if (Math.abs(nowMs - atMs) < MINUTE_MS) return t('ui.justNow');
  return t(atMs < nowMs ? 'ui.ago' : 'ui.in', { span: formatDuration(Math.abs(nowMs - atMs), true) });
}

const plain = perLanguage((locale) => new Intl.NumberFormat(locale, { maximumFractionDigits: 1 }));
// Models' windows are known as "128K" in every language.
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export function formatNumber(amount: number): string {
  return plain().format(amount);
}

/** `12.4K` */
export function formatTokens(tokens: number): string {
  return compact.format(tokens);
}

const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

/** In steps of 1,024, as the config's sizes are. */
export function formatBytes(bytes: number): string {
  const step = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), BYTE_UNITS.length - 1);
  return `${formatNumber(bytes / 1024 ** step)} ${BYTE_UNITS[step]}`;
}

const CHANNEL_NAMES = {
  whatsapp: 'WhatsApp',
  imessage: 'iMessage',
  msteams: 'Teams',
  googlechat: 'Google Chat',
  http: 'HTTP',
  irc: 'IRC',
  sms: 'SMS',
  line: 'LINE',
  qqbot: 'QQ',
  wecom: 'WeCom',
  dingtalk: 'DingTalk',
  bluebubbles: 'BlueBubbles',
  zalouser: 'Zalo Personal',
  'openclaw-weixin': 'WeChat',
};

export function formatChannel(channel: string): string {
  if (channel === 'webchat') return t('ui.webChat');
  return own(CHANNEL_NAMES, channel) ?? channel.split('-').map(capitalised).join(' ');
}
