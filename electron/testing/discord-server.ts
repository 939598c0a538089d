import type { IncomingMessage, ServerResponse } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { sendJson, serveJson } from './loopback';

const TOKEN = 'mock.discord.token';
const BOT = { id: '900000000000000001', username: 'Tide', bot: true };
const OP = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, hello: 10, heartbeatAck: 11 };
/** A user's direct channel has their id behind this. */
const DIRECT_PREFIX = '77';

type Call = {
  content?: string;
  recipient_id?: string;
  allowed_mentions?: unknown;
  name?: string;
  type?: number;
  data?: object;
};
type MockChannel = Readonly<{ id: string; guildId: string; name: string; threadOf?: string }>;

export type DiscordPost = Readonly<{
  from: string;
  name?: string;
  text: string;
  /** One given to `addChannel`; absent for a direct message. */
  channelId?: string;
  roles?: readonly string[];
  /** More fields of the API's Message. */
  extra?: object;
}>;

export type DiscordServer = Readonly<{
  /** For `channels.discord.token`. */
  token: string;
  /** For `discordApiRoot` in Tidewatch's own channels.json. */
  apiRoot: string;
  bot: typeof BOT;
  /** `to` is `user:<id>` or `channel:<id>`. */
  sent: { to: string; text: string; allowedMentions: unknown }[];
  /** Where each sign of typing went, written as `to` is. */
  typing: string[];
  handshakes: ('identify' | 'resume')[];
  /** The bot's slash commands. */
  commands: { name?: string; description?: string }[];
  /** What the bot did about each use of one: its first answer, and `deleted`. */
  interactions: (Call | 'deleted')[];
  /** Any event of the gateway's. */
  dispatch(name: string, data: object): void;
  /** Somebody uses a slash command. */
  command(use: Pick<DiscordPost, 'from' | 'channelId'> & Readonly<{ name: string; options?: object[] }>): void;
  openSockets(): number;
  addChannel(channel: MockChannel): void;
  /** Somebody writes. While the bot's socket is down, it is kept for a resume. */
  post(message: DiscordPost): void;
  /** Refuses the coming messages, one each. A 429 asks for a short wait, and 0 cuts the connection. */
  refuse(...statuses: number[]): void;
  /** Closes the bot's socket with a code, or cuts it as a network would. */
  disconnect(code?: number): void;
  /** Turns away this many attempts to open a socket. */
  refuseSockets(attempts: number): void;
  close(): Promise<void>;
}>;

