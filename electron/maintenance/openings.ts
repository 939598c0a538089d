import { join } from 'node:path';
import { classifyFile } from '../../shared/maintenance/files';
import type { FileItem, PlanItem } from '../../shared/maintenance/items';
import { FileScan, readOrNothing } from '../sources/json/file-scan';
import type { FileRead } from '../sources/json/read-files';
import { mapInSlices } from '../store/breathe';

/** In doubt, a conversation is a person's. */
function openingOf(read: FileRead<'opening'> | undefined): NonNullable<FileItem['opening']> {
  if (!read) return { text: '', byPerson: true };
  const { opening, machinesOnly, hasMessages } = read.value;
  return { text: opening, byPerson: !machinesOnly && (opening !== '' || hasMessages) };
}

function isConversation(item: PlanItem): item is FileItem {
  return item.type === 'file' && ['transcript', 'archive'].includes(classifyFile(item.name).kind);
}

/** Adds first lines to the conversations in a store's plan, and reads again only the files that have changed. */
export class Openings {
  private readonly scan = new FileScan('opening');

  async addTo(items: readonly PlanItem[], dir: string): Promise<PlanItem[]> {
    const paths = new Map<PlanItem, string>();
    await mapInSlices(items, (item) => isConversation(item) && paths.set(item, join(dir, item.name)));
    const reads = await this.scan.read([...paths.values()]);
    return mapInSlices(items, (item) => {
      const path = paths.get(item);
      return path ? { ...item, opening: openingOf(readOrNothing(reads, path)) } : item;
    });
  }
}
