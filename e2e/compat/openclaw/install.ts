import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Generation } from '../../../shared/config/schema';

/** The release that stands for each generation. */
export const OPENCLAW_VERSIONS = { json: '2026.7.35', sqlite: '2026.9.6' } as const;

export type Installation = Readonly<{ generation: Generation; version: string; node: string; entry: string }>;

const cacheDir = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tidewatch');

function run(command: string, args: string[]): void {
  execFileSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'] });
}

/** Both releases run on Node 24 from 24.16. */
function nodeForOpenClaw(): string {
  const [major, minor = 0] = process.versions.node.split('.').map(Number);
  if (major === 24 && minor >= 16) return process.execPath;
  const prefix = join(cacheDir, 'node-24');
  const node = join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;
  try {
    run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'nodejs>=24.16,<25']);
  } catch (cause) {
    throw new Error('OpenClaw needs Node 24.16 or a later 24. Run this on one, or install micromamba.', { cause });
  }
  return node;
}

/** Installs into a cache outside the checkout, once. Gives the package's folder. */
export function installPackage(name: string, version: string): string {
  const prefix = join(cacheDir, `${name}-${version}`);
  // npm writes this file last, so an install that was interrupted is done again.
  if (!existsSync(join(prefix, 'node_modules', '.package-lock.json'))) {
    console.error(`Installing ${name} ${version} into ${prefix}`);
    mkdirSync(prefix, { recursive: true });
    const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];
    run('npm', ['install', '--ignore-scripts', ...quiet, '--prefix', prefix, `${name}@${version}`]);
  }
  return join(prefix, 'node_modules', name);
}

export function installOpenClaw(generation: Generation, version: string = OPENCLAW_VERSIONS[generation]): Installation {
  const node = nodeForOpenClaw();
  return { generation, version, node, entry: join(installPackage('openclaw', version), 'openclaw.mjs') };
}
