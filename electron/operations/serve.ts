import PQueue from 'p-queue';
import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';
import { gatewayOf } from '../gateway/gateway';
import { startServing, tokenFile } from '../gateway/serving';

export { serveOperations as operations } from '../../shared/api/serve';

export function createHandlers(runtime: Runtime): DomainHandlers<'serve'> {
  const { home } = runtime;
  const switches = new PQueue({ concurrency: 1 });

  const turn = (on: boolean, port?: number): Promise<void> =>
    switches.add(async () => {
      if (on) runtime.serving ??= await startServing(runtime, port);
      else await runtime.serving?.stop().finally(() => (runtime.serving = undefined));
    });

  // Made first, so that it is closed after the serving that feeds it.
  const gateway = gatewayOf(runtime);
  runtime.onClose(() => {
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
