import { lazy, type ReactNode, Suspense } from 'react';
import { SHOWN_PART_CHARS } from '../../shared/transcript/item';

const Markdown = lazy(() => import('./Markdown'));

const MAX_MARKS = 1000;
const MARKDOWN = /[*_`~[|]|https:|^[ \t]*([-+>#]|\d+[.)] )/m;
const DEEP_NESTING = /^(?:[ \t]{0,4}(?:>|[-+*] |\d{1,9}[.)] )){20}/m;

/** Most messages need no parser. Parsing also slows with the square of the marks, and recurses on nesting. */
function isWorthParsing(text: string): boolean {
  if (text.length > SHOWN_PART_CHARS || !MARKDOWN.test(text)) return false;
  return (text.match(/[*_~[]/g)?.length ?? 0) <= MAX_MARKS && !DEEP_NESTING.test(text);
}

export function MessageText({ text }: Readonly<{ text: string }>): ReactNode {
  const plain = <p className="whitespace-pre-wrap">{text.trim()}</p>;
  return (
    <div dir="auto" className="max-w-180 wrap-anywhere">
      {isWorthParsing(text) ? (
        <Suspense fallback={plain}>
          <Markdown text={text} />
        </Suspense>
      ) : (
        plain
      )}
    </div>
  );
}
