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
  return mode === 'attached' || /^home\.(openclaw|sqlite)/.test(modeReason?.code ?? '');
}

/**
 * Remembers Serve by the home's real path, and turns it on again when that home is next opened. Turning it off, or
 * seeing OpenClaw, forgets it; quitting does not. Returns a way to ask whether we serve now.
 */
export function rememberServing(host: Host, settings: Settings, report: (problem: Reason) => void): () => boolean {
  let serving = false;

  function remember(dir: string, on: boolean): void {
    const { servedHomes } = settings.data;
    if (servedHomes.includes(dir) === on) return;
    settings.update({ servedHomes: on ? [...servedHomes, dir] : servedHomes.filter((other) => other !== dir) });
  }

  function follow(dir: string, state: HomeState): void {
    const before = serving;
    serving = isServingHere(state);
    if (serving !== before || isOpenClaws(state)) remember(dir, serving);
  }

  async function resume(home: OpenHome, dir: string): Promise<void> {
    const state = await home.backend.call('home.state', {});
    if (host.home !== home) return;
    if (isOpenClaws(state)) remember(dir, false);
    else if (state.mode !== 'served') await home.backend.call('serve.set', { on: true });
  }

  host.onHome((home) => {
    serving = false;
    if (!home?.dir || !settings.data.servedHomes.includes(home.dir)) return;
    resume(home, home.dir).catch((error) =>
      report(reason('desktop.serveNotResumed', { problem: toFailure(error).reason })),
    );
  });
  host.onEvent(({ name, payload }, { dir }) => {
    if (name === 'home.changed' && dir) follow(dir, payload);
  });
  return () => serving;
}
