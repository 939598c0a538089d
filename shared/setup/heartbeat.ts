import type { HeartbeatForm } from '../api/setup';
import type { ConfigEdit } from '../config/edit/edits';
import type { Config } from '../config/schema';
import { changedKeys } from './forms';

export function heartbeatForm(config: Config): HeartbeatForm {
  const { every = '30m', target = 'none', to = '', prompt = '' } = config.agents?.defaults?.heartbeat ?? {};
  return { every: String(every), target, to, prompt };
}

export function heartbeatEdits(config: Config, form: HeartbeatForm): ConfigEdit[] {
  const edits = changedKeys(['agents', 'defaults', 'heartbeat'], form, heartbeatForm(config));
  return edits.map(({ path, value }) => ({ path, value: value || null }));
}