/** Discord's gateway (hello, identify, heartbeat, resume) and the REST routes that a chat bot needs. */
export async function startDiscordServer(): Promise<DiscordServer> {
  const channels = new Map<string, MockChannel>();
  const sent: DiscordServer['sent'] = [];
  const handshakes: DiscordServer['handshakes'] = [];
  const typing: string[] = [];
  const commands: DiscordServer['commands'] = [];
  const interactions: DiscordServer['interactions'] = [];
  const refusals: number[] = [];
  let events: string[] = [];
  let live: WebSocket | undefined;
  let lastId = 1000;
  let socketsToRefuse = 0;

  const nameOf = (id: string): string =>
    channels.has(id) ? `channel:${id}` : `user:${id.slice(DIRECT_PREFIX.length)}`;

  function createMessage(channelId: string, { content = '', allowed_mentions }: Call, response: ServerResponse): void {
    const status = refusals.shift() ?? (content.trim() && content.length <= 2000 ? 200 : 400);
    if (status === 0) return void response.destroy();
    if (status === 200) sent.push({ to: nameOf(channelId), text: content, allowedMentions: allowed_mentions });
    const body = status === 200 ? { id: String(++lastId) } : { message: 'Missing Access', code: 50001 };
    sendJson(response, status, body, status === 429 ? { 'retry-after': '0.2' } : {});
  }

  /** As the bot reached this server. On another port than its own, that was through a front that speaks TLS. */
  const socketUrl = ({ headers: { host }, socket }: IncomingMessage): string =>
    `${host?.endsWith(`:${socket.localPort}`) ? 'ws' : 'wss'}://${host}`;

  const { url, server, close } = await serveJson<Call>((request, call, response) => {
    const path = decodeURIComponent(request.url ?? '').replace('/api/v10', '');
    const [, channelId = '', action] = /^\/channels\/(\d+)(?:\/(messages|typing))?$/.exec(path) ?? [];
    const channel = channels.get(channelId);
    if (/^\/(interactions|webhooks)\//.test(path)) {
      interactions.push(request.method === 'DELETE' ? 'deleted' : call);
      response.writeHead(204).end();
    } else if (request.headers.authorization !== `Bot ${TOKEN}`) {
      sendJson(response, 401, { message: '401: Unauthorized', code: 0 });
    } else if (path === '/gateway/bot') {
      const session_start_limit = { total: 1000, remaining: 1000, reset_after: 60_000, max_concurrency: 1 };
      sendJson(response, 200, { url: socketUrl(request), shards: 1, session_start_limit });
    } else if (path.startsWith(`/applications/${BOT.id}/commands`)) {
      const namesake = commands.findIndex(({ name }) => name === call.name);
      if (request.method === 'POST') commands[namesake < 0 ? commands.length : namesake] = call;
      sendJson(response, 200, commands);
    } else if (path === '/users/@me/channels') {
      sendJson(response, 200, { id: `${DIRECT_PREFIX}${call.recipient_id}`, type: 1 });
    } else if (action === 'typing') {
      typing.push(nameOf(channelId));
      response.writeHead(204).end();
    } else if (action) {
      createMessage(channelId, call, response);
    } else if (channel) {
      const { id, name, guildId, threadOf } = channel;
      sendJson(response, 200, { id, name, guild_id: guildId, type: threadOf ? 11 : 0, parent_id: threadOf ?? '1' });
    } else {
      sendJson(response, 404, { message: 'Unknown Channel', code: 10003 });
    }
  });

  function dispatch(t: string, d: object): void {
    const frame = JSON.stringify({ op: OP.dispatch, s: events.length + 1, t, d });
    events.push(frame);
    live?.send(frame);
  }

  const sockets = new WebSocketServer({ server, verifyClient: () => socketsToRefuse-- <= 0 }).on(
    'connection',
    (socket, request) => {
      socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 41_250 } }));
      socket.on('message', (data) => {
        const { op, d } = JSON.parse(String(data));
        if (op === OP.heartbeat) socket.send(JSON.stringify({ op: OP.heartbeatAck }));
        if (op !== OP.identify && op !== OP.resume) return;
        handshakes.push(op === OP.identify ? 'identify' : 'resume');
        live = socket;
        if (op === OP.identify) {
          events = [];
          dispatch('READY', {
            user: BOT,
            application: { id: BOT.id },
            guilds: [],
            session_id: 'session',
            resume_gateway_url: socketUrl(request),
          });
        } else {
          for (const frame of events.slice(d.seq)) socket.send(frame);
          dispatch('RESUMED', {});
        }
      });
    },
  );

  function disconnect(code?: number): void {
    live = undefined;
    for (const socket of sockets.clients) code ? socket.close(code) : socket.terminate();
  }

  return {
    token: TOKEN,
    apiRoot: `${url}/api`,
    bot: BOT,
    sent,
    typing,
    handshakes,
    commands,
    interactions,
    dispatch,
    command({ from, channelId, name, options }) {
      const guildId = channels.get(channelId ?? '')?.guildId;
      const user = { id: from, username: `user${from}` };
      dispatch('INTERACTION_CREATE', {
        ...{ id: String(++lastId), type: 2, application_id: BOT.id, token: 'once', data: { type: 1, name, options } },
        channel: { id: channelId ?? `${DIRECT_PREFIX}${from}` },
        ...(guildId ? { guild_id: guildId, member: { user, roles: [] } } : { user }),
      });
    },
    openSockets: () => sockets.clients.size,
    addChannel: (channel) => void channels.set(channel.id, channel),
    post({ from, name, text, channelId, roles = [], extra }) {
      const guildId = channels.get(channelId ?? '')?.guildId;
      dispatch('MESSAGE_CREATE', {
        id: String(++lastId),
        type: 0,
        channel_id: channelId ?? `${DIRECT_PREFIX}${from}`,
        ...(guildId ? { guild_id: guildId, member: { roles } } : {}),
        author: { id: from, username: name ?? `user${from}` },
        content: text,
        mentions: text.includes(`<@${BOT.id}>`) ? [BOT] : [],
        attachments: [],
        ...extra,
      });
    },
    refuse: (...statuses) => void refusals.push(...statuses),
    disconnect,
    refuseSockets(attempts) {
      socketsToRefuse = attempts;
    },
    close() {
      disconnect();
      return close();
    },
  };
}
