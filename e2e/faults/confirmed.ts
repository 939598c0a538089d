import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TempHome } from '../../electron/testing/temp-home';
import { messageText, parseEntry } from '../../shared/transcript/entry';

/** How often each text stands as a whole, readable message of that role in the transcripts and archives of a home. */
export function timesRecorded(home: TempHome, sessionsDir = home.sessionsDir(), role = 'user'): Map<string, number> {
  const times = new Map<string, number>();
  for (const name of readdirSync(sessionsDir).filter((each) => each.includes('.jsonl'))) {
    for (const line of readFileSync(join(sessionsDir, name), 'utf8').split('\n')) {
      const message = parseEntry(line)?.message;
      if (message?.role === role) times.set(messageText(message), (times.get(messageText(message)) ?? 0) + 1);
    }
  }
  return times;
}

/** The confirmed messages that are missing, or are there twice. */
export function notOnceOnDisk(confirmed: readonly string[], home: TempHome, sessionsDir?: string): string[] {
  const times = timesRecorded(home, sessionsDir);
  return confirmed.filter((text) => times.get(text) !== 1);
}
