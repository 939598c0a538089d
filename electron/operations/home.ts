import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import type { DomainHandlers } from '../backend/handlers';
import { homeState } from '../backend/home-state';
import type { Runtime } from '../backend/runtime';
import { realPath } from '../store/files';

export { homeOperations as operations } from '../../shared/api/home';

export function createHandlers({ home, feed }: Runtime): DomainHandlers<'home'> {
  return {
    'home.state': async () => {
      await home.stores.refreshed();
      return homeState(home);
    },

    'home.refresh': async () => {
      home.stateChanged.send();
      await feed.recheck();
      return null;
    },

    'home.confirmStore': ({ path }) =>
      home.write(async (tx) => {
        if (!home.stores.all().some((store) => realPath(store.path) === path)) {
          throw new Failure('not-found', reason('store.missing', { file: path }));
        }
        await home.settings.update(tx, (settings) => ({
          ...settings,
          confirmedStores: [...settings.confirmedStores, { home: realPath(home.dir), path }],
        }));
        home.stateChanged.send();
        return null;
      }),
  };
}
