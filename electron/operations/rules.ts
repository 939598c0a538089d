import { draftConfig } from '../../shared/draft/config';
import { previewDraft } from '../../shared/draft/preview';
import type { DraftSession } from '../../shared/draft/session';
import { rulesState } from '../../shared/draft/state';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import { isMainKey } from '../../shared/routing/keys';
import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';
import { bridgeNames } from '../channels/own-settings';
import { TranscriptScanner } from '../health/transcript-scan';
import { momentOf } from '../home/clock';
import { planConfigEdit, saveConfigEdit } from '../home/config-edit';
import { timesOf } from '../home/session-facts';
import { measureAhead } from '../maintenance/planning';
import { readFolder } from '../sources/json/store-folder';
import { breather } from '../store/breathe';

export { rulesOperations as operations } from '../../shared/api/rules';

export function createHandlers({ home }: Runtime): DomainHandlers<'rules'> {
  const scanner = new TranscriptScanner();

  async function currentSessions(): Promise<DraftSession[]> {
    await home.refresh();
    const sessions: DraftSession[] = [];
    const breathe = breather();
    for (const store of await home.stores.refreshed()) {
      for (const session of store.sessions()) {
        const shared = isMainKey(session.key) && store.transcriptPath(session.row);
        const senders = shared ? (await scanner.scan(shared))?.senders : undefined;
        sessions.push({
          ...session,
          senders,
          docks: home.docks.of(session.row),
          times: timesOf(home, store, session.row),
        });
        await breathe();
      }
    }
    return sessions;
  }

  return {
    'rules.read': async () => {
      const sessions = await currentSessions();
      return rulesState(home.requireConfig(), sessions, bridgeNames(home.dir));
    },

    'rules.preview': async ({ edits }) => {
      const sessions = await currentSessions();
      const readable = home.stores.all().filter(({ problem }) => !problem);
      const stores = await Promise.all(
        readable.map(async (store) => ({
          agentId: store.agentId,
          rows: [...store.rows],
          folder: await readFolder(store),
        })),
      );
      const needsRowSizes = maintenancePolicy(draftConfig(home.requireConfig(), edits)).disk;
      for (const { folder, rows } of stores)
        await measureAhead(folder, needsRowSizes ? rows.map(([, row]) => row) : []);
      return previewDraft(home.requireConfig(), edits, sessions, momentOf(home.clock), {
        stores,
        bridges: bridgeNames(home.dir),
        pause: breather(),
      });
    },

    'rules.diff': async ({ edits }) => {
      await home.refresh();
      draftConfig(home.requireConfig(), edits);
      return planConfigEdit(home, edits);
    },

    'rules.save': ({ edits, fingerprint }) => saveConfigEdit(home, edits, fingerprint),
  };
}
