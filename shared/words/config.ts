import { word } from './word';

export const configWords = {
  'config.syntax': word<{ file: string; line: number; column: number; detail: string }>(
    (v) => `${v.file}, line ${v.line}, column ${v.column}: ${v.detail}.`,
    (v) => `${v.file} 第 ${v.line} 行第 ${v.column} 列有语法错误：${v.detail}。`,
  ),
  'config.unexpected': word<{ character: string }>(
    (v) => `“${v.character}” cannot stand here; look for a missing comma, quote or bracket`,
    (v) => `此处不应出现 “${v.character}”，请检查是否漏了逗号、引号或括号`,
  ),
  'config.endsEarly': word(
    'the text ends too early; look for an unclosed quote or bracket',
    '内容提前结束，请检查是否有未闭合的引号或括号',
  ),
  'config.invalid': word<{ file: string; key: string; detail: string }>(
    (v) => `${v.file}: ${v.key} is not valid (${v.detail}).`,
    (v) => `${v.file}：${v.key} 无效（${v.detail}）。`,
  ),
  'config.unreadable': word<{ file: string; detail: string }>(
    (v) => `${v.file} cannot be read: ${v.detail}.`,
    (v) => `无法读取 ${v.file}：${v.detail}。`,
  ),
  'config.away': word<{ file: string }>(
    (v) => `${v.file} is missing. Put it back; to go on with the defaults instead, save {} under that name.`,
    (v) => `${v.file} 不见了。请把它放回原处；如果想改用默认设置，请以该文件名保存 {}。`,
  ),
  'config.notUtf8': word<{ file: string }>(
    (v) => `${v.file} is not UTF-8 text. Save it as UTF-8.`,
    (v) => `${v.file} 不是 UTF-8 文本，请另存为 UTF-8。`,
  ),
  'config.tooLarge': word<{ file: string }>(
    (v) => `${v.file} is larger than the limit of 2 MiB.`,
    (v) => `${v.file} 超过了 2 MiB 的上限。`,
  ),
  'config.tooDeep': word<{ file: string; limit: number }>(
    (v) => `${v.file} is nested more than ${v.limit} levels deep.`,
    (v) => `${v.file} 的嵌套超过了 ${v.limit} 层。`,
  ),
  'config.includeShape': word<{ file: string }>(
    (v) => `${v.file}: $include takes a path or a list of paths.`,
    (v) => `${v.file}：$include 只接受一个路径或路径列表。`,
  ),
  'config.includeCycle': word<{ file: string }>(
    (v) => `${v.file} includes itself.`,
    (v) => `${v.file} 循环包含了自身。`,
  ),
  'config.includeLimit': word<{ file: string; levels: number; files: number }>(
    (v) => `${v.file}: $include may go ${v.levels} levels deep and be used ${v.files} times.`,
    (v) => `${v.file}：$include 最多 ${v.levels} 层、${v.files} 次。`,
  ),
  'config.includeOutside': word<{ file: string }>(
    (v) => `${v.file} is outside the config's folder. Move it there, or add its folder to OPENCLAW_INCLUDE_ROOTS.`,
    (v) => `${v.file} 不在配置所在的文件夹内。请移入该文件夹，或把它的文件夹加入 OPENCLAW_INCLUDE_ROOTS。`,
  ),
  'config.unsetVariable': word<{ name: string; key: string }>(
    (v) => `${v.key} uses the variable ${v.name}, which is not set.`,
    (v) => `${v.key} 使用了未设置的变量 ${v.name}。`,
  ),
  'config.retired': word<{ key: string }>(
    (v) => `${v.key} is ignored: OpenClaw has retired it. Remove it from the config.`,
    (v) => `${v.key} 不起作用：OpenClaw 已弃用此设置，请从配置中删除。`,
  ),
  'config.mainKeyIgnored': word(
    'session.mainKey is ignored: the main session is always called "main".',
    'session.mainKey 不起作用：主会话始终叫 “main”。',
  ),
};
