import { firstChars } from '../../shared/values';

const FENCE = '```';
const CLOSING_FENCE = `\n${FENCE}`;
const graphemes = new Intl.Segmenter();

export function cutPoint(text: string, limit: number): number {
  const head = text.slice(0, limit);
  for (const separator of ['\n\n', '\n', '。', ' ']) {
    const at = head.lastIndexOf(separator);
    if (at > limit / 2) return at + separator.length;
  }
  const characterStart = graphemes.segment(text.slice(0, limit + 2)).containing(limit)?.index ?? 0;
  if (characterStart > limit / 2) return characterStart;
  return firstChars(text, limit).length;
}

/** Cuts a reply at the most natural break within the limit. A code block that is cut is closed and reopened. */
export function splitText(text: string, maxChars: number): string[] {
  const parts: string[] = [];
  let rest = text;
  let reopening = '';
  while (reopening.length + rest.length > maxChars) {
    const cut = cutPoint(rest, maxChars - reopening.length - CLOSING_FENCE.length);
    const part = reopening + rest.slice(0, cut);
    const fences = part.match(/^```[\w+#-]{0,20}(?!.*`)/gm) ?? [];
    reopening = fences.length % 2 === 1 ? `${fences.at(-1)}\n` : '';
    parts.push(reopening ? part.replace(/\n$/, '') + CLOSING_FENCE : part);
    rest = rest.slice(cut);
  }
  // The services refuse a message of nothing but white space.
  return [...parts, reopening + rest].filter((part) => part.trim());
}
