import { basename, dirname, join, relative } from 'node:path';
import { classifyFile } from '../../shared/maintenance/files';
import { namesIn, realPath } from '../store/files';

/** A path to a store, and the agent whose path it is. */
export type StoreName = Readonly<{ agentId: string; path: string }>;

function holdsTranscripts(folder: string): boolean {
  return namesIn(folder).some((name) => 'transcript' in classifyFile(name));
}

/**
 * For each path, the one name by which its file is known. Where links give a file or a folder several, it is the one
 * with no link in it, else the first. A path that shares nothing stays as it is written, and so does a linked file
 * with transcripts of its own beside it, which would otherwise go unread.
 */
export function namesBehindLinks(homeDir: string, names: readonly StoreName[]): Map<string, StoreName> {
  if (names.length === 1) return new Map(names.map((name) => [name.path, name]));
  const realHome = realPath(homeDir);
  const resolved = names.map((name) => {
    const file = realPath(name.path);
    const isDirect = file === name.path || relative(realHome, file) === relative(homeDir, name.path);
    return { ...name, file, folder: realPath(dirname(name.path)), isDirect };
  });
  const preferred = resolved.toSorted((a, b) => Number(b.isDirect) - Number(a.isDirect));
  return new Map(
    resolved.map((name) => {
      const target = preferred.find(({ file }) => file === name.file) ?? name;
      const ofFile = target.folder !== name.folder && holdsTranscripts(name.folder) ? name : target;
      const ofFolder = preferred.find(({ folder }) => folder === ofFile.folder) ?? ofFile;
      return [name.path, { agentId: ofFile.agentId, path: join(dirname(ofFolder.path), basename(ofFile.path)) }];
    }),
  );
}
