import { reason, type Text } from '../words';
import type { ItemPart, TranscriptItem } from './item';

/** Who spoke, or what the line is: the same in the window and in an export. */
export function itemTitle(item: TranscriptItem): Text {
  switch (item.kind) {
    case 'damage':
      return reason('transcript.damage', { lines: item.lines });
    case 'oversized':
      return reason('transcript.oversized', { megabytes: (item.bytes / 1_000_000).toFixed(1) });
    case 'compaction':
      return item.tokensBefore === null
        ? reason('transcript.compacted')
        : reason('transcript.compactedFrom', { tokens: item.tokensBefore });
    case 'message':
      return (item.speaker === 'person' && item.sender) || reason(`transcript.speaker.${item.speaker}`);
  }
}

export function partTitle({ kind, name }: ItemPart): Text {
  if (kind === 'text') return '';
  return kind === 'thinking' ? reason('transcript.thinking') : reason(`transcript.${kind}`, { name: name ?? '?' });
}
