import type { Backend } from '../../shared/api';
import type { Serving } from '../gateway/serving';
import type { Home } from '../home/home';
import { SessionFeed } from './session-feed';

/** What handlers work with. */
export class Runtime {
  readonly feed: SessionFeed;
  /** Set while the home is served from this process. */
  serving?: Serving;
  private readonly closers: (() => void | Promise<void>)[] = [];

  constructor(
    readonly home: Home,
    readonly backend: Backend,
  ) {
    this.feed = new SessionFeed(home);
  }

  /** Whether replies can be delivered on a channel right now. */
  isConnected: (channel: string) => boolean = () => false;

  /** Whatever a handler starts, it stops here. The last one added is stopped first. */
  onClose(close: () => void | Promise<void>): void {
    this.closers.unshift(close);
  }

  async close(): Promise<void> {
    for (const close of this.closers) await close();
    await this.home.close();
    this.feed.close();
  }
}
