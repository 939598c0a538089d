import { MINUTE_MS, SECOND_MS } from '../../shared/time/units';

const ASK_TIMEOUT_MS = 10 * SECOND_MS;
/** An owner is looked for every few seconds, and PowerShell is slow to start. */
const KEPT_MS = MINUTE_MS;
/** For a clock that was set back between a program's start and its lock. */
const SLACK_MS = MINUTE_MS;

const starts = new Map<number, Promise<number>>();

async function outputOf(program: string, args: string[]): Promise<string> {
  const { execFile } = await import('node:child_process');
  const options = { env: { ...process.env, LC_ALL: 'C', TZ: 'UTC' }, timeout: ASK_TIMEOUT_MS, windowsHide: true };
  return new Promise((resolve) => {
    execFile(program, args, options, (_, output) => resolve(output.trim())).stdin?.end();
  });
}

/** NaN where the system does not say. */
async function startedAtMs(pid: number): Promise<number> {
  if (process.platform !== 'win32') {
    const started = await outputOf('ps', ['-o', 'lstart=', '-p', String(pid)]);
    return started ? Date.parse(`${started} UTC`) : Number.NaN;
  }
  // Unlike Get-Process, this also answers for the processes of the system and of other accounts.
  const script = `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CreationDate.ToUniversalTime().ToString('o')`;
  return Date.parse(await outputOf('powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', script]));
}

/**
 * Tells a reused pid where a lock has no start time, as on macOS and Windows: a process that began after the lock was
 * written did not write it. In doubt it is false, so the lock is respected.
 */
export async function beganAfter(pid: number, writtenAtMs: number): Promise<boolean> {
  if (!starts.has(pid)) {
    starts.set(
      pid,
      startedAtMs(pid).catch(() => Number.NaN),
    );
    setTimeout(() => starts.delete(pid), KEPT_MS).unref();
  }
  return Number(await starts.get(pid)) > writtenAtMs + SLACK_MS;
}
