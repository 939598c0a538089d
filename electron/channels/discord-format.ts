import { alignedTable, parseMarkdown } from './markdown';
import { splitText } from './split';

const MAX_CHARS = 2000;

/** Discord draws Markdown itself, but for tables and for headings below the third level. */
export function discordParts(markdown: string): string[] {
  const parsed = parseMarkdown(markdown);
  const { tokens } = parsed;
  const lines: (string | undefined)[] = [...parsed.lines];
  for (const [at, { type, tag, map, level }] of tokens.entries()) {
    if (!map || level > 0) continue;
    const [from = 0, to] = map;
    if (type === 'table_open')
      lines.fill(undefined, from, to)[from] = `\`\`\`\n${alignedTable(parsed, at).text}\n\`\`\``;
    if (type === 'heading_open' && tag > 'h3') lines[from] = `### ${tokens[at + 1]?.content}`;
  }
  return splitText(lines.filter((line) => line !== undefined).join('\n'), MAX_CHARS);
}
