import type { AuditFacts, AuditSession, GatewayFacts } from '../../shared/audit/facts';
import { amountOf } from '../../shared/values';
import { bridgeNames } from '../channels/own-settings';
import { momentOf } from '../home/clock';
import type { Home } from '../home/home';
import type { SessionRecords } from '../records/records';
import type { SessionSource } from '../sources/source';
import { sessionsInSlices, viewOf, writersOf } from '../sources/views';
import { breather } from '../store/breathe';
import type { DamageScan } from './damage-scan';
import { configChange, lockFacts, pairedSenders, pathFacts, storeFacts, workspaceFacts } from './file-facts';

type OnDisk = Pick<AuditFacts, 'configChange' | 'paired' | 'bridges' | 'files'>;

const NO_FILES: OnDisk = {
  configChange: null,
  paired: [],
  bridges: [],
  files: { paths: [], stores: [], transcripts: [], staleLocks: [], heldLocks: [], workspaces: [] },
};

/** Latest first. */
async function auditSessions(source: SessionSource): Promise<AuditSession[]> {
  const updatedAt = ({ row }: Pick<AuditSession, 'row'>): number => amountOf(row.updatedAt) ?? 0;
  const sessions: AuditSession[] = [];
  const breathe = breather();
  const stored = await sessionsInSlices(await source.stores());
  for (const session of stored.sort((a, b) => updatedAt(b) - updatedAt(a))) {
    const { docks, times } = source.factsOf(session);
    sessions.push({ ...session, view: viewOf(source, session), docks, times, ...(await writersOf(source, session)) });
    await breathe();
  }
  return sessions;
}

async function onDisk(records: SessionRecords, sessions: readonly AuditSession[], damage: DamageScan): Promise<OnDisk> {
  const { home } = records;
  const stores = records.stores.all();
  return {
    configChange: configChange(home),
    paired: pairedSenders(home),
    bridges: bridgeNames(home.dir),
    files: {
      paths: pathFacts(home, stores),
      stores: await storeFacts(records, stores),
      transcripts: await damage.check(records, sessions),
      workspaces: await workspaceFacts(home),
      ...(await lockFacts(stores)),
    },
  };
}

/** A database has no locks or lines of ours to check, and looking for damage would mean reading all of it. */
function besideDatabases(home: Home, source: SessionSource): OnDisk {
  const stores = source.storesAsLastRead();
  const databases = [...stores.map(({ problem }) => problem), source.shortfall].flatMap((each) => each ?? []);
  const files = { ...NO_FILES.files, paths: pathFacts(home, stores), databases };
  return { ...NO_FILES, configChange: configChange(home), paired: pairedSenders(home), files };
}

/** Looks at the home, and changes nothing in it. */
export async function gatherFacts(
  source: SessionSource,
  damage: DamageScan,
  gateway: GatewayFacts | undefined,
): Promise<AuditFacts> {
  await source.refreshRules();
  const sessions = await auditSessions(source);
  const { config, problem: configProblem, warnings } = source.rules;
  const { home, records } = source;
  const standIn = home?.storePlace.standIn;
  const configWarnings = standIn ? [...warnings, standIn] : warnings;
  return {
    ...momentOf(source.clock),
    ...{ config, configProblem, configWarnings, gateway, sessions },
    ...(records ? await onDisk(records, sessions, damage) : home ? besideDatabases(home, source) : NO_FILES),
  };
}
