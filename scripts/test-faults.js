// The fault journeys of `npm test`, at full length, and the window's crash recovery with them.
process.env.TIDEWATCH_KILLS ??= '500';
process.argv.push('--grep', 'faults/|crash');
await import('./e2e.js');

export {};
