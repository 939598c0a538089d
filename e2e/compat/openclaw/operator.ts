import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { GatewayClient } from '@openclaw/gateway-client';
import { loadDevice } from '../../../electron/attach/device';
import type { ScratchOpenClaw } from './scratch';

const TURN_TIMEOUT_MS = 120_000;
/** A gateway goes on writing to a row for a moment after the turn's last event. */
const SETTLED_AFTER_MS = 1500;

export type Row = Readonly<{
  key: string;
  sessionId: string;
  updatedAt: number;
  totalTokens?: number;
  archived?: boolean;
  hasActiveRun?: boolean;
}>;

/** Another client of the gateway, which writes to sessions and checks on them without Tidewatch. */
export class Operator {
  private readonly signals = new EventEmitter();
  private readonly client: GatewayClient;

  private constructor({ url, token, root }: ScratchOpenClaw) {
    this.client = new GatewayClient({
      ...{ url, token, mode: 'ui', scopes: ['operator.admin'], requestTimeoutMs: TURN_TIMEOUT_MS },
      ...loadDevice(join(root, 'operator')),
      onHelloOk: () => this.signals.emit('hello'),
      onEvent: ({ event, payload }) => {
        const { phase, runId } = payload as { phase?: string; runId?: string };
        if (event === 'sessions.changed' && phase === 'end') this.signals.emit(`ended ${runId}`);
      },
    });
  }

  static async connect(openclaw: ScratchOpenClaw): Promise<Operator> {
    const operator = new Operator(openclaw);
    operator.client.start();
    await operator.heard('hello');
    await operator.client.request('sessions.subscribe', {});
    return operator;
  }

  /** Resolves once the turn has ended and the row has stopped changing. A Telegram key gets its reply route. */
  async say(key: string, message: string): Promise<void> {
    const idempotencyKey = randomUUID();
    const peer = /:telegram:direct:(\d+)$/.exec(key)?.[1];
    const origin = peer && { originatingChannel: 'telegram', originatingTo: `telegram:${peer}` };
    await Promise.all([
      this.heard(`ended ${idempotencyKey}`),
      this.client.request('chat.send', { sessionKey: key, message, idempotencyKey, ...origin }),
    ]);
    while (Date.now() - ((await this.row(key))?.updatedAt ?? 0) < SETTLED_AFTER_MS) await delay(200);
  }

  async row(key: string): Promise<Row | null> {
    return (await this.client.request<{ session: Row | null }>('sessions.describe', { key })).session;
  }

  request<Answer>(method: string, params: object): Promise<Answer> {
    return this.client.request<Answer>(method, params);
  }

  close(): void {
    this.client.stop();
  }

  private heard(signal: string): Promise<unknown> {
    return once(this.signals, signal, { signal: AbortSignal.timeout(TURN_TIMEOUT_MS) });
  }
}
