import { relative, sep } from 'node:path';

/** The way from a home to a file, as our own files note it: with `/`, so that the home can move between systems. */
export function storedPath(homeDir: string, path: string): string {
  return relative(homeDir, path).replaceAll(sep, '/');
}

/** That, and the same with backslashes, as an earlier Tidewatch noted it on Windows. */
export function storedSpellings(homeDir: string, path: string): string[] {
  const stored = storedPath(homeDir, path);
  return [...new Set([stored.replaceAll('/', '\\'), stored])];
}
