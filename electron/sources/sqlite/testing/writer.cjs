// Stands in for OpenClaw as the writer of a database. It is a process of its own, as locks between processes differ
// from those within one. Each line that it reads is a list of statements, and is answered with a line.
const { createInterface } = require('node:readline');

// The project's Node types know neither.
const { DatabaseSync } = Object(process.getBuiltinModule('node:sqlite'));
const { zstdCompressSync } = Object(process.getBuiltinModule('node:zlib'));

const database = new DatabaseSync(process.argv[2] ?? '');
database.function('zstd', (/** @type {string} */ text) => zstdCompressSync(text));
const prepared = new Map();

/** @param {[string, ...unknown[]]} statement @returns {unknown[]} */
function run([sql, ...values]) {
  if (!prepared.has(sql)) prepared.set(sql, database.prepare(sql));
  return prepared.get(sql).all(...values);
}

createInterface({ input: process.stdin })
  .on('line', (line) => {
    try {
      console.log(JSON.stringify({ rows: JSON.parse(line).map(run).at(-1) }));
    } catch (error) {
      console.log(JSON.stringify({ error: String(error) }));
    }
  })
  .on('close', () => database.close());
