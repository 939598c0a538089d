import type { ApiEvent, Backend, Input, OperationName, Output } from '../../shared/api';
import { whyNotThroughOpenClaw } from '../../shared/attach/refusals';
import { Failure, toFailure } from '../../shared/failure';
import type { Home } from '../home/home';
import { ReportOnce } from '../home/report-once';
import { OwnHome } from '../operations/own-home';
import type { Reading } from '../operations/reading';
import { Dispatcher } from './dispatcher';

/** Looking at a few files' signatures costs less than watching folders of thousands, and works on any disk. */
const FOLLOW_EVERY_MS = 500;

const WITHOUT_A_HOME: readonly OperationName[] = ['home.state', 'home.refresh', 'serve.set'];

/** The contract, served from a home's files. While it has a subscriber, it follows outside changes. */
export class LocalBackend implements Backend {
  readonly own: OwnHome;
  private readonly dispatcher: Dispatcher;
  private lastShown?: Reading;
  private followTimer?: NodeJS.Timeout;
  private following = false;
  private lastState = '';
  private readonly troubles = new ReportOnce((error) => this.home.report(error));

  constructor(private readonly home: Home) {
    this.own = new OwnHome(home, this);
    this.dispatcher = new Dispatcher((domain) => domain.ownHandlers?.(this.own));
    home.stateChanged.listen(() => {
      if (this.following) this.announceState().catch(home.report);
    });
  }

  async call<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    try {
      const shown = await this.own.chooseSource();
      this.lastShown ??= shown;
      const handle = await this.dispatcher.prepare(shown, name, input);
      if (!WITHOUT_A_HOME.includes(name)) this.home.assertPresent();
      const refusal = this.home.owner.kind === 'stopped' && whyNotThroughOpenClaw(name);
      if (refusal) throw new Failure('read-only', refusal);
      this.own.records.refreshOwnFiles();
      return (await handle()) as Output<Name>;
    } catch (error) {
      throw toFailure(error);
    }
  }

  subscribe(listener: (event: ApiEvent) => void): () => void {
    if (!this.following) this.followLater();
    this.following = true;
    return this.home.events.listen(listener);
  }

  async close(): Promise<void> {
    this.following = false;
    clearTimeout(this.followTimer);
    await this.own.close();
  }

  private async announceState(): Promise<void> {
    // It brings the whole contract with it, which a single command has no need of.
    const { homeState } = await import('../operations/home-state');
    const shown = await this.own.chooseSource();
    await shown.source.stores();
    const state = homeState(this.own);
    const text = JSON.stringify(state);
    if (text !== this.lastState) this.home.emit('home.changed', state);
    this.lastState = text;
    if (this.lastShown && shown !== this.lastShown) this.home.emit('home.reloaded', null);
    this.lastShown = shown;
  }

  private followLater(): void {
    this.followTimer = setTimeout(async () => {
      try {
        await this.home.refresh();
        this.own.records.refreshOwnFiles();
        await this.announceState();
        this.troubles.clear();
      } catch (error) {
        this.troubles.report(error);
      }
      if (this.following) this.followLater();
    }, FOLLOW_EVERY_MS).unref();
  }
}
