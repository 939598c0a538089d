import { parentPort } from 'node:worker_threads';
import { readCallFiles } from './json/read-calls';
import { readFiles } from './json/read-files';
import { searchFiles } from './json/search-files';
import { readTranscripts } from './sqlite/scans';

/** All that a worker thread does. It only reads, and keeps nothing of a home between two calls. */
const scans = { readFiles, readCallFiles, searchFiles, readTranscripts };

export type Scans = typeof scans;
export type ScanCall = Readonly<{ id: number; name: keyof Scans; input: unknown }>;
export type ScanAnswer = Readonly<{ id: number } & ({ value: unknown } | { error: unknown })>;

async function answer({ id, name, input }: ScanCall): Promise<ScanAnswer> {
  try {
    return { id, value: await scans[name](input as never) };
  } catch (error) {
    return { id, error };
  }
}

parentPort?.on('message', async (call: ScanCall) => parentPort?.postMessage(await answer(call)));
