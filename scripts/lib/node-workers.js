import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

const SUFFIX = '?nodeWorker';

/** Unit tests have no bundle, and a thread cannot load TypeScript. @param {string} entry @returns {Promise<URL>} */
async function bundleAlone(entry) {
  const outDir = join(import.meta.dirname, '../../node_modules/.vite/workers', basename(entry, '.ts'));
  mkdirSync(outDir, { recursive: true });
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr: entry, outDir, emptyOutDir: false, rolldownOptions: { output: { entryFileNames: 'index.mjs' } } },
  });
  return pathToFileURL(join(outDir, 'index.mjs'));
}

/**
 * `import start from './job?nodeWorker'` gives a function that runs that file in a worker thread.
 * @returns {import('vite').Plugin}
 */
export function nodeWorkers() {
  return {
    name: 'node-workers',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const entry = id.slice(0, -SUFFIX.length);
      const address =
        this.environment.mode === 'build'
          ? `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'chunk', id: entry })}`
          : JSON.stringify(await bundleAlone(entry));
      return `import { Worker } from 'node:worker_threads';
export default (options) => new Worker(new URL(${address}), options);`;
    },
  };
}
