import type { HomeState } from '../../shared/api/home';
import { toFailure } from '../../shared/failure';
import { type Reason, reason } from '../../shared/words';
import type { Host, OpenHome } from './host';
import type { Settings } from './settings';

/** True when this process serves, and not another Tidewatch that it goes through. */
export function isServingHere({ mode, serving }: HomeState): boolean {
  return serving !== null && mode !== 'served';
}

function isOpenClaws({ mode, modeReason }: HomeState): boolean {
  return mode === 'attached' || /^(home\.openclaw|home\.sqlite|database\.|attach\.)/.test(modeReason?.code ?? '');
}

/**
 * Remembers Serve by the home's real path, and turns it on again when that home is next opened. Turning it off, or
 * seeing OpenClaw, forgets it; quitting does not. Returns a way to ask whether we serve now.
 */
export function rememberServing(host: Host, settings: Settings, report: (problem: Reason) => void): () => boolean {
  let serving = false;

  function remember(dir: string, port: number | undefined): void {
    const others = settings.data.servedHomes.filter((served) => served.dir !== dir);
    settings.update({ servedHomes: port === undefined ? others : [...others, { dir, port }] });
  }

  function follow(dir: string, state: HomeState): void {
    const before = serving;
    serving = isServingHere(state);
    if (serving) remember(dir, state.serving?.port);
    else if (before || isOpenClaws(state)) remember(dir, undefined);
  }

  async function resume(home: OpenHome, dir: string, port: number): Promise<void> {
    const state = await home.backend.call('home.state', {});
    if (host.home !== home) return;
    if (isOpenClaws(state)) remember(dir, undefined);
    else if (state.mode !== 'served') await home.backend.call('serve.set', { on: true, port });
  }

  host.onHome((home) => {
    serving = false;
    const served = settings.data.servedHomes.find(({ dir }) => dir === home?.dir);
    if (!home || !served) return;
    resume(home, served.dir, served.port).catch((error) =>
      report(reason('desktop.serveNotResumed', { problem: toFailure(error).reason })),
    );
  });
  host.onEvent(({ name, payload }, { dir }) => {
    if (name === 'home.changed' && dir) follow(dir, payload);
  });
  return () => serving;
}
