import { once } from 'node:events';
import {
  GatewayCloseCodes,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  GatewayIntentBits,
} from '@discordjs/core';
import { DiscordAPIError, type REST } from '@discordjs/rest';
import { type SessionInfo, WebSocketManager, WebSocketShardEvents } from '@discordjs/ws';
import { causeOf, WordedError } from '../../shared/causes';
import { SECOND_MS } from '../../shared/time/units';
import { reason } from '../../shared/words';
import { backoffMs, pause, within } from '../net/retry';
import type { AdapterContext } from './adapter';
import { whyNoConnection } from './not-delivered';
import { SocketRelay } from './socket-relay';

const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
const CONNECTION_LOST = 1006;
/** After this many failures in a row, the address for resuming is given up with its session. */
const MAX_RESUME_FAILURES = 10;
/** Discord resets a token that signs in 1,000 times in a day, which is once in 87 seconds. */
const MAX_RECONNECT_WAIT_MS = 100 * SECOND_MS;
const CLOSE_WAIT_MS = 2 * SECOND_MS;

/** Keeps the bot's socket open until the context's signal aborts. */
export async function runSocket(
  rest: REST,
  { token, proxy, signal, report }: AdapterContext,
  onDispatch: (event: GatewayDispatchPayload) => void,
): Promise<void> {
  let session: SessionInfo | null = null;
  let closeCode: number | undefined;
  let failures = 0;
  let open = false;
  const stopped = once(signal, 'abort');

  let proxyTrouble: unknown;
  const relay = new SocketRelay(proxy, (error) => {
    proxyTrouble = error;
  });
  class RelayedManager extends WebSocketManager {
    override async fetchGatewayInformation(force?: boolean): ReturnType<WebSocketManager['fetchGatewayInformation']> {
      const information = await super.fetchGatewayInformation(force);
      return { ...information, url: await relay.addressFor(information.url) };
    }
  }

  const socket = new RelayedManager({
    token,
    rest,
    intents: Guilds | GuildMessages | DirectMessages | MessageContent,
    shardCount: 1,
    // The library asks for the session before each reconnection, which it attempts twice a second and even after
    // `destroy`. So this is where it is made to back off, and to stop.
    async retrieveSessionInfo() {
      if (!open && failures > 1) await pause(backoffMs(failures, MAX_RECONNECT_WAIT_MS), signal);
      if (signal.aborted) return new Promise(() => {});
      return open || !session ? session : { ...session, resumeURL: await relay.addressFor(session.resumeURL) };
    },
    // It also drops the session when the network is down, and with it the messages that Discord would replay.
    updateSessionInfo(_shard, next) {
      if (next || closeCode !== CONNECTION_LOST || failures > MAX_RESUME_FAILURES) session = next;
    },
  });
  const connected = (botName?: string): void => {
    failures = 0;
    report('connected', null, botName ? { botName } : undefined);
  };
  socket.on(WebSocketShardEvents.Hello, () => {
    open = true;
    closeCode = undefined;
    if (signal.aborted) setImmediate(() => socket.destroy());
  });
  socket.on(WebSocketShardEvents.Resumed, () => connected());
  socket.on(WebSocketShardEvents.Dispatch, (event) => {
    onDispatch(event);
    if (event.t === GatewayDispatchEvents.Ready) connected(event.d.user.username);
  });
  socket.on(WebSocketShardEvents.Closed, (code) => {
    open = false;
    closeCode = code;
    failures++;
    report(
      'retrying',
      whyNoConnection(proxyTrouble ?? new WordedError(reason('cause.closed', { closeCode: code })), token),
    );
    proxyTrouble = undefined;
  });
  // Errors follow the close codes that no reconnection cures.
  socket.on(WebSocketShardEvents.Error, (error) => {
    if (closeCode === GatewayCloseCodes.AuthenticationFailed) report('failed', reason('channel.tokenRefused'));
    else if (closeCode === GatewayCloseCodes.DisallowedIntents) report('failed', reason('channel.needsIntent'));
    else report('failed', reason('channel.lost', { detail: causeOf(error, [token]) }));
  });

  async function connect(): Promise<void> {
    for (let attempt = 1; !signal.aborted; attempt++) {
      try {
        return await socket.connect();
      } catch (error) {
        if (closeCode !== undefined) return;
        if (error instanceof DiscordAPIError && error.status === 401) {
          return report('failed', reason('channel.tokenRefused'));
        }
        report('retrying', whyNoConnection(error, token));
        await pause(backoffMs(attempt), signal);
      }
    }
  }

  void connect();
  await stopped;
  relay.close();
  // Destroying a socket that is still opening leaves its errors unhandled, so that one is closed on its hello.
  if (!open) return;
  await within(CLOSE_WAIT_MS, Promise.resolve(socket.destroy()));
}
