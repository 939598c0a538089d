import type { Outages } from '../../shared/alerts/trouble';
import type { HomeState } from '../../shared/api/home';
import { type Means, refusalsOf } from '../../shared/attach/capabilities';
import { type Reason, reason } from '../../shared/words';
import type { Attachment } from '../attach/attachment';
import { shortenPath } from '../home/location';
import { homeState, sourceState } from '../operations/home-state';
import type { OwnHome } from '../operations/own-home';
import type { SessionSource } from '../sources/source';
import { runtimeLack } from '../sources/sqlite/runtime';

/** `own` is the home that the gateway runs on, where that is on this machine. */
export type Attached = Readonly<{ attachment: Attachment; source: SessionSource; outages: Outages; own?: OwnHome }>;

export function meansOf({ attachment: { connection }, source }: Attached): Means {
  const { hello, problem, dialect } = connection;
  const { searches, forks, shelves } = dialect;
  return {
    files: source.home !== undefined,
    gateway: hello ? { scopes: hello.auth?.scopes ?? [], searches, forks, shelves } : null,
    down: problem?.reason ?? null,
    whyNoFiles: source.shortfall ?? undefined,
  };
}

/** Why the socket is read although the home's databases are on this machine, and what that costs. */
export function socketShortfall(own: OwnHome | undefined): Reason | null {
  if (own?.home.config.generation !== 'sqlite') return null;
  const problem = own.databases ? own.databases.source.trouble : runtimeLack();
  return problem && reason('database.socketInstead', { problem });
}

export function attachedState(attached: Attached): HomeState {
  const { attachment, source, outages, own } = attached;
  const { url, hello, problem } = attachment.connection;
  const refusals = refusalsOf(meansOf(attached));
  // Files are never stale. Without the socket they just cannot be changed.
  if (own && problem && (source.home || !hello)) {
    const state = homeState(own);
    const why = reason('attach.notAttached', { owner: state.modeReason ?? '', problem: problem.reason });
    return { ...state, mode: 'read-only', modeReason: why, refusals };
  }
  const state = sourceState(source);
  return {
    location: own?.home.dir ?? url,
    shortLocation: own ? shortenPath(own.home.dir) : url,
    mode: 'attached',
    modeReason: reason('attach.attached', { version: hello?.server.version ?? '', url }),
    serving: null,
    ...state,
    ...(problem ? { stale: problem.reason } : outages),
    configWarnings: [...state.configWarnings, ...(attachment.zone ? [] : [reason('attach.zoneUnknown')])],
    refusals,
  };
}
