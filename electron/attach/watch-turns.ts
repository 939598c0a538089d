import type { Emit } from '../../shared/api';
import type { RunningTurn, ToolCalls } from '../../shared/api/chat';
import { type Session, sessionHandle } from '../../shared/sessions/row';
import { contentBlocks, messageText } from '../../shared/transcript/content';
import { messageOf, type TranscriptEntry } from '../../shared/transcript/entry';
import { isRecord, textOf } from '../../shared/values';
import { RunningTurns } from '../home/running-turns';
import { readHistory } from '../sources/socket/history';
import { agentParam, nameOf } from '../sources/socket/rows';
import type { SessionSource } from '../sources/source';
import type { GatewayConnection } from './connection';
import type { GatewayEvent } from './socket';
import { runningIn } from './stale-runs';

const DETAIL_CHARS = 120;
/** A tool call comes as `agent` in a channel's turn, and as `session.tool` in any other. */
const HEARD = ['chat', 'agent', 'session.tool', 'sessions.changed'];

/** The gateway streams all that a turn has said. `spoken` is how much of it came before the latest tool call. */
type Stream = { runId: unknown; whole: string; spoken: number };

function detailOf(input: unknown): string {
  const values = isRecord(input) ? Object.values(input) : [input];
  return values
    .flatMap((value) => textOf(value)?.slice(0, DETAIL_CHARS) ?? [])
    .join(' ')
    .slice(0, DETAIL_CHARS);
}

/** From the transcript, which also has the calls that were made before we looked. */
function toolCallsIn(newestFirst: Iterable<TranscriptEntry>): ToolCalls | undefined {
  const calls = [];
  for (const entry of newestFirst) {
    const message = messageOf(entry);
    if (message?.role === 'user') break;
    const blocks = message ? contentBlocks(message) : [];
    calls.push(...blocks.filter((block) => block.kind === 'tool-call').reverse());
  }
  const [latest] = calls;
  return latest && { amount: calls.length, latest: latest.name ?? '?', detail: detailOf(latest.input) };
}

/** Follows what OpenClaw's running turns say and do. It sends that only to a client that subscribes to their session. */
export class TurnWatcher {
  private readonly turns: RunningTurns;
  private readonly watched = new Map<string, Session>();
  private readonly streams = new Map<string, Stream>();

  constructor(
    private readonly connection: GatewayConnection,
    private readonly source: () => SessionSource,
    emit: Emit,
  ) {
    this.turns = new RunningTurns(emit);
  }

  list(): RunningTurn[] {
    return this.turns.list();
  }

  /** Gives back the way to stop. */
  listen(): () => void {
    const { connection } = this;
    const stops = [
      connection.events.listen((event) => this.hear(event)),
      connection.changed.listen(() => connection.problem && this.forget()),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  /** Watches just the sessions that are running as the source was last read. */
  async sync(): Promise<void> {
    const running = runningIn(this.source());
    this.keepOnly(new Set(running.map(sessionHandle)));
    await Promise.allSettled(running.map((session) => this.watch(session)));
  }

  /** Subscriptions end with their socket, and a turn's end would go unheard. */
  private forget(): void {
    this.watched.clear();
    for (const { handle } of this.turns.list()) this.end(handle);
  }

  private keepOnly(handles: ReadonlySet<string>): void {
    for (const [handle, session] of this.watched) {
      if (handles.has(handle)) continue;
      this.watched.delete(handle);
      this.end(handle);
      this.connection
        .request('sessions.messages.unsubscribe', { key: session.key, ...agentParam(session) })
        .catch(() => {});
    }
  }

  private async watch(session: Session): Promise<void> {
    const handle = sessionHandle(session);
    if (this.watched.has(handle)) return;
    this.watched.set(handle, session);
    await this.connection.request('sessions.messages.subscribe', { key: session.key, ...agentParam(session) });
    const tools = toolCallsIn(await this.source().latestEntries(session));
    const { inFlightRun } = await readHistory(this.connection, session, { offset: 0, limit: 1, maxChars: 1 });
    if (!this.watched.has(handle)) return;
    if (tools && tools.amount > this.turns.toolCallCount(handle)) this.turns.setTools(handle, tools);
    const whole = inFlightRun?.text;
    if (!whole || this.streams.has(handle)) return;
    this.streams.set(handle, { runId: inFlightRun.runId, whole, spoken: tools ? whole.length : 0 });
    if (!tools) this.turns.setText(handle, whole);
  }

  private end(handle: string): void {
    this.streams.delete(handle);
    this.turns.end(handle);
  }

  private hear({ event, payload }: GatewayEvent): void {
    const { runId, state, stream: kind, data, message, phase } = payload;
    const key = textOf(payload.sessionKey);
    if (!key || !this.connection.hello || !HEARD.includes(event)) return;
    const handle = sessionHandle(nameOf(this.source().rules.config, { key, agentId: textOf(payload.agentId) }));
    const known = this.streams.get(handle);
    const stream = known && known.runId === runId ? known : { runId, whole: '', spoken: 0 };

    if (event === 'chat' && state === 'delta' && isRecord(message)) {
      stream.whole = messageText(message);
      this.streams.set(handle, stream);
      this.turns.setText(handle, stream.whole.slice(stream.spoken).trimStart() || null);
    } else if (kind === 'tool' && isRecord(data) && data.phase === 'start') {
      stream.spoken = stream.whole.length;
      this.turns.setText(handle, null);
      const amount = this.turns.toolCallCount(handle) + 1;
      this.turns.setTools(handle, { amount, latest: textOf(data.name) ?? '?', detail: detailOf(data.args) });
    } else if (event === 'chat' || (event === 'sessions.changed' && (phase === 'end' || phase === 'error'))) {
      if (state !== 'status') this.end(handle);
    }
  }
}
