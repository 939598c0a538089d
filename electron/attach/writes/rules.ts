import { configPatch } from '../../../shared/attach/config-patch';
import { diffConfig } from '../../../shared/config/edit/diff';
import { applyEdits, type ConfigEdit } from '../../../shared/config/edit/edits';
import { draftConfig } from '../../../shared/draft/config';
import { Failure } from '../../../shared/failure';
import { reason } from '../../../shared/words';
import { type RemoteConfig, readRemoteConfig } from '../../sources/socket/settings';
import type { WritesOf, Writing } from './writing';
import { catchUp } from './writing';

export function rulesWrites({ connection, source }: Writing): WritesOf<'rules'> {
  /** 2026.7 allows three patches a minute, failures included, so a bad one is refused here. */
  async function configToEdit(edits: readonly ConfigEdit[]): Promise<RemoteConfig> {
    const remote = await readRemoteConfig(connection);
    if (remote.problem) throw new Failure('config-invalid', remote.problem);
    draftConfig(remote.config, edits);
    return remote;
  }

  return {
    'rules.diff': async ({ edits }) => {
      const { path, hash, config } = await configToEdit(edits);
      const { session, agents } = config;
      const isOfHeartbeat = edits.some(({ path: [top] }) => top === 'agents');
      const before = {
        session,
        ...(isOfHeartbeat && { agents: { defaults: { heartbeat: agents?.defaults?.heartbeat } } }),
      };
      const after = applyEdits(before, edits);
      const text = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
      const files = diffConfig({ files: [{ file: path, before: text(before), after: text(after) }], before, after });
      return { files, fingerprint: hash, note: reason('attach.configNote') };
    },

    'rules.save': async ({ edits, fingerprint }) => {
      const { hash, config } = await configToEdit(edits);
      if (hash !== fingerprint) throw new Failure('conflict', reason('attach.configChanged'));
      await connection.request('config.patch', { ...configPatch(config, edits), baseHash: hash });
      await catchUp(source);
      return { backups: [] };
    },
  };
}
