import { createHash } from 'node:crypto';
import type { TranscriptEntry } from '../../../../shared/transcript/entry';

/** Made twice from the same facts, it is the same event, as in a copy. */
function event(type: string, atMs: number, fields: object): TranscriptEntry {
  const id = createHash('sha256')
    .update(JSON.stringify([type, atMs, fields]))
    .digest('hex')
    .slice(0, 8);
  return { type, id, timestamp: new Date(atMs).toISOString(), ...fields };
}

export function said(atMs: number, text: string, senderName?: string): TranscriptEntry {
  return event('message', atMs, {
    message: { role: 'user', content: text, timestamp: atMs, __openclaw: { senderName } },
  });
}

export function replied(atMs: number, text: string, promptTokens = 1000): TranscriptEntry {
  const usage = { input: promptTokens, output: 5, cacheRead: 0, cacheWrite: 0 };
  const content = [{ type: 'text', text }];
  return event('message', atMs, { message: { role: 'assistant', content, model: 'small', usage, timestamp: atMs } });
}

/** A person's words, and a second later the agent's. */
export function turn(atMs: number, text: string, senderName?: string): [TranscriptEntry, TranscriptEntry] {
  return [said(atMs, text, senderName), replied(atMs + 1000, 'Noted.')];
}

export function reset(atMs: number, reason: string, firstKept?: TranscriptEntry): TranscriptEntry {
  return event('reset', atMs, { reason, firstKeptEntryId: firstKept?.id });
}

export function compaction(atMs: number, summary: string, firstKept?: TranscriptEntry): TranscriptEntry {
  return event('compaction', atMs, { summary, firstKeptEntryId: firstKept?.id, tokensBefore: 22_016 });
}

export function header(sessionId: string, atMs: number): TranscriptEntry {
  return { type: 'session', version: 4, id: sessionId, timestamp: new Date(atMs).toISOString() };
}
