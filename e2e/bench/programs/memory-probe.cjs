// Loaded into a command. As it ends, leaves its peak resident size, in kilobytes, in the file that PEAK_FILE names.
process.on('exit', () => {
  require('node:fs').writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS));
});
