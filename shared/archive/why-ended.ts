import type { ArchivedConversation } from '../api/archive';
import type { Config } from '../config/schema';
import type { Ending } from '../lifecycle/ending';
import { isFresh, nextReset } from '../lifecycle/next-reset';
import { parseKey } from '../routing/keys';
import type { Zone } from '../time/zone';
import { type Reset, resetEffect, resetTitle } from '../transcript/reset';
import { type Reason, reason } from '../words';
import type { OwningChat } from './owners';

type Ended = ArchivedConversation['ended'];

export type EndFacts = Pick<ArchivedConversation, 'kind' | 'startedAt' | 'endedAt'> &
  Readonly<{
    lastInteractionAt: number | null;
    owner: OwningChat | undefined;
    recorded: Ending | undefined;
    /** The event that closed it, in a transcript that goes on. */
    reset?: Reset & Readonly<{ wasTakenUp: boolean }>;
    /** The label of the fork that keeps it, since a restore replaced it. */
    keptAs?: string;
    /** We had OpenClaw 2026.7 reset it. */
    resetByHand?: boolean;
    /** The store beside it is unreadable or was set aside, so it may have been a current conversation. */
    storeLost: boolean;
  }>;

const known = (summary: Reason, detail: Reason | null = null): Ended => ({ summary, detail, inferred: false });
const inferred = (summary: Reason, detail: Reason): Ended => ({ summary, detail, inferred: true });

/** An archive is stamped when the next message came, so a rule explains it if the session was stale by then. */
function inferReset({ startedAt, lastInteractionAt, endedAt, owner }: EndFacts, config: Config, zone: Zone): Ended {
  if (startedAt === null) return known(reason('archive.ended.reset'), reason('archive.why.notRecorded'));
  const times = { startedAt, lastInteractionAt: lastInteractionAt ?? startedAt, estimated: false };
  const status = nextReset(config, { key: owner?.key ?? '', row: owner?.row ?? {} }, times, zone);
  return status.cause && !isFresh(status, endedAt)
    ? inferred(reason(`archive.likely.${status.cause}`), reason('archive.why.inferred', { rule: status.reason }))
    : inferred(reason('archive.likely.none'), reason('archive.why.unexplained'));
}

/** Only what a record or the file's own name says. Nothing is inferred. */
export function recordedCause({ recorded, reset, kind, keptAs, resetByHand }: EndFacts): ArchivedConversation['cause'] {
  if (recorded) return recorded.cause;
  if (keptAs) return 'replaced';
  if (resetByHand) return 'manual';
  if (reset) return reset.cause;
  if (kind === 'bak') return 'backup';
  return kind === 'deleted' ? kind : null;
}

/** `config` is null while it is broken: nothing is then inferred. */
export function whyEnded(facts: EndFacts, config: Config | null, zone: Zone): Ended {
  const { kind, recorded, reset, owner, keptAs } = facts;
  if (recorded) return known(reason(`archive.ended.${recorded.cause}`), recorded.reason);
  if (keptAs) return known(reason('archive.ended.replaced'), reason('archive.why.keptAs', { label: keptAs }));
  if (facts.resetByHand) return known(reason('archive.ended.manual'));
  if (reset) return known(resetTitle(reset), reset.wasTakenUp ? reason('archive.why.takenUp') : resetEffect(reset));
  if (kind === 'bak') return known(reason('archive.ended.backup'), reason('archive.why.backup'));
  if (kind === 'deleted') return known(reason('archive.ended.deleted'), reason('archive.why.deleted'));
  if (kind === 'reset') {
    return config
      ? inferReset(facts, config, zone)
      : known(reason('archive.ended.reset'), reason('archive.why.notRecorded'));
  }
  if (facts.storeLost) return known(reason('archive.ended.storeLost'), reason('archive.why.storeLost'));
  return owner && parseKey(owner.key).kind === 'cron'
    ? inferred(reason('archive.likely.rerun'), reason('archive.why.rerun'))
    : known(reason(`archive.ended.${kind}`), reason(`archive.why.${kind}`));
}
