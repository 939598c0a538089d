import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { realPath } from '../store/files';
import type { OwnHandlers } from './handlers';
import { homeState } from './home-state';
import type { OwnHome } from './own-home';

export { homeOperations as operations } from '../../shared/api/home';

export function ownHandlers(own: OwnHome): OwnHandlers<'home'> {
  const { home, records } = own;
  return {
    'home.state': async () => {
      await own.shown.source.stores();
      return homeState(own);
    },

    'home.refresh': async () => {
      home.stateChanged.send();
      await own.shown.feed.recheck();
      return null;
    },

    'home.services': () => {
      throw new Failure('refused', reason('attach.no.openClaw'));
    },

    'home.confirmStore': ({ path }) =>
      home.write(async (tx) => {
        if (!records.stores.all().some((store) => realPath(store.path) === path)) {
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
