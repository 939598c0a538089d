import { word } from './word';

type Pair = { first: string; second: string };

const onTwoLines = (v: Pair): string => `${v.first}\n${v.second}`;

export const joinWords = {
  'join.lines': word<Pair>(onTwoLines, onTwoLines),
  'join.sentences': word<Pair>(
    (v) => `${v.first} ${v.second}`,
    (v) => `${v.first}${v.second}`,
  ),
};
