import type { ReplyRoute } from '../../shared/routing/reply-route';

/** Why a turn's signal aborts when it is stopped on purpose. `askedIn` is the chat where `/stop` was typed. */
export class StopRequest {
  /** A model's call was cut short by it. A turn that had its answer by then is not stopped. */
  heeded = false;

  constructor(readonly askedIn?: ReplyRoute) {}
}

/** For a call that has just failed: the request that ended it, if one did. */
export function heedStop({ reason }: AbortSignal): StopRequest | undefined {
  if (!(reason instanceof StopRequest)) return undefined;
  reason.heeded = true;
  return reason;
}
