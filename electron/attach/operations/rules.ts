import { configPatch } from '../../../shared/attach/config-patch';
import { audit } from '../../../shared/audit/audit';
import { reportFinding } from '../../../shared/audit/report';
import { diffConfig } from '../../../shared/config/edit/diff';
import { applyEdits, type ConfigEdit } from '../../../shared/config/edit/edits';
import { draftConfig } from '../../../shared/draft/config';
import { previewDraft } from '../../../shared/draft/preview';
import type { DraftSession } from '../../../shared/draft/session';
import { rulesState } from '../../../shared/draft/state';
import { Failure } from '../../../shared/failure';
import { reason } from '../../../shared/words';
import { momentOf } from '../../home/clock';
import type { Attachment } from '../attachment';
import { type RemoteConfig, readRemoteConfig } from '../settings';
import type { SocketHandlers } from '.';

export function rulesHandlers(attachment: Attachment): SocketHandlers {
  const { connection, mirror, clock } = attachment;

  function draftSessions(): DraftSession[] {
    return mirror.all().map((session) => ({ ...session, times: mirror.view(session).times }));
  }

  /** 2026.7 allows three patches a minute, failures included, so a bad one is refused here. */
  async function configToEdit(edits: readonly ConfigEdit[]): Promise<RemoteConfig> {
    const remote = await readRemoteConfig(connection);
    if (remote.problem) throw new Failure('config-invalid', remote.problem);
    draftConfig(remote.config, edits);
    return remote;
  }

  return {
    'rules.read': async () => {
      if (!connection.problem) await mirror.reloadConfig();
      return rulesState(attachment.requireConfig(), draftSessions());
    },

    'rules.preview': ({ edits }) => previewDraft(attachment.requireConfig(), edits, draftSessions(), momentOf(clock)),

    'rules.diff': async ({ edits }) => {
      const { path, hash, config } = await configToEdit(edits);
      const before = { session: config.session };
      const after = applyEdits(before, edits);
      const text = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
      const files = diffConfig({ files: [{ file: path, before: text(before), after: text(after) }], before, after });
      return { files, fingerprint: hash, note: reason('attach.configNote') };
    },

    'rules.save': async ({ edits, fingerprint }) => {
      const { hash, config } = await configToEdit(edits);
      if (hash !== fingerprint) throw new Failure('conflict', reason('attach.configChanged'));
      await connection.request('config.patch', { ...configPatch(config, edits), baseHash: hash });
      await attachment.catchUp();
      return { backups: [] };
    },

    'health.audit': async () => {
      const { config, problem } = mirror.loaded;
      const sessions = mirror.all().map((session) => ({ ...session, view: mirror.view(session) }));
      const findings = await audit({
        ...{ ...momentOf(clock), config, configProblem: problem, configWarnings: [], configChange: null },
        paired: [],
        bridges: [],
        sessions,
        files: { paths: [], stores: [], transcripts: [], staleLocks: [] },
      });
      return { findings: findings.map(reportFinding), sessionsChecked: sessions.length, filesChecked: false };
    },
  };
}
