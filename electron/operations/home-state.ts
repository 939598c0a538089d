import { type OperationName, operations } from '../../shared/api';
import type { HomeState } from '../../shared/api/home';
import { whyNotThroughOpenClaw } from '../../shared/attach/refusals';
import { defaultAgentId } from '../../shared/config/agents';
import { reason } from '../../shared/words';
import { shortenPath } from '../home/location';
import type { SessionSource } from '../sources/source';
import { ownOutages } from './outages';
import type { OwnHome } from './own-home';

/** These write a session, and so need some store that can be read. */
const NEED_A_STORE: readonly string[] = [
  'archive.restore',
  'chat.post',
  'chat.send',
  'chat.testModel',
  'cron.run',
] satisfies OperationName[];

type WriterField = 'location' | 'shortLocation' | 'mode' | 'modeReason' | 'serving' | 'refusals';

/** The part of a home's state that does not depend on who writes it, as last read. */
export function sourceState(source: SessionSource): Omit<HomeState, WriterField> {
  const { rules, clock, shortfall } = source;
  const absence = source.home?.absence;
  return {
    generation: rules.config.generation,
    sessionsKnown: source.refusal === null,
    configPath: rules.path,
    configProblem: rules.problem,
    configWarnings: rules.warnings,
    defaultAgentId: defaultAgentId(rules.config),
    stores: source.storesAsLastRead().map(({ agentId, path, rows, problem }) => ({
      ...{ agentId, path, problem },
      sessions: rows.size,
      unconfirmedPath: null,
    })),
    zoneOffsetMs: clock.zone(clock.nowMs()),
    ...(shortfall && { limitedBy: shortfall }),
    ...(absence && { absence, sessionsKnown: false, configProblem: null }),
  };
}

export function homeState(own: OwnHome): HomeState {
  const { home, shown, records } = own;
  const { source } = shown;
  const { writeRefusal, storePlace } = home;
  const { stores, backlog } = records;
  const state = sourceState(source);
  const noStore = state.stores.every(({ problem }) => problem) && state.stores[0]?.problem;
  const refusals = Object.entries(operations).flatMap(([name, { access }]) => {
    const refusal =
      (home.owner.kind === 'stopped' && whyNotThroughOpenClaw(name)) ||
      (access === 'write' && writeRefusal) ||
      (NEED_A_STORE.includes(name) && noStore);
    return refusal ? [[name, refusal] as const] : [];
  });
  return {
    location: home.dir,
    shortLocation: shortenPath(home.dir),
    mode: writeRefusal ? 'read-only' : 'embedded',
    modeReason: (!home.absence && source.refusal?.reason) || writeRefusal,
    ...state,
    serving: home.serving && { port: home.serving.port },
    ...ownOutages(own),
    ...(backlog.ownWaiting().length > 0 && { ownMessagesWait: true }),
    stores: state.stores.map((each) => ({
      ...each,
      unconfirmedPath: source.records ? stores.unconfirmedPath(stores.of(each.agentId)) : null,
      ...(storePlace.standIn && { standsInFor: storePlace.unreachedPathOf?.(each.agentId) }),
    })),
    refusals: { ...Object.fromEntries(refusals), 'home.services': reason('attach.no.openClaw') },
  };
}
