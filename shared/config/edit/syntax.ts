import JSON5 from 'json5';

export type Span = Readonly<{ start: number; end: number }>;

/** A member of an object or an item of a list. It spans its key and its value, without the comma. */
export type Entry = Span & Readonly<{ key?: string; value: Node; commaEnd?: number }>;

export type Node = Span & Readonly<{ kind: 'object' | 'array' | 'scalar'; entries: readonly Entry[] }>;

export type Token = Span & Readonly<{ text: string }>;

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^'\\]*(?:\\[\s\S][^'\\]*)*'|[{}[\]:,]|[^\s{}[\]:,/]+/g;

export function isComment({ text }: Token): boolean {
  return text.startsWith('/');
}

/** Everything but white space. The text must be valid JSON5: `parseJson5` is what reports a mistake. */
export function tokensOf(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({
    text: token,
    start: index,
    end: index + token.length,
  }));
}

function keyOf({ text }: Token): string {
  if (!text.includes('\\')) return /^["']/.test(text) ? text.slice(1, -1) : text;
  return Object.keys(JSON5.parse(`{${text}:0}`))[0] ?? '';
}

/** Where each value of a valid JSON5 text lies, which JSON5's own parser does not tell. */
export function outline(text: string): Node {
  const tokens = tokensOf(text).filter((token) => !isComment(token));
  let next = 0;
  const peek = (): string | undefined => tokens[next]?.text;
  const take = (): Token => tokens[next++] as Token;

  function entry(keyed: boolean): Entry {
    const key = keyed ? take() : undefined;
    if (key) take();
    const value = node();
    const commaEnd = peek() === ',' ? take().end : undefined;
    return { start: (key ?? value).start, end: value.end, key: key && keyOf(key), value, commaEnd };
  }

  function node(): Node {
    const { text: opening, start, end } = take();
    if (opening !== '{' && opening !== '[') return { kind: 'scalar', start, end, entries: [] };
    const entries: Entry[] = [];
    while (peek() !== '}' && peek() !== ']') entries.push(entry(opening === '{'));
    return { kind: opening === '{' ? 'object' : 'array', start, end: take().end, entries };
  }

  return node();
}

export function textAt(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}
