import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer, text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { MB } from './homes';

type Env = Readonly<Record<string, string>>;

/** The path of one of the floors and probes in `programs/`. */
export function program(name: string): string {
  return join(import.meta.dirname, 'programs', name);
}

/** Milliseconds from spawn to exit, for a command that succeeds and whose output passes `check`. */
export async function timeCommand(
  [command = '', ...args]: readonly string[],
  env: Env,
  check: (stdout: string) => void,
): Promise<number> {
  const startMs = performance.now();
  const child = spawn(command, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = Promise.all([buffer(child.stdout), text(child.stderr)]);
  const [status] = await once(child, 'exit');
  const ms = performance.now() - startMs;
  const [stdout, stderr] = await output;
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${status}: ${stderr}`);
  check(stdout.toString());
  return ms;
}

function ps(field: string, pid: number | undefined): string {
  return execFileSync('ps', ['-o', `${field}=`, '-p', String(pid)], { encoding: 'utf8' }).trim();
}

export function residentMb(pid: number | undefined): number {
  return (Number(ps('rss', pid)) * 1024) / MB;
}

/** Resolves once the process has been found asleep several times running. */
export async function untilAsleep(pid: number | undefined): Promise<void> {
  for (let asleep = 0; asleep < 4; await sleep(10)) asleep = /^[SI]/.test(ps('state', pid)) ? asleep + 1 : 0;
}

/** A program that stays, and says on its output what it has reached. */
export class Running {
  readonly startMs = performance.now();
  readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: AsyncIterator<string>;
  private readonly stderr: Promise<string>;
  private readonly exited: Promise<unknown>;

  constructor([command = '', ...args]: readonly string[], env: Env) {
    this.child = spawn(command, args, { env });
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    this.stderr = text(this.child.stderr);
    this.exited = once(this.child, 'exit');
  }

  /** The rest of the next line that starts with `prefix`. */
  async says(prefix: string): Promise<string> {
    for (let line = await this.lines.next(); !line.done; line = await this.lines.next()) {
      if (line.value.startsWith(prefix)) return line.value.slice(prefix.length).trim();
    }
    throw new Error(`It ended before saying "${prefix}": ${await this.stderr}`);
  }

  async stop(): Promise<void> {
    this.child.kill();
    await this.exited;
  }
}
