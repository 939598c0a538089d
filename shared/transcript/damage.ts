import { textOf } from '../values';
import { messageOf, type TranscriptEntry } from './entry';
import { hasKnownRole } from './reading';

/** It parses, and is a message that nobody can be said to have spoken. */
export function hasUnknownRole(entry: TranscriptEntry): boolean {
  return entry.type === 'message' && !hasKnownRole(messageOf(entry));
}

function idsNamedBy(entry: TranscriptEntry): string[] {
  return [entry.parentId, entry.type === 'leaf' && entry.targetId].flatMap((id) => textOf(id) ?? []);
}

/** Finds the lines that were taken out of a transcript, by the entries that still name them. Feed it newest first. */
export class Gaps<Place> {
  private readonly ids = new Set<unknown>();
  private readonly sought = new Map<string, Place>();
  private lastNamed: readonly string[] = [];

  /** `undefined` is a line that could not be read. An entry with no `place` is only looked at as a parent. */
  add(entry: TranscriptEntry | undefined, place?: Place): void {
    // An unread line is most likely the parent of the next one, and a fork may begin with a parent in another file.
    if (!entry || (entry.type === 'session' && entry.parentSession)) {
      for (const id of this.lastNamed) this.sought.delete(id);
    }
    this.lastNamed = entry ? idsNamedBy(entry) : [];
    if (!entry) return;
    this.ids.add(entry.id);
    this.sought.delete(entry.id ?? '');
    if (place === undefined) return;
    for (const id of this.lastNamed) if (!this.ids.has(id)) this.sought.set(id, place);
  }

  get isSettled(): boolean {
    return this.sought.size === 0;
  }

  /** For each missing line, the first entry that names it. True only once the transcript's start has been added. */
  places(): Place[] {
    return [...this.sought.values()];
  }
}
