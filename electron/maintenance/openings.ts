import { join } from 'node:path';
import { classifyFile } from '../../shared/maintenance/files';
import type { FileItem, PlanItem } from '../../shared/maintenance/items';
import { isHumanTurn, messageOf, messageText, parseEntry } from '../../shared/transcript/entry';
import { breather } from '../store/breathe';
import { linesForward } from '../store/lines';

const SEARCHED_BYTES = 512 * 1024;
const SHOWN_CHARACTERS = 160;

type Opening = NonNullable<FileItem['opening']>;

function firstWords(text: string): string {
  return text.trim().slice(0, SHOWN_CHARACTERS).replace(/\s+/g, ' ');
}

/** A conversation counts as automated only if all of it was read, and no person spoke. */
function readOpening(path: string): Opening {
  let text = '';
  let unread = false;
  try {
    for (const line of linesForward(path, { maxLineBytes: SEARCHED_BYTES })) {
      const entry = parseEntry(line.text);
      const message = entry && messageOf(entry);
      if (message && isHumanTurn(message)) return { text: firstWords(messageText(message)), byPerson: true };
      if (message) text ||= firstWords(messageText(message));
      unread ||= !entry;
      if (line.end > SEARCHED_BYTES) return { text, byPerson: true };
    }
  } catch {
    unread = true;
  }
  return { text, byPerson: unread };
}

/** Adds first lines to the conversations in a store's plan, and reads again only the files that have changed. */
export class Openings {
  private known = new Map<string, Opening>();

  async addTo(items: readonly PlanItem[], dir: string): Promise<PlanItem[]> {
    const breathe = breather();
    const seen = new Map<string, Opening>();
    const opened: PlanItem[] = [];
    for (const item of items) {
      if (item.type === 'row' || !['transcript', 'archive'].includes(classifyFile(item.name).kind)) {
        opened.push(item);
        continue;
      }
      const [{ name, bytes, modifiedAtMs }] = item.files;
      const version = `${name}/${bytes}/${modifiedAtMs}`;
      const opening = this.known.get(version) ?? readOpening(join(dir, name));
      seen.set(version, opening);
      opened.push({ ...item, opening });
      await breathe();
    }
    this.known = seen;
    return opened;
  }
}
