// The floors on a database: Node reads and parses every row, or reads and unpacks every event, and does nothing else.
const { DatabaseSync } = require('node:sqlite');
const { zstdDecompressSync } = require('node:zlib');

const [what, file] = process.argv.slice(2);
const database = new DatabaseSync(`${require('node:url').pathToFileURL(file)}?immutable=1`, { readOnly: true });
let count = 0;
if (what === 'rows') {
  const rows = database.prepare('SELECT entry_json FROM session_nodes').all();
  count = rows.map((row) => JSON.parse(row.entry_json)).length;
} else {
  const events = database.prepare('SELECT event_json, event_zstd FROM transcript_events');
  events.setReturnArrays(true);
  for (const [json, packed] of events.iterate()) count += (json ?? zstdDecompressSync(packed)).length > 0;
}
console.log(count);
