import { randomUUID } from 'node:crypto';
import type { SessionRow } from '../../../shared/sessions/row';
import type { Answer, RequestFrame } from './recording';
import { ReplayGateway } from './replay-gateway';

type Line = Readonly<{ id: string; role: string; text: string; atMs: number; hidden?: boolean }>;
type Held = { row: SessionRow; lines: Line[] };
type Params = Readonly<Record<string, string>> & Readonly<{ archived?: boolean }>;

const refusal = (message: string): Answer => ({ ok: false, error: { code: 'INVALID_REQUEST', message } });

/**
 * Forks as 2026.9.6 was seen to, behind its recorded handshake and config. A recording cannot do for this: each restore
 * names its forks anew, and a real gateway cannot be made to fail on cue.
 */
export class ActingGateway extends ReplayGateway {
  readonly sessions = new Map<string, Held>();
  /** Answers for the calls that are not about sessions, by method. */
  readonly answers: Record<string, object> = {};
  /** Called once a call has taken effect. What it gives back is answered instead. */
  after?: (frame: RequestFrame) => Answer | undefined;
  private readonly leftBranches = new Map<string | undefined, Line[]>();
  private nowMs = Date.now() - 60_000;

  constructor(stateDir?: string) {
    super('sqlite', stateDir);
    this.intercept = (frame) => this.answer(frame);
  }

  answer(frame: RequestFrame): Answer | undefined {
    const payload = this.answers[frame.method] ?? this.act(frame.method, frame.params as Params);
    if (typeof payload === 'string') return refusal(payload);
    return this.after?.(frame) ?? (payload && { ok: true, payload });
  }

  /** `/new` is a reset, `?` ends a message that gets no reply, and `tick` is a heartbeat. */
  converse(key: string, ...texts: string[]): void {
    const held = this.sessions.get(key) ?? {
      row: { sessionId: randomUUID(), sessionStartedAt: this.nowMs },
      lines: [],
    };
    this.sessions.set(key, held);
    for (const text of texts) {
      const line = (role: string, said = text): Line => ({
        id: randomUUID(),
        role,
        text: said,
        atMs: ++this.nowMs,
        hidden: text === 'tick',
      });
      if (text === '/new') held.lines.push(line('system'));
      else held.lines.push(line('user'), ...(text.endsWith('?') ? [] : [line('assistant', 'Noted.')]));
      const time = text === '/new' ? 'sessionStartedAt' : 'lastInteractionAt';
      held.row = { ...held.row, [time]: this.nowMs, updatedAt: this.nowMs };
    }
  }

  /** What the model would be given of the people's words. */
  contextOf(key: string): string[] {
    const { lines = [] } = this.sessions.get(key) ?? {};
    return lines
      .slice(lines.findLastIndex(({ role }) => role === 'system') + 1)
      .flatMap(({ role, text }) => (role === 'user' ? text : []));
  }

  change(key: string, fields: SessionRow): SessionRow | undefined {
    const held = this.sessions.get(key);
    if (held) held.row = { ...held.row, ...fields };
    return held?.row;
  }

  private listed(key: string): object | null {
    const { sessionStartedAt, ...row } = this.sessions.get(key)?.row ?? {};
    return this.sessions.has(key) ? { key, ...row } : null;
  }

  private messagesOf({ lines, row }: Held, all: boolean): object {
    const current = lines.slice(
      Math.max(
        0,
        lines.findLastIndex(({ role }) => role === 'system'),
      ),
    );
    const messages = current.flatMap(({ id, role, text, atMs, hidden }, index) => {
      const __openclaw = { id, seq: index + 1, kind: role === 'system' ? 'reset' : undefined };
      return hidden && !all ? [] : { role, content: text, timestamp: atMs, __openclaw };
    });
    return { sessionId: row.sessionId, messages, totalMessages: current.length };
  }

  private fork(key: string, parentSessionKey: string, lines: Line[], fields: SessionRow): SessionRow {
    const { modelOverride, providerOverride } = this.sessions.get(parentSessionKey)?.row ?? {};
    const made = { sessionId: randomUUID(), updatedAt: this.nowMs, parentSessionKey, modelOverride, providerOverride };
    const row = { createdAt: Date.now(), ...this.sessions.get(key)?.row, ...made, ...fields };
    this.sessions.set(key, { row, lines });
    return row;
  }

  /** Text is a refusal, and nothing leaves the call to the recording. */
  private act(method: string, params: Params): object | string | undefined {
    const { key = params.sessionKey ?? '', parentSessionKey = '', entryId, label, archived, model } = params;
    const held = this.sessions.get(key);
    switch (method) {
      case 'sessions.list':
        return { sessions: [...this.sessions.keys()].map((each) => this.listed(each)) };
      case 'sessions.describe':
        return { session: this.listed(key) };
      case 'chat.history':
      case 'sessions.get':
        return held ? this.messagesOf(held, method === 'sessions.get') : 'no such session';
      case 'sessions.patch': {
        const [providerOverride, modelOverride] = model?.split('/') ?? [];
        const shelved = archived !== undefined && { archivedAt: archived ? this.nowMs : undefined };
        return {
          entry: this.change(key, {
            ...(label && { label }),
            ...shelved,
            ...(model !== undefined && { providerOverride, modelOverride }),
          }),
        };
      }
      case 'sessions.reset':
        this.converse(key, '/new');
        return { entry: this.change(key, { lastInteractionAt: undefined }) };
      case 'sessions.fork': {
        const sessionKey = `agent:main:dashboard:${randomUUID()}`;
        const lines =
          held?.lines.slice(
            0,
            held.lines.findIndex(({ id }) => id === entryId),
          ) ?? [];
        return this.fork(sessionKey, key, lines, { forkSource: { entryId } }) && { sessionKey };
      }
      case 'sessions.create': {
        const { lines = [] } = this.sessions.get(parentSessionKey) ?? {};
        const end = params.forkFrom ? lines.findLastIndex(({ role }) => role === 'assistant') + 1 : lines.length;
        return { key, entry: this.fork(key, parentSessionKey, lines.slice(0, end), label ? { label } : {}) };
      }
      case 'sessions.branches.list':
        return { branches: [{ leafEntryId: held?.lines.at(-1)?.id, active: true }] };
      case 'sessions.rewind': {
        const { lines = [] } = held ?? {};
        this.leftBranches.set(lines.at(-1)?.id, lines);
        const end = lines.findIndex(({ id }) => id === entryId);
        this.fork(key, key, lines.slice(0, end), {});
        return {};
      }
      case 'sessions.branches.switch':
        this.fork(key, key, this.leftBranches.get(params.leafEntryId) ?? [], {});
        return {};
      case 'sessions.delete':
        return { deleted: this.sessions.delete(key) };
      default:
        return undefined;
    }
  }
}
