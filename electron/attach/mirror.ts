import PQueue from 'p-queue';
import type { Events } from '../../shared/api';
import { isFresh } from '../../shared/lifecycle/next-reset';
import { type Session, sessionHandle } from '../../shared/sessions/row';
import { SentViews } from '../../shared/sessions/sent-views';
import { type SessionView, viewSession } from '../../shared/sessions/view';
import { amountOf } from '../../shared/values';
import { type Clock, momentOf } from '../home/clock';
import type { GatewayConnection } from './connection';
import { estimateTimes, type TimesEstimate } from './history';
import { describeSession, isRunning, listSessions, type SessionName } from './rows';
import { type RemoteConfig, readRemoteConfig } from './settings';

/** Each estimate costs the gateway a read of the conversation. Other sessions get theirs when they are opened. */
const ESTIMATED_AT_ONCE = 200;

type Estimate = TimesEstimate & Readonly<{ sessionId?: string; updatedAt?: number }>;

/** The gateway's config and sessions as last seen, where there are no files to read. */
export class Mirror {
  /** Set by the first `reload`, which comes before any other use. */
  loaded!: RemoteConfig;

  private sessions = new Map<string, Session>();
  private readonly estimates = new Map<string, Estimate>();
  private readonly sent: SentViews;
  /** One at a time, so that an older answer never lands on a newer one. */
  private readonly reads = new PQueue({ concurrency: 1 });
  private readonly estimating = new PQueue({ concurrency: 3 });

  constructor(
    private readonly connection: GatewayConnection,
    private readonly clock: Clock,
    onChange: (change: Events['sessions.changed']) => void,
  ) {
    this.sent = new SentViews(onChange);
  }

  all(): Session[] {
    return [...this.sessions.values()];
  }

  get(name: SessionName): Session | undefined {
    return this.sessions.get(sessionHandle(name));
  }

  views(): SessionView[] {
    return this.all().map((session) => this.view(session));
  }

  view(session: Session): SessionView {
    const { row } = session;
    const known = this.estimates.get(sessionHandle(session));
    const estimate = known?.sessionId === row.sessionId ? known : undefined;
    // A gateway's clock may run a little ahead of ours, and a time in the future would count as none.
    const past = (time?: number): number | undefined => time && Math.min(time, this.clock.nowMs());
    const lastInteractionAt = past(amountOf(row.lastInteractionAt) ?? estimate?.lastInteractionAt);
    const sessionStartedAt = past(estimate?.sessionStartedAt ?? lastInteractionAt ?? row.updatedAt);
    const facts = {
      rulesKnown: this.loaded.problem === null,
      docks: [],
      busy: isRunning(row),
      headerTimeMs: () => undefined,
      lastUsage: () => undefined,
    };
    const timed = { ...session, row: { ...row, sessionStartedAt, lastInteractionAt } };
    const view = viewSession(this.loaded.config, timed, facts, momentOf(this.clock));
    return { ...view, times: { ...view.times, estimated: true } };
  }

  reloadConfig(): Promise<void> {
    return this.reads.add(async () => {
      const before = this.loaded?.hash;
      this.loaded = await readRemoteConfig(this.connection);
      if (this.loaded.hash !== before) this.sent.replace(this.views());
    });
  }

  async reload(): Promise<void> {
    await this.reloadConfig();
    await this.reads.add(async () => {
      const listed = await listSessions(this.connection, this.loaded.config);
      this.sessions = new Map(listed.map((session) => [sessionHandle(session), session]));
      for (const handle of this.estimates.keys()) if (!this.sessions.has(handle)) this.estimates.delete(handle);
      this.sent.replace(this.views());
    });
  }

  /** Asks for one session again, with its times. Nothing, if it is gone. */
  refresh(name: SessionName): Promise<Session | undefined> {
    return this.reads.add(async () => {
      const session = await describeSession(this.connection, this.loaded.config, name);
      if (session) {
        await this.estimate(session);
        this.sessions.set(sessionHandle(session), session);
        this.sent.update([this.view(session)], []);
      } else {
        this.sessions.delete(sessionHandle(name));
        this.sent.update([], [sessionHandle(name)]);
      }
      return session;
    });
  }

  /** One that has expired even when counted from its last update has expired whenever it began, and is passed by. */
  async estimateLatest(sessions: readonly Session[]): Promise<void> {
    const matters = (session: Session): boolean => {
      const { automated, reset } = this.view(session);
      return !automated && (!reset || isFresh(reset, this.clock.nowMs()));
    };
    const latest = sessions.filter(matters).sort((a, b) => (b.row.updatedAt ?? 0) - (a.row.updatedAt ?? 0));
    await this.estimating.addAll(
      latest.slice(0, ESTIMATED_AT_ONCE).map((name) => async () => {
        const session = this.get(name);
        if (!session) return;
        await this.estimate(session);
        if (this.get(name) === session) this.sent.update([this.view(session)], []);
      }),
    );
  }

  /** A conversation that cannot be read must not hide its row, which then counts from its last update. */
  private async estimate(session: Session): Promise<void> {
    const handle = sessionHandle(session);
    const { sessionId, updatedAt } = session.row;
    const before = this.estimates.get(handle);
    const same = before?.sessionId === sessionId ? before : undefined;
    if (same && same.updatedAt === updatedAt) return;
    const times = await estimateTimes(this.connection, session).catch(() => undefined);
    if (!times || (this.estimates.get(handle)?.updatedAt ?? 0) > (updatedAt ?? 0)) return;
    // An empty conversation began at the update that we first saw; a rename or a pin since then has not moved it.
    const sessionStartedAt = times.sessionStartedAt ?? same?.sessionStartedAt ?? updatedAt;
    this.estimates.set(handle, { ...times, sessionStartedAt, sessionId, updatedAt });
  }
}
