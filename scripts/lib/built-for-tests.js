// Unit tests start the worker thread and the command line, which run only as built.
export { ensureBuilt as setup } from './build.js';
