import type { HomeState } from '../../shared/api/home';
import { type Means, refusalsOf } from '../../shared/attach/capabilities';
import { reason } from '../../shared/words';
import type { Attachment } from '../attach/attachment';
import { shortenPath } from '../home/location';
import { homeState, sourceState } from '../operations/home-state';
import type { OwnHome } from '../operations/own-home';
import type { SessionSource } from '../sources/source';

/** `own` is the home that the gateway runs on, where that is on this machine. */
export type Attached = Readonly<{ attachment: Attachment; source: SessionSource; own?: OwnHome }>;

export function meansOf({ attachment: { connection }, source }: Attached): Means {
  const { hello, problem, dialect } = connection;
  return {
    files: source.records !== undefined,
    gateway: hello ? { scopes: hello.auth?.scopes ?? [], searches: dialect.searches } : null,
    down: problem?.reason ?? null,
  };
}

export function attachedState(attached: Attached): HomeState {
  const { attachment, source, own } = attached;
  const { url, hello, problem } = attachment.connection;
  const refusals = refusalsOf(meansOf(attached));
  // Files are never stale. Without the socket they just cannot be changed.
  if (own && problem && (source.records || !hello)) {
    const why = reason('attach.notAttached', { owner: own.home.writeRefusal ?? '', problem: problem.reason });
    return { ...homeState(own), mode: 'read-only', modeReason: why, refusals };
  }
  const state = sourceState(source);
  return {
    location: own?.home.dir ?? url,
    shortLocation: own ? shortenPath(own.home.dir) : url,
    mode: 'attached',
    modeReason: reason('attach.attached', { version: hello?.server.version ?? '', url }),
    serving: null,
    ...state,
    ...(problem && { stale: problem.reason }),
    configWarnings: [...state.configWarnings, ...(attachment.zone ? [] : [reason('attach.zoneUnknown')])],
    refusals,
  };
}
