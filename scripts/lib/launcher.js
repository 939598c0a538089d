import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './steps.js';

/** V8 compiles a function at its first call, so the bytecode holds what these commands run. */
const REHEARSED = [
  ['status'],
  ['sessions', '--json'],
  ['sessions', 'cleanup', '--dry-run'],
  ['sessions', 'search', 'a'],
];

/** @param {string} dir @returns {void} */
function writeSampleHome(dir) {
  const sessionsDir = join(dir, 'agents/main/sessions');
  const config = {
    session: { dmScope: 'per-peer', reset: { idleMinutes: 60 } },
    agents: { defaults: { model: 'a/b' }, list: [{ id: 'main' }] },
    models: { providers: { a: { models: [{ id: 'b', contextWindow: 1000 }] } } },
    channels: { telegram: { dmPolicy: 'allowlist', allowFrom: ['1'] } },
  };
  const rows = {
    'agent:main:direct:1': { sessionId: 'a', updatedAt: Date.now(), totalTokens: 1 },
    'agent:main:hook:1': { sessionId: 'b', updatedAt: 1 },
  };
  mkdirSync(sessionsDir, { recursive: true });
  writeFileSync(join(dir, 'openclaw.json'), JSON.stringify(config));
  writeFileSync(join(sessionsDir, 'sessions.json'), JSON.stringify(rows, null, 2));
  writeFileSync(join(sessionsDir, 'b.jsonl'), '{"type":"message","message":{"role":"user","content":"a"}}\n');
}

/** Puts the `tidewatch` command in a built bundle, with the bytecode that it loads. @param {string} dist @returns {void} */
export function addLauncher(dist) {
  const command = join(dist, 'cli/index.js');
  copyFileSync(join(ROOT, 'electron/cli/launcher.cjs'), command);
  chmodSync(command, 0o755);
  writeFileSync(join(dist, 'cli/package.json'), '{ "type": "commonjs" }\n');

  const home = mkdtempSync(join(tmpdir(), 'tidewatch-build-'));
  try {
    writeSampleHome(home);
    const rehearse = join(home, 'rehearse.cjs');
    writeFileSync(rehearse, `process.on('exit', require(${JSON.stringify(command)}).saveBytecode);`);
    // With none of the builder's variables, which could name a real home or config.
    for (const args of REHEARSED) execFileSync(process.execPath, [rehearse, ...args, '--state-dir', home], { env: {} });
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
