#!/usr/bin/env node
// The `tidewatch` command. Compiling the bundle would take longer than most commands do, so the build leaves V8's
// bytecode beside its files, and this loads the two together. Node 20 has no `module.enableCompileCache`.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');

/** @type {Map<string, { exports: unknown, script: Script }>} */
const chunks = new Map();

/** Any other Node finds no such file, and compiles the source as usual. @param {string} file @returns {string} */
function bytecodePath(file) {
  return `${file}.${process.version}-${process.platform}-${process.arch}.bytecode`;
}

/** @param {string} file @returns {unknown} */
function load(file) {
  const known = chunks.get(file);
  if (known) return known.exports;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  const cachedData = existsSync(bytecodePath(file)) ? readFileSync(bytecodePath(file)) : undefined;
  const chunk = { exports: {}, script: new Script(source, { filename: file, cachedData }) };
  chunks.set(file, chunk);
  const dir = dirname(file);
  /** @param {string} id */
  const requireInChunk = (id) => (id.startsWith('.') ? load(join(dir, id)) : require(id));
  chunk.script.runInThisContext()(chunk.exports, requireInChunk, chunk, file, dir);
  return chunk.exports;
}

/** For the build: keeps all that has been compiled so far. @returns {void} */
exports.saveBytecode = () => {
  for (const [file, { script }] of chunks) writeFileSync(bytecodePath(file), script.createCachedData());
};

load(join(__dirname, 'program.cjs'));
