import type { BacklogCounts } from '../chat/backlog';
import { sessionModel } from '../config/models';
import type { Config } from '../config/schema';
import { type ContextUsage, contextUsage, type LastUsage } from '../context/usage';
import type { ToldWindows } from '../context/window';
import { nextReset, type ResetStatus } from '../lifecycle/next-reset';
import type { SessionTimes } from '../lifecycle/times';
import { type Dock, outlives, routeInForce, sessionRoute } from '../routing/dock';
import { isAutomated, type KeyKind, parseKey } from '../routing/keys';
import type { ReplyRoute } from '../routing/reply-route';
import type { Moment } from '../time/zone';
import { isStranded } from '../turn/reach';
import { amountOf, textOf } from '../values';
import type { Text } from '../words';
import { type LastRun, lastRunOf } from './last-run';
import { sessionKind, sessionName } from './name';
import { type Session, sessionHandle } from './row';

/** A session as the table shows it: small, and free of anything that changes with the clock alone. */
export type SessionView = Readonly<{
  handle: string;
  agentId: string;
  key: string;
  sessionId: string | null;
  name: Text;
  label: string | null;
  kind: KeyKind;
  automated: boolean;
  /** Where the chat takes place, which is not where replies go once it is docked. */
  channel: string | null;
  route: ReplyRoute | null;
  docked: boolean;
  /** Whose replies the latest dock moves. With `endsAt`, a message from then on ends it, and is answered on `back`. */
  dock?: Readonly<{ person: string; endsAt: number | null; back: string | null }>;
  backlog?: BacklogCounts;
  pinned: boolean;
  /** Shelved in OpenClaw: it takes no messages. */
  archived: boolean;
  /** A direct chat whose person now reaches another session. */
  stranded?: true;
  /** A turn is in flight. */
  busy: boolean;
  /** When it began, where that is known. */
  busySince?: number;
  lastRun?: LastRun;
  lastRunFailed: boolean;
  /** The model that answers next, as `provider/id`. */
  model: string | null;
  updatedAt: number | null;
  times: SessionTimes;
  /** Null while the config is broken, since the rules are then unknown. Compare `dueAt` with now for "expired". */
  reset: ResetStatus | null;
  context: ContextUsage;
}>;

/** What a row alone does not tell. `lastUsage` and `lastError` read the transcript, and are called only when needed. */
export type SessionFacts = Readonly<{
  rulesKnown: boolean;
  times: SessionTimes;
  docks: readonly Dock[];
  /** Our own gateway answers here. OpenClaw knows no docks. */
  isOurs?: boolean;
  /** Given with `isOurs`. */
  toldWindows?: ToldWindows;
  busy: boolean;
  /** Ours. OpenClaw's row says when its turn began. */
  busySince?: number;
  backlog?: BacklogCounts;
  lastUsage: () => LastUsage | undefined;
  lastError?: () => string | undefined;
}>;

export function viewSession(config: Config, session: Session, facts: SessionFacts, moment: Moment): SessionView {
  const { agentId, key, row } = session;
  const parsed = parseKey(key);
  const { times } = facts;
  const route = sessionRoute(row, facts.docks);
  const reset = facts.rulesKnown ? nextReset(config, session, times, moment.zone) : null;
  const dock = facts.docks.at(-1);
  const lastModel = [textOf(row.modelProvider), textOf(row.model)].filter(Boolean).join('/');
  const lastRun = lastRunOf(row, facts.lastError);
  const busySince = facts.busySince ?? (facts.busy && row.status === 'running' && amountOf(row.startedAt));
  return {
    handle: sessionHandle(session),
    agentId,
    key,
    sessionId: textOf(row.sessionId) ?? null,
    name: sessionName(key, row, parsed),
    label: textOf(row.label) ?? null,
    kind: sessionKind(parsed, row),
    automated: isAutomated(parsed.kind),
    channel: parsed.channel ?? textOf(row.origin?.provider) ?? route?.channel ?? null,
    route: row.dockedFrom && facts.isOurs ? routeInForce(row, facts.docks) : route,
    docked: dock !== undefined,
    ...(dock && {
      dock: {
        person: dock.person,
        endsAt: reset && !outlives(dock, reset.dueAt) ? reset.dueAt : null,
        back: dock.fromChannel,
      },
    }),
    ...(facts.backlog && { backlog: facts.backlog }),
    pinned: row.pinnedAt != null,
    archived: row.archivedAt != null,
    ...(facts.rulesKnown && isStranded(config, session, parsed) && { stranded: true }),
    busy: facts.busy,
    ...(busySince && { busySince }),
    ...(lastRun && { lastRun }),
    lastRunFailed: lastRun?.outcome === 'failed',
    model: sessionModel(config, agentId, row)?.ref ?? (lastModel || null),
    updatedAt: amountOf(row.updatedAt) ?? null,
    times,
    reset,
    context: contextUsage(config, session, facts.lastUsage, facts.toldWindows),
  };
}
