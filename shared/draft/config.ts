import { applyEdits, type ConfigEdit, valueAt } from '../config/edit/edits';
import { type Config, parseConfig } from '../config/schema';
import { Failure } from '../failure';
import { reason } from '../words';

/** Settings that OpenClaw 2026.8 dropped. */
const OLDER_SETTINGS = ['idleMinutes', 'resetByType.dm', 'maintenance.pruneDays', 'maintenance.rotateBytes'];

/** The config as it would be after the edits. Fails, naming the key, if this home's OpenClaw would refuse it. */
export function draftConfig(config: Config, edits: readonly ConfigEdit[]): Config {
  const draft = parseConfig(applyEdits(config, edits), config.generation);
  const has = ({ session }: Config, path: string): boolean => valueAt(session, path.split('.')) !== undefined;
  const dropped = OLDER_SETTINGS.find((path) => has(draft, path) && !has(config, path));
  if (dropped && config.generation === 'sqlite') {
    throw new Failure('config-invalid', reason('configEdit.olderSetting', { key: `session.${dropped}` }));
  }
  return draft;
}
