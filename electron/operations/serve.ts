import PQueue from 'p-queue';
import { startServing, tokenFile } from '../gateway/serving';
import type { OwnHandlers } from './handlers';
import type { OwnHome } from './own-home';

export { serveOperations as operations } from '../../shared/api/serve';

export async function ownHandlers(own: OwnHome): Promise<OwnHandlers<'serve'>> {
  const { home } = own;
  const gateway = await own.gateway();
  const switches = new PQueue({ concurrency: 1 });

  const turn = (on: boolean, port?: number): Promise<void> =>
    switches.add(async () => {
      if (on) own.serving ??= await startServing(gateway, own.backend, port);
      else await own.serving?.stop().finally(() => (own.serving = undefined));
    });

  own.onClose(() => {
    // First, or the operator's next waiting message would begin while the turn before it is being stopped.
    gateway.inbox.close();
    return turn(false);
  });
  home.stateChanged.listen(() => {
    if (home.owner.kind === 'none' || !home.serving) return;
    home.emit('serve.stopped', home.owner.reason);
    turn(false).catch(home.report);
  });

  return {
    'serve.set': async ({ on, port }) => {
      await turn(on, port);
      return home.serving && { port: home.serving.port, tokenFile: tokenFile(home).path };
    },
  };
}
