import { createHash, randomBytes } from 'node:crypto';
import { constants, existsSync } from 'node:fs';
import { access, chmod, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { ConfigDiff, ConfigSaved } from '../../shared/api/rules';
import { diffConfig } from '../../shared/config/edit/diff';
import type { ConfigEdit } from '../../shared/config/edit/edits';
import { type EditedConfig, editConfigFiles } from '../../shared/config/edit/files';
import { CONFIG_LIMITS, substituteVariables } from '../../shared/config/expand';
import { parseConfig } from '../../shared/config/schema';
import { Failure } from '../../shared/failure';
import { fileStamp } from '../../shared/sessions/file-names';
import { reason } from '../../shared/words';
import { namesIn, PRIVATE_FILE, realPath, replaceFile, type StagedFile, stageFile } from '../store/files';
import type { Transaction } from '../store/write-queue';
import { includeReader, isConfigCurrent, readConfigText } from './config-file';
import type { Home } from './home';
import { ownPath } from './own-file';

const BACKUPS_KEPT = 50;
const NO_CONFIG_YET = '{}\n';

type ChangedFile = EditedConfig['files'][number];

function edit(home: Home, edits: readonly ConfigEdit[]): { edited: EditedConfig; fingerprint: string } {
  const { path, env, config, away } = home.loaded;
  if (away) home.requireConfig();
  const text = existsSync(path) ? readConfigText(path) : NO_CONFIG_YET;
  const edited = editConfigFiles({ file: path, text, read: includeReader(path, env), env }, edits);
  parseConfig(substituteVariables(edited.after, env).value, config.generation, path);
  const large = edited.files.find(({ after }) => Buffer.byteLength(after) > CONFIG_LIMITS.fileBytes);
  if (large) throw new Failure('too-large', reason('config.tooLarge', { file: large.file }));
  return { edited, fingerprint: createHash('sha256').update(JSON.stringify(edited.files)).digest('hex') };
}

/** What saving the edits would write, with secrets masked. Fails if the result would not be a valid config. */
export async function planConfigEdit(home: Home, edits: readonly ConfigEdit[]): Promise<ConfigDiff> {
  await home.refresh();
  const { edited, fingerprint } = edit(home, edits);
  // The operator should see which file changes, also where a link leads out of the home.
  return { files: diffConfig(edited).map((diff) => ({ ...diff, file: realPath(diff.file) })), fingerprint };
}

export function configBackupsDir(home: Home): string {
  return ownPath(home.dir, 'config-backups');
}

async function backUp(home: Home, files: readonly ChangedFile[]): Promise<string[]> {
  const dir = configBackupsDir(home);
  const backups: string[] = [];
  for (const { file, before } of files.filter((each) => existsSync(each.file))) {
    const path = join(dir, `${fileStamp(home.clock.nowMs())}-${randomBytes(3).toString('hex')}-${basename(file)}`);
    await replaceFile(path, before);
    backups.push(path);
  }
  const surplus = namesIn(dir)
    .sort()
    .slice(0, -BACKUPS_KEPT)
    .map((name) => join(dir, name));
  for (const path of surplus.filter((each) => !backups.includes(each))) await rm(path, { force: true });
  return backups;
}

async function stage({ file, after }: ChangedFile): Promise<StagedFile> {
  if (!existsSync(file)) return stageFile(file, [Buffer.from(after)], PRIVATE_FILE);
  // A rename would replace even a file that its owner made read-only.
  await access(file, constants.W_OK);
  const mode = (await stat(file)).mode & 0o777;
  const staged = await stageFile(file, [Buffer.from(after)], mode);
  // The umask may have taken bits from the new file.
  return { ...staged, publish: () => staged.publish().then(() => chmod(file, mode)) };
}

/**
 * Writes the edits and reloads the config. With the `fingerprint` of a plan, only if that plan still holds.
 */
export function saveConfigEdit(home: Home, edits: readonly ConfigEdit[], fingerprint?: string): Promise<ConfigSaved> {
  const changedMeanwhile = (): Failure => new Failure('conflict', reason('configEdit.changedMeanwhile'));
  const save = async (tx: Transaction): Promise<ConfigSaved> => {
    tx.assertOpen();
    const { loaded } = home;
    const plan = edit(home, edits);
    if (fingerprint !== undefined && fingerprint !== plan.fingerprint) throw changedMeanwhile();
    const changed = plan.edited.files.filter(({ before, after }) => before !== after);

    // Every file is ready before the first is replaced, so a full disk leaves the config whole.
    const staged: StagedFile[] = [];
    try {
      for (const file of changed) staged.push(await stage(file));
      const backups = await backUp(home, changed);
      if (!isConfigCurrent(loaded)) throw changedMeanwhile();
      for (const file of staged) await file.publish();
      return { backups };
    } finally {
      for (const file of staged) await file.discard();
      await home.refresh();
    }
  };
  return home.write(save, { despiteConfig: true });
}
