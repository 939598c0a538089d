import { wallTime, type Zone } from '../time/zone';

const MAX_NOTICES = 20;

/** News for a session's next turn. It belongs to one conversation, and so dies with a reset. */
export type Notice = Readonly<{ text: string; atMs: number; contextKey?: string; sessionId: string | undefined }>;

/** Keeps a caller's text from passing for the gateway's own. */
function defused(text: string): string {
  return text
    .trim()
    .replace(/\[[ \t]*(system(?: message)?|assistant|internal)[ \t]*\]/gi, '($1)')
    .replace(/^([ \t]*)System:/gim, '$1System (untrusted):');
}

/** A repeat is dropped: of the newest notice, or of any with the same context key. The oldest makes room. */
export function withNotice(queue: readonly Notice[], notice: Notice): readonly Notice[] {
  const next = {
    ...notice,
    text: defused(notice.text),
    contextKey: notice.contextKey?.trim().toLowerCase() || undefined,
  };
  const live = queue.filter(({ sessionId }) => sessionId === next.sessionId);
  const compared = next.contextKey ? live : live.slice(-1);
  const repeated = compared.some(({ text, contextKey }) => text === next.text && contextKey === next.contextKey);
  return repeated ? live : [...live, next].slice(-MAX_NOTICES);
}

export function noticeBlock(notices: readonly Notice[], zone: Zone): string {
  return notices
    .flatMap(({ text, atMs }) => `[${wallTime(atMs, zone)}] ${text}`.split(/\r\n?|\n/))
    .map((line) => `System: ${line}`)
    .join('\n');
}
