// Loaded into a Tidewatch process, this notes every path that it changes in the file that WRITE_LOG names.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const log = fs.openSync(process.env.WRITE_LOG, 'a');
const CHANGES = /^(writeFile|appendFile|mkdir|mkdtemp|rm|rmdir|unlink|truncate|l?chmod|l?utimes|createWriteStream)$/;
const MOVES = /^(rename|copyFile|cp|link|symlink)$/;

function changedPaths(name, [first, second]) {
  if (MOVES.test(name)) return [first, second];
  const opensToWrite = typeof second === 'number' ? second & 3 : typeof second === 'string' && second !== 'r';
  return name !== 'open' || opensToWrite ? [first] : [];
}

for (const api of [fs, fs.promises]) {
  for (const property of Object.keys(api)) {
    const name = property.replace(/Sync$/, '');
    if (name !== 'open' && !CHANGES.test(name) && !MOVES.test(name)) continue;
    const original = api[property];
    api[property] = (...args) => {
      for (const path of changedPaths(name, args)) fs.writeSync(log, `${path}\n`);
      return original(...args);
    };
  }
}
syncBuiltinESMExports();
