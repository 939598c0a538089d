// The floor of a command: Node reads and parses the store, and does nothing else.
const store = JSON.parse(require('node:fs').readFileSync(process.argv[2], 'utf8'));
console.log(Object.keys(store).length);
