const TAGS = /```[\s\S]*?(?:```|$)|`[^`\n]+`|<(\/?)think(?:ing)?>/g;
const THINKING_END = /<\/think(?:ing)?>/g;

export type Thought = Readonly<{ text: string; thinking: string }>;

/**
 * Parts what a model thought between tags from what it said. A chat template may have opened the first tag itself,
 * and a reply that is cut short never closes it. A tag in code, or one that is only mentioned, is text.
 */
export function partThinking(reply: string): Thought {
  if (!reply.includes('think')) return { text: reply, thinking: '' };
  const [tags, ends] = [new RegExp(TAGS), new RegExp(THINKING_END)];
  const thoughts: string[] = [];
  let text = '';
  let from = 0;
  for (let tag = tags.exec(reply); tag; tag = tags.exec(reply)) {
    const before = reply.slice(from, tag.index);
    const isInSentence = before.endsWith(' ') && (text + before).trim() !== '';
    if (tag[1] === '/' && from === 0 && !isInSentence) {
      thoughts.push(before);
      from = tags.lastIndex;
    } else if (tag[1] === '' && !(isInSentence && /[ ,.]/.test(reply.charAt(tags.lastIndex)))) {
      ends.lastIndex = tags.lastIndex;
      const end = ends.exec(reply);
      if (!end && (text + before).trim()) break;
      thoughts.push(reply.slice(tags.lastIndex, end?.index));
      text += before;
      from = tags.lastIndex = end ? ends.lastIndex : reply.length;
    }
  }
  if (thoughts.length === 0) return { text: reply, thinking: '' };
  return { text: (text + reply.slice(from)).trim(), thinking: thoughts.join('\n').trim() };
}
