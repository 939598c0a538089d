import type { AuditFacts, AuditSession, FileFacts } from '../../shared/audit/facts';
import { isMainKey } from '../../shared/routing/keys';
import { amountOf } from '../../shared/values';
import { bridgeNames } from '../channels/own-settings';
import { momentOf } from '../home/clock';
import type { Home } from '../home/home';
import { viewOf } from '../home/session-facts';
import { breather } from '../store/breathe';
import { configChange, pairedSenders, pathFacts, staleLocks, storeFacts } from './file-facts';
import { SCAN_BYTES, type TranscriptScanner } from './transcript-scan';

/** The most recently used transcripts are read thoroughly until this is spent, and the rest quickly. */
const THOROUGH_BUDGET_BYTES = 64 * 1024 * 1024;

/** Looks at the home, and changes nothing in it. */
export async function gatherFacts(home: Home, scanner: TranscriptScanner): Promise<AuditFacts> {
  await home.refresh();
  const stores = await home.stores.refreshed();
  const newestFirst = stores
    .flatMap((store) => store.sessions().map((session) => ({ store, session })))
    .sort((a, b) => (amountOf(b.session.row.updatedAt) ?? 0) - (amountOf(a.session.row.updatedAt) ?? 0));

  const sessions: AuditSession[] = [];
  const transcripts = new Map<string, FileFacts['transcripts'][number]>();
  const breathe = breather();
  let budget = THOROUGH_BUDGET_BYTES;
  for (const { store, session } of newestFirst) {
    const view = viewOf(home, store, session);
    const path = store.transcriptPath(session.row);
    const shared = isMainKey(session.key);
    const scan = path
      ? await scanner.scan(path, shared || budget > 0 ? SCAN_BYTES.thorough : SCAN_BYTES.quick)
      : undefined;
    budget -= Math.min(scan?.bytes ?? 0, SCAN_BYTES.thorough);
    if (path && scan) transcripts.set(path, { ...scan, path, handle: view.handle });
    sessions.push({
      ...session,
      view,
      docks: home.docks.of(session.row),
      ...(shared && { senders: scan?.senders, lastDirectAtMs: scan?.lastDirectAtMs }),
    });
    await breathe();
  }
  scanner.keepOnly(new Set(transcripts.keys()));

  return {
    ...momentOf(home.clock),
    config: home.config,
    configProblem: home.loaded.problem,
    configWarnings: home.loaded.warnings,
    configChange: configChange(home),
    paired: pairedSenders(home),
    bridges: bridgeNames(home.dir),
    gateway: home.owner.kind === 'none' ? { failedChannels: home.failedChannels } : undefined,
    sessions,
    files: {
      paths: pathFacts(home, stores),
      stores: await storeFacts(home, stores),
      transcripts: [...transcripts.values()],
      staleLocks: staleLocks(stores),
    },
  };
}
