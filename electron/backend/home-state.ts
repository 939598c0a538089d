import { operations } from '../../shared/api';
import type { HomeState } from '../../shared/api/home';
import { defaultAgentId } from '../../shared/config/agents';
import type { Home } from '../home/home';
import { shortenPath } from '../home/location';

/** From the stores as they are cached. */
export function homeState(home: Home): HomeState {
  const { writeRefusal, loaded, config, clock, absence } = home;
  const writing = Object.entries(operations).filter(([, operation]) => operation.access === 'write');
  return {
    location: home.dir,
    shortLocation: shortenPath(home.dir),
    mode: writeRefusal ? 'read-only' : 'embedded',
    modeReason: writeRefusal,
    generation: config.generation,
    sessionsKnown: config.generation === 'json' && !absence,
    ...(absence && { absence }),
    serving: home.serving && { port: home.serving.port },
    ...(home.failedChannels.length > 0 && { failedChannels: home.failedChannels }),
    ...(home.backlog.ownWaiting().length > 0 && { ownMessagesWait: true }),
    configPath: loaded.path,
    configProblem: absence ? null : loaded.problem,
    configWarnings: loaded.warnings,
    defaultAgentId: defaultAgentId(config),
    stores: (absence ? [] : home.stores.all()).map((store) => ({
      agentId: store.agentId,
      path: store.path,
      sessions: store.rows.size,
      problem: store.problem,
      unconfirmedPath: home.stores.unconfirmedPath(store),
    })),
    zoneOffsetMs: clock.zone(clock.nowMs()),
    refusals: writeRefusal ? Object.fromEntries(writing.map(([name]) => [name, writeRefusal])) : {},
  };
}
