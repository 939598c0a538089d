import type { StoreContents } from '../../shared/draft/cleanup';
import { draftConfig } from '../../shared/draft/config';
import { previewDraft } from '../../shared/draft/preview';
import type { DraftSession } from '../../shared/draft/session';
import { rulesState } from '../../shared/draft/state';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import { bridgeNames } from '../channels/own-settings';
import { momentOf } from '../home/clock';
import { planConfigEdit, saveConfigEdit } from '../home/config-edit';
import { measureRows } from '../maintenance/planning';
import type { SessionRecords } from '../records/records';
import { readFolder } from '../sources/json/store-folder';
import type { SessionSource } from '../sources/source';
import { requireRules, sessionsInSlices, writersOf } from '../sources/views';
import { breather } from '../store/breathe';
import type { OwnHandlers, ReadHandlers } from './handlers';
import type { OwnHome } from './own-home';
import type { Reading } from './reading';

export { rulesOperations as operations } from '../../shared/api/rules';

async function draftSessions(source: SessionSource): Promise<DraftSession[]> {
  const sessions: DraftSession[] = [];
  const breathe = breather();
  for (const session of await sessionsInSlices(await source.stores())) {
    const { docks, times } = source.factsOf(session);
    sessions.push({ ...session, docks, times, senders: (await writersOf(source, session))?.senders });
    await breathe();
  }
  return sessions;
}

async function storesWithFiles({ stores, keeps }: SessionRecords, needsRowSizes: boolean): Promise<StoreContents[]> {
  const contents: StoreContents[] = [];
  for (const store of stores.all().filter(({ problem }) => !problem)) {
    const folder = await readFolder(store, [], 'size');
    contents.push({ agentId: store.agentId, rows: [...store.rows], folder, keptIds: keeps.sessionIds() });
    if (needsRowSizes) await measureRows(store);
  }
  return contents;
}

export function readHandlers({ source }: Reading): ReadHandlers<'rules'> {
  const { records } = source;
  const bridges = (): string[] | undefined => records && bridgeNames(records.home.dir);
  return {
    'rules.read': async () => {
      await source.refreshRules();
      const sessions = await draftSessions(source);
      return rulesState(requireRules(source), sessions, bridges());
    },

    'rules.preview': async ({ edits }) => {
      const config = requireRules(source);
      const sessions = await draftSessions(source);
      const { disk } = maintenancePolicy(draftConfig(config, edits));
      const stores = records && (await storesWithFiles(records, Boolean(disk)));
      const surroundings = { stores, bridges: bridges(), pause: breather() };
      return previewDraft(config, edits, sessions, momentOf(source.clock), surroundings);
    },
  };
}

export function ownHandlers({ home }: OwnHome): OwnHandlers<'rules'> {
  return {
    'rules.diff': async ({ edits }) => {
      await home.refresh();
      draftConfig(home.requireConfig(), edits);
      return planConfigEdit(home, edits);
    },

    'rules.save': ({ edits, fingerprint }) => saveConfigEdit(home, edits, fingerprint),
  };
}
