import { join } from 'node:path';
import { classifyFile } from '../../shared/maintenance/files';
import type { FileItem, PlanItem } from '../../shared/maintenance/items';
import { glanceAt } from '../sources/json/glance';
import { mayHoldMessages } from '../sources/json/store-folder';
import { breather } from '../store/breathe';

type Opening = NonNullable<FileItem['opening']>;

/** In doubt, a conversation is a person's. */
function readOpening(path: string, bytes: number | undefined): Opening {
  try {
    const { opening, machinesOnly } = glanceAt(path);
    return { text: opening, byPerson: !machinesOnly && (opening !== '' || mayHoldMessages(path, bytes)) };
  } catch {
    return { text: '', byPerson: true };
  }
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
      const opening = this.known.get(version) ?? readOpening(join(dir, name), bytes);
      seen.set(version, opening);
      opened.push({ ...item, opening });
      await breathe();
    }
    this.known = seen;
    return opened;
  }
}
