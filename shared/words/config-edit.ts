import { word } from './word';

export const configEditWords = {
  'configEdit.sideEffects': word<{ file: string }>(
    (v) =>
      `That change cannot be made in ${v.file} without changing other settings. Is a file included in two places? Edit it by hand.`,
    (v) => `无法在不影响其他设置的情况下修改 ${v.file}。是否有文件在两处被包含？请手动编辑。`,
  ),
  'configEdit.changedMeanwhile': word(
    'The config changed on disk after this diff was made, so nothing was saved. Review the changes again.',
    '生成差异之后，磁盘上的配置又被修改了，因此没有保存。请重新查看更改。',
  ),
  'configEdit.olderSetting': word<{ key: string }>(
    (v) => `OpenClaw 2026.8 and later do not accept ${v.key}.`,
    (v) => `OpenClaw 2026.8 及更高版本不接受 ${v.key}。`,
  ),
};
