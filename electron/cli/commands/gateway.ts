import { once } from 'node:events';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import type { Backend } from '../../../shared/api';
import type { HomeState } from '../../../shared/api/home';
import { DEFAULT_PORT } from '../../../shared/api/serve';
import { Failure, toFailure } from '../../../shared/failure';
import { reason } from '../../../shared/words';
import { openBackend } from '../../backend/open';
import { createHome } from '../../home/create-home';
import { expandPath, isForeignPath, resolveStateDir } from '../../home/location';
import { hasDeadLink, makeFolder, realPath } from '../../store/files';
import { printable, printError, printLines } from '../output';
import { type CommonFlags, wholeNumber } from '../run';

type GatewayFlags = Omit<CommonFlags, 'store'> & Readonly<{ port: number; store?: readonly string[] }>;

/** Naming a store for the first time makes its folder. At any later start, a missing folder is a disk that is away. */
async function makeFolderOf(path: string): Promise<void> {
  if (!hasDeadLink(path)) await makeFolder(dirname(path));
}

/** Naming the store that the home's own is shown for says that it does belong on this machine. */
async function stateWith(backend: Backend, named: readonly string[]): Promise<HomeState> {
  const state = await backend.call('home.state', {});
  if (state.modeReason?.code !== 'store.standIn') return state;
  for (const { standsInFor: path } of state.stores) {
    if (path && !isForeignPath(path) && named.includes(realPath(path))) await makeFolderOf(path);
  }
  return backend.call('home.state', {});
}

async function confirmStore(backend: Backend, path: string): Promise<void> {
  await makeFolderOf(path);
  await backend.call('home.confirmStore', { path });
}

async function serve({ stateDir, url, port, store = [] }: GatewayFlags): Promise<void> {
  if (url !== undefined) throw new Failure('invalid-input', reason('attach.no.ownGateway'));
  const dir = resolveStateDir(stateDir);
  await createHome(dir, { withConfig: false });
  const backend = await openBackend({ stateDir: dir });
  const stopAsked = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  try {
    const named = store.map((file) => realPath(expandPath(file)));
    const state = await stateWith(backend, named);
    if (state.configProblem) throw new Failure('config-invalid', state.configProblem);
    if (state.modeReason) throw new Failure('read-only', state.modeReason);

    for (const { unconfirmedPath: path } of state.stores) {
      if (path && named.includes(path)) await confirmStore(backend, path);
      else if (path) printError(reason('store.outside', { file: path }));
    }

    const displaced = new Promise<never>((_, reject) => {
      backend.subscribe((event) => {
        if (event.name === 'home.trouble') printError(event.payload);
        if (event.name === 'chat.activity' && /-failed$|^maintenance$/.test(event.payload.kind))
          printError(event.payload.reason);
        if (event.name === 'serve.stopped') reject(new Failure('read-only', event.payload));
      });
    });
    const serving = await backend.call('serve.set', { on: true, port });
    // One stray error, from a library's timer for instance, must not end every chat that is being served.
    process.stderr.on('error', () => {});
    process.on('uncaughtException', (error) => printError(toFailure(error).reason));
    printLines([`Listening on http://127.0.0.1:${serving?.port}`]);
    if (!process.env.TIDEWATCH_TOKEN)
      printLines([printable(reason('serve.tokenIn', { file: serving?.tokenFile ?? '' }))]);
    await Promise.race([stopAsked, displaced]);
  } finally {
    await backend.close();
  }
}

export function addGateway(program: Command): void {
  program
    .command('gateway')
    .description('serve the home with no window: channels, HTTP, cron, heartbeat and maintenance')
    .option('--port <number>', 'the loopback port; 0 for any', wholeNumber(0, 65535), DEFAULT_PORT)
    .option('--store <file...>', 'confirm, for good, that these stores outside the home may be written')
    .action((_, command: Command) => serve(command.optsWithGlobals()));
}
