import { reason, type Text } from '../words';
import type { ItemPart, TranscriptItem } from './item';
import { MACHINE_SOURCES } from './machine-turns';
import { resetTitle } from './reset';

function machineTitle(sender: string | null): Text {
  const source = MACHINE_SOURCES.find((each) => each === sender) ?? 'system';
  return reason(source === 'system' ? 'transcript.speaker.machine' : `transcript.source.${source}`);
}

/** Who spoke, or what the line is: the same in the window and in an export. */
export function itemTitle(item: TranscriptItem): Text {
  switch (item.kind) {
    case 'damage':
      return item.missing ? reason('transcript.missing') : reason('transcript.damage', { lines: item.lines });
    case 'oversized':
      return reason('transcript.oversized', { megabytes: (item.bytes / 1_000_000).toFixed(1) });
    case 'reset':
      return resetTitle(item);
    case 'compaction':
      if (item.tokensBefore === null) return reason('transcript.compacted');
      return item.tokensAfter === undefined
        ? reason('transcript.compactedFrom', { tokens: item.tokensBefore })
        : reason('transcript.compactedTo', { from: item.tokensBefore, to: item.tokensAfter });
    case 'message':
      if (item.unknownRole) return reason('transcript.unknownRole');
      if (item.speaker === 'machine') return machineTitle(item.sender);
      return (item.speaker === 'person' && item.sender) || reason(`transcript.speaker.${item.speaker}`);
  }
}

export function partTitle({ kind, name }: ItemPart): Text {
  if (kind === 'text') return '';
  return kind === 'thinking' ? reason('transcript.thinking') : reason(`transcript.${kind}`, { name: name ?? '?' });
}
