import type { HomeState } from '../../shared/api/home';
import { type Reach, refusalsOf } from '../../shared/attach/capabilities';
import { defaultAgentId } from '../../shared/config/agents';
import { reason } from '../../shared/words';
import { homeState } from '../backend/home-state';
import type { Attachment } from './attachment';

export function reachOf({ link, files }: Attachment): Reach {
  const { hello, problem } = link;
  return {
    files: files !== undefined,
    gateway: hello ? { scopes: hello.auth?.scopes ?? [], searches: link.dialect.searches } : null,
    down: problem?.reason ?? null,
  };
}

function mirroredState(attachment: Attachment): HomeState {
  const { link, mirror, options, clock } = attachment;
  const { url } = link.target;
  const { path, config, problem } = mirror.loaded;
  const sessions = mirror.all();
  const { location = url, shortLocation = url } = options.local ? homeState(options.local.home) : {};
  return {
    ...{ location, shortLocation, mode: 'attached', modeReason: null, serving: null, refusals: {} },
    generation: config.generation,
    sessionsKnown: true,
    configPath: path,
    configProblem: problem,
    configWarnings: [],
    defaultAgentId: defaultAgentId(config),
    stores: attachment.agentIds({ allAgents: true }).map((agentId) => ({
      agentId,
      path: url,
      sessions: sessions.filter((session) => session.agentId === agentId).length,
      problem: null,
      unconfirmedPath: null,
    })),
    zoneOffsetMs: clock.zone(clock.nowMs()),
    ...(link.problem && { stale: link.problem.reason }),
  };
}

export function attachedState(attachment: Attachment): HomeState {
  const { link, files, options } = attachment;
  const home = options.local?.home;
  const refusals = refusalsOf(reachOf(attachment));
  // Files are never stale. Without the socket they just cannot be changed.
  if (home && link.problem && (files || !link.hello)) {
    const why = reason('attach.notAttached', { owner: home.writeRefusal ?? '', problem: link.problem.reason });
    return { ...homeState(home), mode: 'read-only', modeReason: why, refusals };
  }
  const state = files ? homeState(files) : mirroredState(attachment);
  return {
    ...state,
    mode: 'attached',
    modeReason: reason('attach.attached', { version: link.hello?.server.version ?? '', url: link.target.url }),
    configWarnings: [...state.configWarnings, ...(attachment.zone ? [] : [reason('attach.zoneUnknown')])],
    stores: state.stores.map((store) => ({ ...store, unconfirmedPath: null })),
    refusals,
  };
}
