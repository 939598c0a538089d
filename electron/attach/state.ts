import type { HomeState } from '../../shared/api/home';
import { type Means, refusalsOf } from '../../shared/attach/capabilities';
import { defaultAgentId } from '../../shared/config/agents';
import { reason } from '../../shared/words';
import { homeState } from '../backend/home-state';
import type { Attachment } from './attachment';

export function meansOf({ connection, files }: Attachment): Means {
  const { hello, problem } = connection;
  return {
    files: files !== undefined,
    gateway: hello ? { scopes: hello.auth?.scopes ?? [], searches: connection.dialect.searches } : null,
    down: problem?.reason ?? null,
  };
}

function mirroredState(attachment: Attachment): HomeState {
  const { connection, mirror, options, clock } = attachment;
  const { url } = connection.target;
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
    ...(connection.problem && { stale: connection.problem.reason }),
  };
}

export function attachedState(attachment: Attachment): HomeState {
  const { connection, files, options } = attachment;
  const home = options.local?.home;
  const refusals = refusalsOf(meansOf(attachment));
  // Files are never stale. Without the socket they just cannot be changed.
  if (home && connection.problem && (files || !connection.hello)) {
    const why = reason('attach.notAttached', { owner: home.writeRefusal ?? '', problem: connection.problem.reason });
    return { ...homeState(home), mode: 'read-only', modeReason: why, refusals };
  }
  const state = files ? homeState(files) : mirroredState(attachment);
  return {
    ...state,
    mode: 'attached',
    modeReason: reason('attach.attached', {
      version: connection.hello?.server.version ?? '',
      url: connection.target.url,
    }),
    configWarnings: [...state.configWarnings, ...(attachment.zone ? [] : [reason('attach.zoneUnknown')])],
    stores: state.stores.map((store) => ({ ...store, unconfirmedPath: null })),
    refusals,
  };
}
