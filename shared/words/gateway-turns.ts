import { word } from './word';

export const turnWords = {
  'serve.tokenIn': word<{ file: string }>(
    (v) => `The bearer token is in ${v.file}`,
    (v) => `访问令牌保存在 ${v.file}`,
  ),
};
