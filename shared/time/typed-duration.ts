import { parseDurationMs } from '../config/quantities';

const UNIT_NAMES = {
  ms: /^(ms|milliseconds?|毫秒)$/,
  s: /^(s|secs?|seconds?|秒钟?)$/,
  m: /^(m|mins?|minutes?|分钟?)$/,
  h: /^(h|hrs?|hours?|小时|钟头|时)$/,
  d: /^(d|days?|天|日)$/,
  w: /^(w|wks?|weeks?|周|星期)$/,
};

const CHINESE_DIGITS = '零一二三四五六七八九';

/** Up to 九十九. Beyond that, people type digits. */
function withDigits(text: string): string {
  const digit = (character: string): number => CHINESE_DIGITS.indexOf(character);
  return text
    .replaceAll('两', '二')
    .replace(/([一二三四五六七八九]?)十([一二三四五六七八九]?)/g, (_, tens, ones) =>
      String(digit(tens || '一') * 10 + digit(ones || '零')),
    )
    .replace(/(?<![\d零一二三四五六七八九])[零一二三四五六七八九](?![\d零一二三四五六七八九])/g, (one) =>
      String(digit(one)),
    )
    .replace(/(\d+) ?个半/g, '$1.5')
    .replace(/^(半|half an? )/, '0.5')
    .replace(/^an? /, '1');
}

function inConfigUnit(amount: string, name: string): string | undefined {
  const [unit] = Object.entries(UNIT_NAMES).find(([, names]) => names.test(name)) ?? [];
  return unit === 'w' ? `${Number(amount) * 7}d` : unit && `${Number(amount)}${unit}`;
}

/**
 * A duration as people type it, written as OpenClaw's config takes it: "1 hour 30 min" and "1小时30分" are `1h30m`.
 * A bare number stays one, since each setting has a unit of its own for that.
 */
export function typedDuration(typed: string): string | undefined {
  const plain = typed.normalize('NFKC').trim().toLowerCase().replaceAll('。', '.').replace(/\s+/g, ' ');
  const text = withDigits(plain.replace(/^(every |每隔?) ?/, '').replace(/一次$/, ''));
  if (/^\d+(\.\d+)?$/.test(text)) return text;
  const parts = [...text.matchAll(/(\d*\.?\d+) ?个?([^\d\s.,]+)\.?,? ?(?:and )?/gy)];
  const written = parts.map(([, amount = '', name = '']) => inConfigUnit(amount, name));
  const isWhole = parts.map(([part]) => part).join('') === text && !written.includes(undefined);
  return isWhole && parseDurationMs(written.join(''), 'm') !== undefined ? written.join('') : undefined;
}
