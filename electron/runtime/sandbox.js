import { join } from 'node:path';

/**
 * Some systems, Ubuntu 24.04 among them, deny the namespaces that Chromium's sandbox uses. Its helper must then be root's.
 * @param {string} executable @param {string} output What Electron wrote as it failed. @returns {string | undefined}
 */
export function sandboxAdvice(executable, output) {
  if (!/SUID sandbox|No usable sandbox/.test(output)) return undefined;
  const helper = `'${join(executable, '../chrome-sandbox').replaceAll("'", "'\\''")}'`;
  const command = `sudo chown root ${helper} && sudo chmod 4755 ${helper}`;
  return `This system does not let Electron set up its sandbox. Run this once, then try again:\n\n  ${command}\n`;
}
