import { structuredPatch } from 'diff';
import type { EditedConfig } from './files';
import { maskSecrets, secretsIn } from './secrets';

export type DiffLine = Readonly<{
  kind: 'same' | 'added' | 'removed';
  /** In the old file for a removed line, else in the new one. */
  number: number;
  text: string;
}>;

/** Secrets are masked, so it may be shown. */
export type FileDiff = Readonly<{ file: string; hunks: readonly (readonly DiffLine[])[] }>;

const CONTEXT_LINES = 3;

/** The real texts are compared and the masked ones shown, so that a changed secret still appears as a change. */
export function diffConfig({ files, before, after }: EditedConfig): FileDiff[] {
  const secrets = new Set([...secretsIn(before), ...secretsIn(after)]);
  const shown = (text: string): string[] =>
    maskSecrets(text, secrets)
      .replace(/^\uFEFF/, '')
      .split(/\r?\n/);
  return files
    .filter((each) => each.before !== each.after)
    .map(({ file, before: oldText, after: newText }) => {
      const [oldLines, newLines] = [shown(oldText), shown(newText)];
      const patch = structuredPatch(file, file, oldText, newText, '', '', { context: CONTEXT_LINES });
      const hunks = patch.hunks.map(({ oldStart, newStart, lines }) => {
        let [oldNumber, newNumber] = [oldStart, newStart];
        return lines.flatMap((line): DiffLine[] => {
          if (line.startsWith('\\')) return [];
          if (line.startsWith('-'))
            return [{ kind: 'removed', number: oldNumber, text: oldLines[oldNumber++ - 1] ?? '' }];
          if (line.startsWith(' ')) oldNumber++;
          const kind = line.startsWith('+') ? 'added' : 'same';
          return [{ kind, number: newNumber, text: newLines[newNumber++ - 1] ?? '' }];
        });
      });
      return { file, hunks };
    });
}
