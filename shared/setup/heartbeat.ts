import type { HeartbeatForm } from '../api/setup';
import type { ConfigEdit } from '../config/edit/edits';
import type { Config } from '../config/schema';
import { changedKeys } from './forms';

export function heartbeatForm(config: Config): HeartbeatForm {
  const { every = '30m', target = 'none', to = '', prompt = '' } = config.agents?.defaults?.heartbeat ?? {};
  return { every: String(every), target, to, prompt };
}

/** The interval is written even if it is the one offered, since a heartbeat that is not set skips most of its runs. */
export function heartbeatEdits(config: Config, form: HeartbeatForm): ConfigEdit[] {
  const saved = { ...heartbeatForm(config), ...(!config.agents?.defaults?.heartbeat && { every: undefined }) };
  const edits = changedKeys(['agents', 'defaults', 'heartbeat'], form, saved);
  return edits.map(({ path, value }) => ({ path, value: value || null }));
}
