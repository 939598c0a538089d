import { indentBefore, indentOfLine, lineStart, printKey, printValue, type Style } from './style';
import { type Entry, isComment, type Node, type Span, textAt, tokensOf } from './syntax';

function splice(text: string, { start, end }: Span, insert = ''): string {
  return text.slice(0, start) + insert + text.slice(end);
}

function insertAt(text: string, at: number, insert: string): string {
  return splice(text, { start: at, end: at }, insert);
}

export function replaceValue(text: string, node: Node, value: unknown, style: Style): string {
  const first = text.charAt(node.start);
  const quote = first === '"' || first === "'" ? first : style.quote;
  return splice(text, node, printValue(value, { ...style, quote }, indentOfLine(text, node.start)));
}

/** Adds a member, or with no key an item, after everything that the container holds, comments included. */
export function addEntry(text: string, container: Node, key: string | undefined, value: unknown, style: Style): string {
  const print = (indent?: string): string =>
    (key === undefined ? '' : `${printKey(key, style)}: `) + printValue(value, style, indent);
  const close = container.end - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const closesOnOwnLine = /[\r\n\u2028\u2029]/.test(text.slice(contentEnd, close));
  const last = container.entries.at(-1);

  if (last && !closesOnOwnLine) {
    const added = last.commaEnd === undefined ? `, ${print()}` : ` ${print()},`;
    return insertAt(text, last.commaEnd ?? last.end, added);
  }
  if (!last && !closesOnOwnLine && container.kind === 'array') return insertAt(text, contentEnd, print());

  const outer = indentOfLine(text, container.start);
  const indent = (last && indentBefore(text, last.start)) ?? outer + style.indent;
  const comma = (last ? last.commaEnd !== undefined : style.trailingComma) ? ',' : '';
  const line = style.newline + indent + print(indent) + comma;
  if (!closesOnOwnLine) return splice(text, { start: contentEnd, end: close }, line + style.newline + outer);
  const lineEnd = contentEnd + text.slice(contentEnd, close).search(/[\r\n\u2028\u2029]/);
  const added = insertAt(text, lineEnd, line);
  return last && last.commaEnd === undefined ? insertAt(added, last.end, ',') : added;
}

/** Takes an entry out, with its lines if it had them to itself. Comments beside it stay; those within it go. */
export function removeEntry(text: string, container: Node, entry: Entry): string {
  const end = entry.commaEnd ?? entry.end;
  const beforeComma = textAt(text, { start: entry.end, end: Math.max(entry.end, end - 1) });
  const previous = container.entries[container.entries.indexOf(entry) - 1];
  const [after = '', lineBreak] = /^[ \t]*(\r?\n)?/.exec(text.slice(end)) ?? [];
  const startsLine = indentBefore(text, entry.start) !== undefined;

  let result: string;
  if (tokensOf(beforeComma).some(isComment)) {
    result = splice(text, { start: entry.start, end }, beforeComma.replace(/^[ \t]+/, ''));
  } else if (startsLine && lineBreak) {
    result = splice(text, { start: lineStart(text, entry.start), end: end + after.length });
  } else if (startsLine || (entry.commaEnd !== undefined && !lineBreak)) {
    result = splice(text, { start: entry.start, end: end + after.length });
  } else {
    result = splice(text, { start: text.slice(0, entry.start).replace(/(?<![ \t])[ \t]+$/, '').length, end });
  }

  // The last entry had no comma, so the one that becomes last gives up its own: a JSON file stays JSON.
  const orphaned = entry.commaEnd === undefined ? previous?.commaEnd : undefined;
  return orphaned === undefined ? result : splice(result, { start: orphaned - 1, end: orphaned });
}
