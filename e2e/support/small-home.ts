import { TempHome, transcriptText } from '../../electron/testing/temp-home';
import type { SessionRow } from '../../shared/sessions/row';
import { MINUTE_MS } from '../../shared/time/units';
import { test as base } from '.';

/** A direct chat named `label`, last used `quietMinutes` ago. */
export function chatRow(label: string, quietMinutes = 1, fields: SessionRow = {}): Record<string, SessionRow> {
  const id = label.toLowerCase().replace(/\W/g, '');
  const atMs = Date.now() - quietMinutes * MINUTE_MS;
  const times = { sessionStartedAt: atMs, lastInteractionAt: atMs, updatedAt: atMs };
  return { [`agent:main:telegram:direct:${id}`]: { sessionId: id, label, ...times, ...fields } };
}

/** Adds `homeWith`, which makes a home of these rows. Its chats reset after an hour of quiet. */
export const test = base.extend<{ homeWith(...chats: Record<string, SessionRow>[]): TempHome }>({
  // Automatic, and so set up first: the homes are removed only after the app has closed.
  homeWith: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const homes: TempHome[] = [];
      await use((...chats) => {
        const rows: Record<string, SessionRow> = Object.assign({}, ...chats);
        const session = { dmScope: 'per-channel-peer', reset: { mode: 'idle', idleMinutes: 60 } };
        const home = new TempHome({ config: { session }, rows });
        for (const { sessionId = '', sessionStartedAt = 0 } of Object.values(rows))
          home.writeTranscript(`${sessionId}.jsonl`, transcriptText(sessionId, sessionStartedAt, ['Hello', 'Hi']));
        homes.push(home);
        return home;
      });
      for (const home of homes) home.remove();
    },
    { auto: true },
  ],
});
