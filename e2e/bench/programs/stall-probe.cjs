// Loaded into a gateway. On SIGUSR2, says how long its event loop was held at most since the last signal.
const delay = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 });
delay.enable();
process.on('SIGUSR2', () => {
  console.log(`Longest stall ${delay.max / 1e6}`);
  delay.reset();
});
