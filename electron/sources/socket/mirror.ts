import PQueue from 'p-queue';
import type { StoreChoice } from '../../../shared/api/sessions';
import { configuredAgentIds, defaultAgentId } from '../../../shared/config/agents';
import { requireAgent } from '../../../shared/sessions/agent';
import type { Session, SessionName, SessionRow } from '../../../shared/sessions/row';
import { Signal } from '../../home/signal';
import type { RowChange, SourceStore } from '../source';
import type { Connection } from './connection';
import { Estimates } from './estimates';
import { describeSession, listSessions } from './rows';
import { type RemoteConfig, readRemoteConfig } from './settings';

type MirroredStore = SourceStore & Readonly<{ rows: Map<string, SessionRow> }>;

/** A gateway's config and rows, as last seen. */
export class Mirror {
  /** Set by the first `reload`, which comes before any other use. */
  rules!: RemoteConfig;
  readonly estimates: Estimates;
  readonly rowsChanged = new Signal<RowChange>();
  readonly rulesChanged = new Signal();

  private readonly byAgent = new Map<string, MirroredStore>();
  /** One at a time, so that an older answer never lands on a newer one. */
  private readonly reads = new PQueue({ concurrency: 1 });

  constructor(private readonly connection: Connection) {
    this.estimates = new Estimates(connection);
  }

  stores({ agentId, allAgents }: StoreChoice): SourceStore[] {
    const { config } = this.rules;
    const withRows = [...this.byAgent.values()].flatMap((store) => (store.rows.size > 0 ? store.agentId : []));
    const known = [...new Set([...configuredAgentIds(config), ...withRows])];
    const chosen = allAgents ? known : [agentId ? requireAgent(agentId, known) : defaultAgentId(config)];
    return chosen.map((each) => this.storeOf(each));
  }

  rowOf({ agentId, key }: SessionName): SessionRow | undefined {
    return this.byAgent.get(agentId)?.rows.get(key);
  }

  announce({ agentId, key }: SessionName): void {
    this.rowsChanged.send({ store: this.storeOf(agentId), keys: [key] });
  }

  reloadRules(): Promise<void> {
    return this.reads.add(async () => {
      const before = this.rules?.hash;
      this.rules = await readRemoteConfig(this.connection);
      if (this.rules.hash !== before) this.rulesChanged.send();
    });
  }

  async reload(): Promise<void> {
    await this.reloadRules();
    await this.reads.add(async () => {
      const listed = await listSessions(this.connection, this.rules.config);
      const before = new Map([...this.byAgent].map(([agentId, { rows }]) => [agentId, [...rows.keys()]]));
      for (const { rows } of this.byAgent.values()) rows.clear();
      for (const { agentId, key, row } of listed) this.storeOf(agentId).rows.set(key, row);
      this.estimates.keepOnly(listed);
      for (const [agentId, store] of this.byAgent)
        this.rowsChanged.send({ store, keys: [...(before.get(agentId) ?? []), ...store.rows.keys()] });
    });
  }

  /** Asks for one session again, with its times. Nothing, if it is gone. */
  reloadOne(name: SessionName): Promise<Session | undefined> {
    return this.reads.add(async () => {
      const session = await describeSession(this.connection, this.rules.config, name);
      if (session) await this.estimates.update(session);
      if (session) this.storeOf(session.agentId).rows.set(session.key, session.row);
      else this.storeOf(name.agentId).rows.delete(name.key);
      this.announce(session ?? name);
      return session;
    });
  }

  private storeOf(agentId: string): MirroredStore {
    const store = this.byAgent.get(agentId) ?? {
      agentId,
      path: this.connection.url,
      rows: new Map(),
      problem: null,
      session: (key: string, row: SessionRow): Session => ({ agentId, key, row }),
    };
    this.byAgent.set(agentId, store);
    return store;
  }
}
