import { sessionHandle } from '../../shared/sessions/row';
import { textOf } from '../../shared/values';
import type { Attachment } from './attachment';
import type { SessionName } from './rows';
import type { GatewayEvent } from './socket';

/** A turn sends half a dozen events. */
const GATHER_MS = 100;
/** OpenClaw's own maintenance sends no event, and nor does an edit of its config on 2026.7. */
const RELOAD_EVERY_MS = 60_000;
/** Past this many changed rows, one list is cheaper than asking for each. */
const MOST_ROWS_ASKED = 25;

/** Keeps the mirror up with the gateway, and calls `onUpdate` after each round. Returns the way to stop. */
export function followGateway(attachment: Attachment, onUpdate: () => void): () => void {
  const { connection, mirror } = attachment;
  const changed = new Map<string, SessionName>();
  let everything = false;
  /** A bulk delete asks for a new list at every row, so the gateway gets a rest as long as the last round took. */
  let restMs = 0;
  let timer: NodeJS.Timeout | undefined;

  async function update(): Promise<void> {
    const { files } = attachment;
    const names = [...changed.values()];
    const reload = everything || names.length > MOST_ROWS_ASKED;
    changed.clear();
    everything = false;
    if (reload) await attachment.readZone();
    if (reload || files) await attachment.catchUp();
    else for (const name of names) await attachment.catchUp(name);
    for (const name of names) attachment.emit('chat.appended', { handle: sessionHandle(name) });
    if (reload && !files) void mirror.estimateLatest(mirror.all());
    onUpdate();
  }

  function schedule(): void {
    timer ??= setTimeout(
      async () => {
        const startedAt = performance.now();
        // Local files that cannot be read are reported by the backend that follows them.
        if (!connection.problem) await update().catch(() => {});
        restMs = performance.now() - startedAt;
        timer = undefined;
        if (!connection.problem && (everything || changed.size > 0)) schedule();
      },
      Math.max(GATHER_MS, everything ? restMs : 0),
    ).unref();
  }

  function note({ event, payload }: GatewayEvent): void {
    if (!['sessions.changed', 'session.message', 'config.changed'].includes(event)) return;
    const key = textOf(payload.sessionKey);
    // Before the first connection is ready there is no config to name a session by.
    const name = key && connection.hello && attachment.nameOf({ key, agentId: textOf(payload.agentId) });
    if (name) changed.set(sessionHandle(name), name);
    else everything = true;
    schedule();
  }

  const interval = setInterval(note, RELOAD_EVERY_MS, { event: 'sessions.changed', payload: {} }).unref();
  const stops = [connection.events.listen(note), connection.changed.listen(schedule)];
  return () => {
    clearInterval(interval);
    clearTimeout(timer);
    for (const stop of stops) stop();
  };
}
