import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import type { Backend } from '../../shared/api';
import type { StoreChoice } from '../../shared/api/sessions';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { openBackend } from '../backend/open';
import { expandPath, resolveStateDir, userDataDir } from '../home/location';
import { printError } from './output';
import { type RemoteFlags, remoteGateway } from './remote';

/** The flags of `tidewatch` and of `tidewatch sessions`, which their subcommands take too. */
export type CommonFlags = RemoteFlags &
  Readonly<{
    stateDir?: string;
    json?: boolean;
    agent?: string;
    allAgents?: boolean;
    store?: string;
  }>;

export function storeChoiceOf({ agent, allAgents }: CommonFlags): StoreChoice {
  return { agentId: agent, allAgents };
}

async function openNamed(flags: CommonFlags): Promise<Backend> {
  if (flags.url && flags.store) throw new Failure('invalid-input', reason('connect.storeWithUrl'));
  const remote = remoteGateway(flags);
  if (remote) return (await import('../backend/attached')).openGateway({ ...remote, dataDir: userDataDir() });

  const stateDir = resolveStateDir(flags.stateDir);
  const storeFile = flags.store === undefined ? undefined : expandPath(flags.store);
  // A mistyped path must not pass for a home with no sessions.
  if (storeFile && !existsSync(storeFile)) throw new Failure('not-found', reason('store.missing', { file: storeFile }));
  if (!storeFile && !existsSync(stateDir)) throw new Failure('not-found', reason('home.missing', { dir: stateDir }));
  return openBackend({ stateDir, storeFile });
}

/** Opens the home or the gateway that the flags name, runs the command's work, and closes it. */
export async function withBackend<Flags extends object = object>(
  command: Command,
  work: (backend: Backend, flags: CommonFlags & Flags) => Promise<void>,
): Promise<void> {
  const flags = command.optsWithGlobals<CommonFlags & Flags>();
  const backend = await openNamed(flags);
  await work(backend, flags).finally(() => backend.close());
}

/** An answer from a stand-in, be it another store or the socket, must not pass for one from what the home names. */
export async function noteStandIn(backend: Backend): Promise<void> {
  const { modeReason, limitedBy } = await backend.call('home.state', {});
  if (modeReason?.code === 'store.standIn') printError(modeReason);
  if (limitedBy) printError(limitedBy);
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const number = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
    if (number >= least && number <= most) return number;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  };
}
