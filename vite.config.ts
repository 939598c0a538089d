import { builtinModules } from 'node:module';
import { join } from 'node:path';
import tailwind from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig } from 'vite';

const at = (path: string): string => join(import.meta.dirname, path);
const external = ['electron', ...builtinModules, /^node:/];

export default defineConfig({
  root: at('renderer'),
  cacheDir: at('node_modules/.vite'),
  plugins: [react(), tailwind()],
  builder: {},
  // Markdown is parsed in a worker, where the browser build of its entity decoder would find no `document`.
  resolve: { conditions: ['worker', ...defaultClientConditions] },
  environments: {
    client: {
      build: {
        outDir: at('dist/renderer'),
        emptyOutDir: true,
        target: 'chrome146',
        license: { fileName: 'licenses.md' },
        modulePreload: { polyfill: false },
        // The page's policy allows no font from a data: address.
        assetsInlineLimit: 0,
        reportCompressedSize: false,
        chunkSizeWarningLimit: 2000,
        rolldownOptions: {
          // Vite would build a worker apart, and leave its libraries out of the licences.
          input: { index: at('renderer/index.html'), 'markdown-worker': at('renderer/transcript/parsing/worker.ts') },
          output: {
            entryFileNames: ({ name }) => (name === 'index' ? 'assets/[name]-[hash].js' : '[name].js'),
            // V8 then compiles the first script as it arrives, on another thread, and not function by function later.
            postBanner: ({ isEntry }) => (isEntry ? '//# allFunctionsCalledOnLoad' : ''),
          },
        },
      },
    },
    // The app, the command line and the worker thread share their chunks, and each `await import()` stays a file of its own.
    node: {
      consumer: 'server',
      resolve: { noExternal: true },
      build: {
        outDir: at('dist'),
        emptyOutDir: false,
        copyPublicDir: false,
        target: 'node20.19',
        license: { fileName: 'licenses.md' },
        reportCompressedSize: false,
        rolldownOptions: {
          input: {
            'main/index': at('electron/desktop/launcher.ts'),
            'cli/index': at('electron/cli/launcher.ts'),
            'worker/index': at('electron/sources/worker.ts'),
          },
          // Native speed-ups that the socket libraries try to load, and do without.
          external: [...external, 'bufferutil', 'utf-8-validate', 'zlib-sync'],
          // CommonJS starts sooner than modules do.
          output: {
            format: 'cjs',
            dynamicImportInCjs: false,
            comments: false,
            // Text that is all ASCII loads with no decoding, into half the memory.
            minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
            entryFileNames: ({ name }) => (name === 'cli/index' ? '[name].js' : '[name].cjs'),
            chunkFileNames: 'chunks/[name]-[hash].cjs',
          },
        },
      },
    },
    // A sandboxed preload can only be one CommonJS file.
    preload: {
      consumer: 'server',
      resolve: { noExternal: true },
      build: {
        outDir: at('dist/preload'),
        emptyOutDir: true,
        copyPublicDir: false,
        rolldownOptions: {
          input: at('electron/desktop/preload.ts'),
          external: ['electron'],
          output: { format: 'cjs', entryFileNames: 'index.cjs' },
        },
      },
    },
  },
});
