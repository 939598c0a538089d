/** Made by `scripts/lib/node-workers.js`. */
declare module '*?nodeWorker' {
  import type { Worker, WorkerOptions } from 'node:worker_threads';
  export default function start(options?: WorkerOptions): Worker;
}
