import { ensureElectron } from '../../../runtime/electron.js';
import { runtimeLack } from '../runtime';

export type NodeCommand = Readonly<{ executable: string; env: Readonly<Record<string, string>> }>;

/** A Node that has `node:sqlite`: this one, or else the one inside Electron. */
export async function sqliteNode(): Promise<NodeCommand> {
  const executable = runtimeLack() ? (await ensureElectron()).executable : process.execPath;
  return { executable, env: { ELECTRON_RUN_AS_NODE: '1' } };
}
