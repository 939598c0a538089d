import { expect, it } from 'vitest';
import { parseConfig } from './config/schema';
import { attempt } from './failure';
import { say } from './words';

it.each([
  [{ session: { reset: { atHour: 24 } } }, 'expected 23 or less', '不能大于 23'],
  [{ session: { reset: { atHour: '4' } } }, 'expected a number', '应为数字'],
  [{ session: { reset: { atHour: 4.5 } } }, 'expected a whole number', '应为整数'],
  [{ session: { idleMinutes: 0 } }, 'expected 1 or more', '不能小于 1'],
  [{ agents: { defaults: { contextTokens: 0 } } }, 'expected more than 0', '应大于 0'],
  [{ session: { scope: 'all' } }, 'expected "per-sender" / "global"', '应为 "per-sender" / "global"'],
  [{ session: { resetTriggers: '/new' } }, 'expected a list in [ ]', '应为 [ ] 括起的列表'],
  [{ session: { identityLinks: [] } }, 'expected keys and values in { }', '应为 { } 括起的键和值'],
  [{ session: { maintenance: { pruneAfter: true } } }, 'expected text, or a number', '应为文本，或数字'],
  [{ session: { maintenance: { maxDiskBytes: 'lots' } } }, 'expected a size such as "500mb"', '应为大小，如 “500mb”'],
  [{ session: { dmscope: 'main' } }, 'unknown key', '未知的键'],
])('says plainly, in both languages, what is wrong with %j', async (config, english, chinese) => {
  const result = await attempt(() => parseConfig(config));
  const said = result.ok ? [] : [say(result.error.reason), say(result.error.reason, 'zh')];
  expect(said).toEqual([expect.stringContaining(`(${english})`), expect.stringContaining(`（${chinese}）`)]);
});
