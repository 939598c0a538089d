import { textOf } from '../values';
import type { SessionRow } from './row';

export type ArchiveKind = 'reset' | 'deleted' | 'bak';

export function isSafeSessionId(id: unknown): id is string {
  return typeof id === 'string' && /^[a-z0-9][\w.-]{0,127}$/i.test(id);
}

/** The row's transcript, beside its store. A stored path's folder is ignored: in a copy it leads to the original. */
export function transcriptName(row: SessionRow): string | undefined {
  const path = textOf(row.sessionFile);
  const named = path?.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  if (named?.endsWith('.jsonl') && !named.includes('\0')) return named;
  return isSafeSessionId(row.sessionId) ? `${row.sessionId}.jsonl` : undefined;
}

export function newTranscriptName(sessionId: string, threadId?: string): string {
  return threadId ? `${sessionId}-topic-${threadId.replace(/[^\w.-]/g, '_').slice(0, 64)}.jsonl` : `${sessionId}.jsonl`;
}

export function fileStamp(atMs: number): string {
  return new Date(atMs).toISOString().replaceAll(':', '-');
}

export function archiveName(transcript: string, kind: ArchiveKind, atMs: number): string {
  return `${transcript}.${kind}.${fileStamp(atMs)}`;
}

export function parseArchiveName(name: string): { transcript: string; kind: ArchiveKind; atMs: number } | undefined {
  const match = /^(.+)\.(reset|deleted|bak)\.(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d(?:\.\d{3})?Z)$/.exec(name);
  const atMs = match ? Date.parse(match.slice(3).join(':')) : Number.NaN;
  return match && !Number.isNaN(atMs) ? { transcript: match[1] ?? '', kind: match[2] as ArchiveKind, atMs } : undefined;
}

/** A copy that a repair, `openclaw doctor` or a person left beside a transcript. Only a repair's name has its time. */
export function parseCopyName(name: string): { transcript: string; atMs?: number } | undefined {
  const [, transcript, stamp] =
    /^(.+\.jsonl)\.(?:bak-\d+-(\d{13})|bak(?:[-.]\d[\d-]*)?|pre-doctor-[\w-]+\.bak)$/.exec(name) ?? [];
  return transcript ? { transcript, ...(stamp && { atMs: Number(stamp) }) } : undefined;
}

/** The session id in a transcript's name, without a fork's leading stamp or a topic's suffix. */
export function sessionIdOfTranscript(name: string): string {
  return name.replace(/^\d{4}-\d\d-\d\dT[\d-]+Z_/, '').replace(/(-topic-.+)?\.jsonl$/, '');
}
