import cronstrue from 'cronstrue';
import 'cronstrue/locales/zh_CN.js';
import type { Language } from '../words';

/** The library says "every day" only when verbose, and then also "every hour" after "every minute". */
const AT_SET_TIMES_DAILY = /^(([\d,]+\s+){2,3}[*?]\s+\*\s+[*?]|@daily|@midnight)$/;

/** Chinese names the days before the time, and has commas of its own. */
function inChineseOrder(words: string): string {
  return words.replace(/^在 ?(\d\d:[\d:, 和]*\d), (\D.*)$/, '$2 $1').replace(/, */g, '，');
}

/** Nothing, for an expression that has no words. */
export function scheduleWords(expression: string, language: Language): string | undefined {
  try {
    const words = cronstrue.toString(expression, {
      locale: language === 'zh' ? 'zh_CN' : 'en',
      use24HourTimeFormat: true,
      verbose: AT_SET_TIMES_DAILY.test(expression),
    });
    return language === 'zh' ? inChineseOrder(words) : words;
  } catch {
    return undefined;
  }
}
