import { type ArchiveKind, parseArchiveName, sessionIdOfTranscript } from '../../../shared/sessions/file-names';

const TAG_CHARS = 12;

/** Tells a transcript's archives apart, in few enough characters to type: a name ends in a time or a random part. */
export function archiveTag(name: string): string {
  return name
    .replace(/\.zst$/, '')
    .replace(/\W/g, '')
    .slice(-TAG_CHARS);
}

/** OpenClaw also writes each archive beside the old transcripts, where it may outlast its row in the database. */
export function parsePackedName(name: string): { sessionId: string; kind: ArchiveKind; atMs: number } | undefined {
  const found = name.endsWith('.zst') ? parseArchiveName(name.replace(/(\.[0-9a-f]+)?\.zst$/, '')) : undefined;
  return found?.transcript.endsWith('.jsonl')
    ? { sessionId: sessionIdOfTranscript(found.transcript), kind: found.kind, atMs: found.atMs }
    : undefined;
}
