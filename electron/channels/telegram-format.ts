import type { MessageEntity } from 'grammy/types';
import { alignedTable, parseMarkdown, type Token } from './markdown';
import { cutPoint, splitText } from './split';

const MAX_CHARS = 4096;
/** Telegram drops those after the hundredth. */
const MAX_ENTITIES = 100;
/** Well within the parser's own limit on nesting. */
const DEEPEST = 50;
const STYLES = { strong: 'bold', heading: 'bold', em: 'italic', s: 'strikethrough', blockquote: 'blockquote' } as const;

/** Formatting is a list of ranges beside the text, so nothing in the text needs escaping, and any cut is safe. */
export type Formatted = Readonly<{ text: string; entities: readonly MessageEntity[] }>;

type Style = MessageEntity extends infer Entity
  ? Entity extends object
    ? Omit<Entity, 'offset' | 'length'>
    : never
  : never;
type Opened = Readonly<{ offset: number; style?: Style; after?: string }>;

class Writer {
  text = '';
  readonly entities: MessageEntity[] = [];
  private readonly opened: Opened[] = [];
  private listDepth = 0;
  /** What parts the last block from the next, if one comes. */
  private gap = '';

  write(text: string): void {
    this.text += this.gap + text;
    this.gap = '';
  }

  /** Telegram takes no range inside another of its kind. */
  private open(style?: Style, after?: string): void {
    const isNested = this.opened.some((each) => each.style?.type === style?.type);
    this.opened.push({ offset: this.text.length + this.gap.length, style: isNested ? undefined : style, after });
  }

  private close(): void {
    const { offset = 0, style, after } = this.opened.pop() ?? {};
    if (style?.type === 'text_link' && this.text.length <= offset) {
      this.write(style.url);
      return;
    }
    const length = this.text.length - offset;
    if (style && length > 0) this.entities.push({ ...style, offset, length });
    if (after) this.write(after);
  }

  styled(text: string, style: Style): void {
    this.open(style);
    this.write(text);
    this.close();
  }

  /** An address that Telegram would refuse, such as a file's, is written out. */
  private openLink(url: string): void {
    if (/^(https?|tg):/i.test(url)) this.open({ type: 'text_link', url });
    else this.open(undefined, url && ` (${url})`);
  }

  endBlock(gap = '\n\n'): void {
    if (this.text && gap.length > this.gap.length) this.gap = gap;
  }

  /** In `2*3*4` and `__init__.py` the signs are text. */
  private openStyle(type: (typeof STYLES)[keyof typeof STYLES], { markup, block }: Token): void {
    const isInWord = markup === '*' && !this.gap && /[a-z\d)]/i.test(this.text.slice(-1));
    if (block || !(isInWord || markup === '__')) {
      this.open({ type });
      return;
    }
    this.write(markup);
    this.open(undefined, markup);
  }

  add(token: Token): void {
    const { type, content, nesting } = token;
    const kind = type.replace(/_(open|close)$/, '');
    if (kind in STYLES) {
      if (nesting > 0) this.openStyle(STYLES[kind as keyof typeof STYLES], token);
      else this.close();
      if (nesting < 0 && token.block) this.endBlock();
      return;
    }
    switch (type) {
      case 'inline':
        for (const child of token.children ?? []) this.add(child);
        break;
      case 'softbreak':
      case 'hardbreak':
        this.write('\n');
        break;
      case 'code_inline':
        this.styled(content, { type: 'code' });
        break;
      case 'fence':
      case 'code_block':
        this.styled(content.trimEnd(), { type: 'pre', language: /^[\w+#-]+/.exec(token.info.trim())?.[0] });
        this.endBlock();
        break;
      case 'link_open':
        this.openLink(String(token.attrGet('href')));
        break;
      case 'image':
        this.openLink(String(token.attrGet('src')));
        this.write(content || String(token.attrGet('src')));
        this.close();
        break;
      case 'link_close':
        this.close();
        break;
      case 'bullet_list_open':
      case 'ordered_list_open':
        this.listDepth++;
        break;
      case 'list_item_open':
        this.endBlock('\n');
        this.write(`${'   '.repeat(this.listDepth - 1)}${token.info ? token.info + token.markup : '•'} `);
        break;
      case 'bullet_list_close':
      case 'ordered_list_close':
        this.listDepth--;
        this.endBlock(this.listDepth > 0 ? '\n' : '\n\n');
        break;
      case 'paragraph_close':
        this.endBlock(token.hidden ? '\n' : '\n\n');
        break;
      case 'hr':
        this.write('———');
        this.endBlock();
        break;
      default:
        if (content) this.write(content);
    }
  }
}

function formatted(markdown: string): Formatted {
  const parsed = parseMarkdown(markdown);
  const { tokens } = parsed;
  const writer = new Writer();
  for (let at = 0, token = tokens[0]; token; token = tokens[++at]) {
    if (token.type !== 'table_open') writer.add(token);
    else {
      const table = alignedTable(parsed, at);
      writer.styled(table.text, { type: 'pre' });
      writer.endBlock();
      at = table.end;
    }
  }
  // The parser leaves out what is nested beyond its limit, and a reply of signs alone may come to nothing.
  const isWhole = writer.text.trim() && tokens.every(({ level }) => level < DEEPEST);
  if (!isWhole) return { text: markdown, entities: [] };
  return { text: writer.text, entities: writer.entities.sort((a, b) => a.offset - b.offset || b.length - a.length) };
}

/** A reply in Markdown, as the messages that Telegram takes. A range that is cut goes on in the next. */
export function telegramParts(markdown: string): Formatted[] {
  const { text, entities } = formatted(markdown);
  const parts: Formatted[] = [];
  let pending = entities;
  for (let start = 0; start < text.length; ) {
    const limit = Math.min(MAX_CHARS, (pending[MAX_ENTITIES]?.offset ?? Number.POSITIVE_INFINITY) - start);
    const end = text.length - start <= limit ? text.length : start + cutPoint(text.slice(start), limit);
    const ranges = pending.slice(0, MAX_ENTITIES).flatMap((entity) => {
      const [from, to] = [Math.max(entity.offset, start), Math.min(entity.offset + entity.length, end)];
      return from < to ? { ...entity, offset: from - start, length: to - from } : [];
    });
    parts.push({ text: text.slice(start, end), entities: ranges });
    pending = pending.filter(({ offset, length }) => offset + length > end);
    start = end;
  }
  return parts.filter((part) => part.text.trim());
}

/** Writes out each address that hides behind a link's text, as Markdown. */
export function withLinksShown(text: string, entities: readonly MessageEntity[] = []): string {
  let shown = '';
  let from = 0;
  for (const entity of entities) {
    if (entity.type !== 'text_link' || entity.offset < from) continue;
    const label = text.slice(entity.offset, entity.offset + entity.length);
    shown += text.slice(from, entity.offset) + (label === entity.url ? label : `[${label}](${entity.url})`);
    from = entity.offset + entity.length;
  }
  return shown + text.slice(from);
}

/** For a part whose formatting Telegram has refused. */
export function plainTexts({ text, entities }: Formatted): string[] {
  return splitText(withLinksShown(text, entities), MAX_CHARS);
}
