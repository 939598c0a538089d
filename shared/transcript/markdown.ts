import { wallTime, type Zone } from '../time/zone';
import { type Language, reason, say, type Text } from '../words';
import type { ItemPart, TranscriptItem } from './item';
import { resetEffect } from './reset';
import { itemTitle, partTitle } from './titles';

function escaped(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#&|~!]/g, '\\$&');
}

function fenced(text: string): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/**
 * A message keeps its Markdown, inside a quote, so that it can neither pose as another speaker nor leave a code
 * block open. HTML and images could act in whatever opens the file, so text that may hold any is fenced instead.
 */
function quoted(text: string): string {
  if (/<[a-z/!?]|!\[/i.test(text)) return fenced(text);
  return text
    .split(/\r\n?|\n/)
    .map((line) => `> ${line}`.trimEnd())
    .join('\n');
}

function partMarkdown(part: ItemPart, language: Language): string {
  if (part.kind === 'text') return quoted(part.text);
  const title = `*${escaped(say(partTitle(part), language))}*`;
  return part.text ? `${title}\n\n${fenced(part.text)}` : title;
}

/** Viewers show this closed. The header is fenced, so that nothing in it can end the fold. */
function headerMarkdown(header: string, language: Language): string {
  return `<details><summary>${say(reason('transcript.header'), language)}</summary>\n\n${fenced(header)}\n\n</details>`;
}

export function titleMarkdown(title: Text, language: Language): string {
  return `# ${escaped(say(title, language))}\n`;
}

export function itemMarkdown(item: TranscriptItem, language: Language, zone: Zone): string {
  const time = item.atMs === null ? '' : ` · ${wallTime(item.atMs, zone)}`;
  const kept = item.kind === 'message' && item.kept ? ` · ${say(reason('reset.stillInContext'), language)}` : '';
  const blocks = [`## ${escaped(say(itemTitle(item), language))}${time}${kept}`];
  const effect = item.kind === 'reset' && resetEffect(item);
  if (effect) blocks.push(`*${say(effect, language)}*`);
  if ('parts' in item) blocks.push(...item.parts.map((part) => partMarkdown(part, language)));
  if (item.kind === 'message' && item.header) blocks.push(headerMarkdown(item.header, language));
  if (item.kind === 'message' && item.error !== null) {
    blocks.push(`**${say(reason('transcript.failed'), language)}** ${escaped(item.error)}`.trimEnd());
  }
  return `\n${blocks.join('\n\n')}\n`;
}
