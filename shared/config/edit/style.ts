import JSON5 from 'json5';
import { isRecord } from '../../values';
import { isComment, type Node, tokensOf } from './syntax';

/** How a file is written, so that what we add looks like the rest. */
export type Style = Readonly<{
  newline: string;
  indent: string;
  quote: string;
  /** Null where keys are bare. */
  keyQuote: string | null;
  trailingComma: boolean;
}>;

/** The white space before `at`, if nothing else precedes it on its line. */
export function indentBefore(text: string, at: number): string | undefined {
  const before = text.slice(lineStart(text, at), at);
  return /^[ \t]*$/.test(before) ? before : undefined;
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

export function indentOfLine(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? '';
}

/** A file that gives no sign stays plain JSON, which every reader of it can take. */
export function styleOf(text: string, root: Node): Style {
  const tokens = tokensOf(text).filter((token) => !isComment(token));
  const quoteOf = (token = '"'): string | null => (/^["']/.test(token) ? token.charAt(0) : null);
  const isKey = (index: number): boolean => tokens[index + 1]?.text === ':';
  // "$include" is often quoted in a file whose other keys are bare.
  const key = tokens.find((token, index) => isKey(index) && !token.text.includes('$'));
  const value = tokens.find((token, index) => !isKey(index) && quoteOf(token.text));
  const [first] = root.entries;
  return {
    newline: text.includes('\r\n') ? '\r\n' : '\n',
    indent: (first && indentBefore(text, first.start)) || '  ',
    quote: quoteOf(value?.text) ?? '"',
    keyQuote: quoteOf(key?.text),
    trailingComma: root.entries.at(-1)?.commaEnd !== undefined,
  };
}

function quoted(text: string, quote: string): string {
  return quote === '"' ? JSON.stringify(text) : JSON5.stringify(text, { quote });
}

export function printKey(key: string, style: Style): string {
  return style.keyQuote === null && /^[a-z_$][\w$]*$/i.test(key) ? key : quoted(key, style.keyQuote ?? style.quote);
}

const SHORT_LIST_CHARS = 72;

/** `indent` is that of the line on which the value starts; without it, the value takes one line. */
export function printValue(value: unknown, style: Style, indent?: string): string {
  if (typeof value === 'string') return quoted(value, style.quote);
  if (!Array.isArray(value) && !isRecord(value)) return JSON.stringify(value);

  const inner = indent === undefined ? undefined : indent + style.indent;
  const list = Array.isArray(value);
  const parts = Object.entries(value).map(
    ([key, item]) => (list ? '' : `${printKey(key, style)}: `) + printValue(item, style, inner),
  );
  const [open, close] = list ? '[]' : '{}';
  const line = parts.join(', ');
  if (parts.length === 0) return `${open}${close}`;
  if (inner === undefined) return list ? `[${line}]` : `{ ${line} }`;
  if (list && line.length <= SHORT_LIST_CHARS && !line.includes('\n')) return `[${line}]`;
  const body = parts.map((part) => style.newline + inner + part).join(',');
  return `${open}${body}${style.trailingComma ? ',' : ''}${style.newline}${indent}${close}`;
}
