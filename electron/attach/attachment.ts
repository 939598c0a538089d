import type { ApiEvent, Events } from '../../shared/api';
import type { SessionRef, StoreChoice } from '../../shared/api/sessions';
import { configuredAgentIds, defaultAgentId } from '../../shared/config/agents';
import type { Config } from '../../shared/config/schema';
import { Failure } from '../../shared/failure';
import { normaliseAgentId } from '../../shared/routing/ids';
import { sessionNamed } from '../../shared/routing/keys';
import type { Session } from '../../shared/sessions/row';
import type { Zone } from '../../shared/time/zone';
import { reason } from '../../shared/words';
import type { LocalBackend } from '../backend/local';
import type { Clock } from '../home/clock';
import type { Home } from '../home/home';
import { Signal } from '../home/signal';
import { realPath } from '../store/files';
import { GatewayConnection } from './connection';
import { Mirror } from './mirror';
import { describeSession, type SessionName } from './rows';
import { readRemoteZone } from './settings';
import type { Hello } from './socket';
import type { GatewayTarget } from './target';

/** `local` is the home that the gateway runs on, where that is on this machine. */
export type AttachOptions = Readonly<{ target: GatewayTarget; clock: Clock; local?: LocalBackend }>;

/** What handlers work with: the socket, and the sessions from the files where there are any, else from the mirror. */
export class Attachment {
  readonly events = new Signal<ApiEvent>();
  readonly connection: GatewayConnection;
  readonly mirror: Mirror;
  /** In the gateway's zone, once that is known. */
  readonly clock: Clock;
  zone?: Zone;

  constructor(readonly options: AttachOptions) {
    const { target, clock } = options;
    this.clock = { nowMs: () => clock.nowMs(), zone: (atMs) => (this.zone ?? clock.zone)(atMs) };
    this.connection = new GatewayConnection(target, (hello) => this.prepare(hello));
    this.mirror = new Mirror(this.connection, this.clock, (change) => this.emit('sessions.changed', change));
  }

  /** The home, where its files hold the sessions. A newer gateway that has only just made its database looks older. */
  get files(): Home | undefined {
    const home = this.options.local?.home;
    return home?.config.generation === 'json' && this.connection.dialect.generation === 'json' ? home : undefined;
  }

  get config(): Config {
    return (this.files ?? this.mirror).loaded.config;
  }

  requireConfig(): Config {
    const { config, problem } = (this.files ?? this.mirror).loaded;
    if (problem) throw new Failure('config-invalid', problem);
    return config;
  }

  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    this.events.send({ name, payload } as ApiEvent);
  }

  agentIds({ agentId, allAgents }: StoreChoice): string[] {
    const seen = this.files?.stores.agentIds() ?? this.mirror.all().map((session) => session.agentId);
    const known = [...new Set([...configuredAgentIds(this.config), ...seen])];
    if (allAgents) return known;
    const chosen = agentId ? normaliseAgentId(agentId) : defaultAgentId(this.config);
    if (known.includes(chosen)) return [chosen];
    throw new Failure('not-found', reason('home.unknownAgent', { agentId: agentId ?? '', known: known.join(', ') }));
  }

  nameOf({ key: typed, agentId: named }: SessionRef): SessionName {
    const fallback = named ? normaliseAgentId(named) : defaultAgentId(this.config);
    return sessionNamed(this.config, typed, fallback);
  }

  /** As the gateway has it now. Ask before every action: a patch or a reset of an unknown key would create it. */
  async find(ref: SessionRef & { expectedSessionId?: string }): Promise<Session> {
    const name = this.nameOf(ref);
    const session = await describeSession(this.connection, this.config, name);
    if (!session) throw new Failure('not-found', reason('home.unknownSession', { key: name.key }));
    if (ref.expectedSessionId !== undefined && ref.expectedSessionId !== session.row.sessionId) {
      throw new Failure('conflict', reason('home.sessionChanged'));
    }
    return session;
  }

  /** Brings clients up to date after an action. If the socket has just closed, the next one lists everything anyway. */
  async catchUp(name?: SessionName): Promise<void> {
    if (this.files) await this.files.refresh().then(() => this.files?.stores.refreshed());
    else await (name ? this.mirror.refresh(name) : this.mirror.reload()).catch(() => {});
  }

  async readZone(): Promise<void> {
    this.zone = (await readRemoteZone(this.connection, this.options.clock.zone)) ?? this.zone;
  }

  private async prepare({ snapshot }: Hello): Promise<void> {
    const dir = snapshot?.stateDir;
    const home = this.options.local?.home;
    if (home && dir && realPath(dir) !== realPath(home.dir)) {
      throw new Failure('refused', reason('attach.otherHome', { url: this.connection.target.url, dir }));
    }
    await this.connection.request('sessions.subscribe', {});
    await this.readZone();
    if (!this.files) await this.mirror.reload();
  }
}
