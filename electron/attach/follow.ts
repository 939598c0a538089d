import type { Emit } from '../../shared/api';
import type { SessionName } from '../../shared/sessions/row';
import { sessionHandle } from '../../shared/sessions/row';
import { textOf } from '../../shared/values';
import { nameOf } from '../sources/socket/rows';
import type { SessionSource } from '../sources/source';
import { sessionsIn } from '../sources/views';
import type { Attachment } from './attachment';
import type { Services } from './services';
import type { GatewayEvent } from './socket';
import { catchUp } from './writes/writing';

/** A turn sends half a dozen events. */
const GATHER_MS = 100;
/** OpenClaw's own maintenance sends no event, and nor does an edit of its config on 2026.7. */
const RELOAD_EVERY_MS = 60_000;
/** No event tells that a channel has gone down. */
const SERVICES_EVERY_MS = 10_000;
/** Past this many changed rows, one list is cheaper than asking for each. */
const MOST_ROWS_ASKED = 25;

/** `source` gives the one that is read just now. `onUpdate` is called after each round. */
type Follower = Readonly<{ source(): SessionSource; emit: Emit; onUpdate(): void }>;

/** Keeps a source up with the gateway's events. Returns the way to stop. */
export function followGateway(attachment: Attachment, follower: Follower): () => void {
  const { connection } = attachment;
  const changed = new Map<string, SessionName>();
  let everything = false;
  /** A bulk delete asks for a new list at every row, so the gateway gets a rest as long as the last round took. */
  let restMs = 0;
  let timer: NodeJS.Timeout | undefined;

  async function update(): Promise<void> {
    const source = follower.source();
    const names = [...changed.values()];
    const reload = everything || names.length > MOST_ROWS_ASKED;
    changed.clear();
    everything = false;
    if (reload) await attachment.readZone();
    if (reload || source.home) await catchUp(source);
    else for (const name of names) await catchUp(source, name);
    for (const name of names) follower.emit('chat.appended', { handle: sessionHandle(name) });
    if (reload) void source.estimateTimes?.(sessionsIn(source.storesAsLastRead()));
    follower.onUpdate();
  }

  function schedule(): void {
    timer ??= setTimeout(
      async () => {
        const startedAt = performance.now();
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
    const name =
      key && connection.hello && nameOf(follower.source().rules.config, { key, agentId: textOf(payload.agentId) });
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

/** Keeps up with OpenClaw's channels and cron jobs. Returns the way to stop. */
export function followServices({ connection }: Attachment, services: Services): () => void {
  const read = (): unknown => connection.problem ?? services.read();
  const interval = setInterval(read, SERVICES_EVERY_MS).unref();
  const stops = [connection.changed.listen(read), connection.events.listen(({ event }) => event === 'cron' && read())];
  read();
  return () => {
    clearInterval(interval);
    for (const stop of stops) stop();
  };
}
