import { powerMonitor } from 'electron';
import { SECOND_MS } from '../../shared/time/units';

const CHECK_MS = 10 * SECOND_MS;

/** Node reads the system's zone once, and again only when TZ is assigned or deleted. Chromium watches it by itself. */
function rereadZone(): string {
  const { TZ } = process.env;
  if (TZ === undefined) delete process.env.TZ;
  else process.env.TZ = TZ;
  return `${Intl.DateTimeFormat().resolvedOptions().timeZone} ${new Date().getTimezoneOffset()}`;
}

/** Calls `listener` after sleep, after the clock was set, and after a change of time zone. */
export function onClockChange(listener: () => void): void {
  // Reading the zone loads locale data, which can wait until the window is up.
  let zone: string | undefined;
  setTimeout(() => {
    zone ??= rereadZone();
  }, 2 * SECOND_MS);
  let checkedAtMs = Date.now();

  function check(woke: boolean): void {
    const before = zone;
    // Not every desktop announces a wake, but a timer that fires far from its time gives it away.
    const jumped = Math.abs(Date.now() - checkedAtMs - CHECK_MS) > CHECK_MS;
    zone = rereadZone();
    checkedAtMs = Date.now();
    if (woke || jumped || zone !== before) listener();
  }

  setInterval(() => check(false), CHECK_MS);
  powerMonitor.on('resume', () => check(true));
}
