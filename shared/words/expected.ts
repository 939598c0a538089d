import { word } from './word';

const bound = (en: (limit: string) => string, zh: (limit: string) => string) =>
  word<{ limit: number }>(
    (v) => en(String(v.limit)),
    (v) => zh(String(v.limit)),
  );

/** What a value should have been. Each completes "… is not valid (…)". */
export const expectedWords = {
  'expected.knownKey': word('unknown key', '未知的键'),
  'expected.string': word('expected text', '应为文本'),
  'expected.number': word('expected a number', '应为数字'),
  'expected.int': word('expected a whole number', '应为整数'),
  'expected.boolean': word('expected true or false', '应为 true 或 false'),
  'expected.array': word('expected a list in [ ]', '应为 [ ] 括起的列表'),
  'expected.object': word('expected keys and values in { }', '应为 { } 括起的键和值'),
  'expected.oneOf': word<{ choices: string }>(
    (v) => `expected ${v.choices}`,
    (v) => `应为 ${v.choices}`,
  ),
  'expected.either': word<{ first: string; second: string }>(
    (v) => `${v.first}, or ${v.second.replace(/^expected /, '')}`,
    (v) => `${v.first}，或${v.second.replace(/^应为/, '')}`,
  ),
  'expected.other': word('that value is not accepted here', '此处不接受该值'),
  'expected.atMost': bound(
    (n) => `expected ${n} or less`,
    (n) => `不能大于 ${n}`,
  ),
  'expected.atLeast': bound(
    (n) => `expected ${n} or more`,
    (n) => `不能小于 ${n}`,
  ),
  'expected.below': bound(
    (n) => `expected less than ${n}`,
    (n) => `应小于 ${n}`,
  ),
  'expected.above': bound(
    (n) => `expected more than ${n}`,
    (n) => `应大于 ${n}`,
  ),
  'expected.shorter': bound(
    (n) => `expected at most ${n} characters`,
    (n) => `最多 ${n} 个字符`,
  ),
  'expected.longer': bound(
    (n) => `expected at least ${n} characters`,
    (n) => `至少 ${n} 个字符`,
  ),
  'expected.fewer': bound(
    (n) => `expected at most ${n} items`,
    (n) => `最多 ${n} 项`,
  ),
  'expected.more': bound(
    (n) => `expected at least ${n} items`,
    (n) => `至少 ${n} 项`,
  ),
  'expected.filled': word('it cannot be empty', '不能为空'),
  'expected.duration': word('expected a duration such as "30d" or "1h30m"', '应为时长，如 “30d” 或 “1h30m”'),
  'expected.size': word('expected a size such as "500mb"', '应为大小，如 “500mb”'),
  'expected.quotedId': word('write long ids in quotes', '较长的 ID 请加上引号'),
  'expected.id': word(
    'expected text of at most 512 characters, or a whole number below 2^53',
    '应为不超过 512 个字符的文本，或小于 2^53 的整数',
  ),
  'expected.channel': word('expected a channel name such as "telegram"', '应为渠道名称，如 “telegram”'),
  'expected.plainName': word('use letters, digits and hyphens, such as "work"', '只能用字母、数字和连字符，如 “work”'),
  'expected.proxy': word('expected an http, https or socks5 address', '应为 http、https 或 socks5 地址'),
  'expected.webAddress': word(
    'expected an address that begins with http:// or https://',
    '应以 http:// 或 https:// 开头',
  ),
  'expected.latin': word('expected plain Latin letters, digits and signs', '只能用英文字母、数字和半角符号'),
  'expected.oneWord': word('expected one word', '应为一个词，不含空格或斜杠'),
  'expected.fileName': word('expected a file name', '应为文件名'),
  'expected.date': word('expected a date such as 2026-06-10', '应为日期，如 2026-06-10'),
  'expected.someText': word('expected some text', '需要输入文字'),
  'expected.newerOpenClaw': word(
    'only OpenClaw 2026.8 and later accept this',
    '只有 OpenClaw 2026.8 及更高版本接受此设置',
  ),
  'expected.keyName': word('that name cannot be used as a key', '该名称不能用作键'),
  'expected.sessionPath': word(
    'expected paths inside "session", other than "session.store"',
    '应为 “session” 之内、“session.store” 之外的路径',
  ),
  'expected.listedAgent': word('that agent is not in agents.list', '该智能体不在 agents.list 中'),
};
