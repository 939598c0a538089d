import { applyEdits, type ConfigEdit } from '../config/edit/edits';
import { hasSessionSetting, retiredSettings } from '../config/ignored';
import { type Config, parseConfig } from '../config/schema';
import { Failure } from '../failure';
import { reason } from '../words';

/** Settings that OpenClaw 2026.8 dropped. */
const OLDER_SETTINGS = ['idleMinutes', 'resetByType.dm', 'maintenance.pruneDays'];

/** The config as it would be after the edits. Fails, naming the key, if this home's OpenClaw would refuse it. */
export function draftConfig(config: Config, edits: readonly ConfigEdit[]): Config {
  const draft = parseConfig(applyEdits(config, edits), config.generation);
  const isAdded = (path: string): boolean => hasSessionSetting(draft, path) && !hasSessionSetting(config, path);
  const retired = retiredSettings(draft).find(isAdded);
  if (retired) throw new Failure('config-invalid', reason('config.retired', { key: `session.${retired}` }));
  const dropped = OLDER_SETTINGS.find(isAdded);
  if (dropped && config.generation === 'sqlite') {
    throw new Failure('config-invalid', reason('configEdit.olderSetting', { key: `session.${dropped}` }));
  }
  return draft;
}
