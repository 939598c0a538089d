import type { ReactNode } from 'react';
import { SHOWN_PART_CHARS } from '../../shared/transcript/item';
import { Markdown } from './Markdown';

/** Most messages have none of these, and need no parser. */
const MARKS = /[*_`~[|]|https:|^[ \t]*([-+>#]|\d+[.)] )/m;

export function MessageText({ text }: Readonly<{ text: string }>): ReactNode {
  const plain = <p className="whitespace-pre-wrap">{text.trim()}</p>;
  return (
    <div dir="auto" className="max-w-180 wrap-anywhere">
      {text.length <= SHOWN_PART_CHARS && MARKS.test(text) ? <Markdown text={text} plain={plain} /> : plain}
    </div>
  );
}
