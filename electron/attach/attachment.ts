import { Failure } from '../../shared/failure';
import type { Zone } from '../../shared/time/zone';
import { reason } from '../../shared/words';
import type { Clock } from '../home/clock';
import { readRemoteZone } from '../sources/socket/settings';
import { realPath } from '../store/files';
import { GatewayConnection } from './connection';
import type { Hello } from './socket';
import type { GatewayTarget } from './target';

export type AttachOptions = Readonly<{
  target: GatewayTarget;
  clock: Clock;
  /** The home that the gateway must be running on, where that is on this machine. */
  homeDir?: string;
  /** The connection is not ready until this has ended. */
  onConnected(): Promise<void>;
}>;

/** A connection to the right gateway, with its events subscribed to and its time zone known. */
export class Attachment {
  readonly connection: GatewayConnection;
  /** In the gateway's zone, once that is known. */
  readonly clock: Clock;
  zone?: Zone;

  constructor(private readonly options: AttachOptions) {
    const { target, clock } = options;
    this.clock = { nowMs: () => clock.nowMs(), zone: (atMs) => (this.zone ?? clock.zone)(atMs) };
    this.connection = new GatewayConnection(target, (hello) => this.prepare(hello));
  }

  async readZone(): Promise<void> {
    this.zone = (await readRemoteZone(this.connection, this.options.clock.zone)) ?? this.zone;
  }

  private async prepare({ snapshot }: Hello): Promise<void> {
    const { homeDir, onConnected } = this.options;
    const dir = snapshot?.stateDir;
    if (homeDir && dir && realPath(dir) !== realPath(homeDir)) {
      throw new Failure('refused', reason('attach.otherHome', { url: this.connection.url, dir }));
    }
    await this.connection.request('sessions.subscribe', {});
    await this.readZone();
    await onConnected();
  }
}
