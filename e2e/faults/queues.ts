import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelRequest, ModelScript } from '../../electron/testing/model-server';
import type { TelegramServer } from '../../electron/testing/telegram-server';
import type { TempHome } from '../../electron/testing/temp-home';
import { expect } from '../support';
import type { GatewayProcess } from '../support/command-line';
import { timesRecorded } from './confirmed';

const SENDERS = [501, 502];
const OPERATOR_KEY = 'agent:main:direct:operator';
const SETTLING = { intervals: [10] };

/** Answers a message with its own number, however many unanswered ones stand before it. */
export function numberedReply({ messages }: ModelRequest): ModelScript {
  return {
    reply: `Re: ${messages
      .at(-1)
      ?.text.match(/\w+ \d+/g)
      ?.at(-1)}`,
  };
}

/** Traffic through the inbox and the outbox, and what must be true of it after a kill. */
export class Queues {
  /** Telegram holds a message until it is confirmed, so each one that is posted must be recorded. */
  readonly messages: string[] = [];
  readonly found = { waitingIn: 0, waitingOut: 0, inMidSend: 0 };
  private readonly marked = new Set<string>();
  private sent = 0;
  private batches = 0;

  constructor(private readonly telegram: TelegramServer) {}

  /** Three at once, so that some must wait. Every other time, Telegram refuses a reply. */
  throughTelegram(): void {
    this.telegram.refuse('sendMessage', ...(this.batches++ % 2 === 0 ? [{ status: 500 }] : []));
    for (const from of [...SENDERS, SENDERS[0] ?? 0]) {
      this.messages.push(`telegram ${this.sent++}`);
      this.telegram.post({ from, text: this.messages.at(-1) });
    }
  }

  async throughComposer(gateway: GatewayProcess): Promise<void> {
    const text = `composer ${this.sent++}`;
    await gateway.call('chat.post', { key: OPERATOR_KEY, text });
    this.messages.push(text);
  }

  noteWhatTheKillLeft(home: TempHome): void {
    const left = (folder: string): string[] => {
      const dir = join(home.dir, 'tidewatch', folder);
      const names = existsSync(dir) ? readdirSync(dir).filter((name) => name.endsWith('.jsonl')) : [];
      return names.map((name) => readFileSync(join(dir, name), 'utf8'));
    };
    this.found.waitingIn += left('inbox').length;
    const replies = left('outbox');
    // A marked reply stays in the outbox from round to round, and is no work that this kill cut short.
    const repliesThatAre = (state: string): number =>
      replies.filter((reply) => reply.includes(`"state":"${state}"`)).length;
    this.found.waitingOut += repliesThatAre('waiting');
    this.found.inMidSend += repliesThatAre('sending');
  }

  /** Every reply that was recorded has arrived once, or is marked as one that may have, and none has arrived twice. */
  async expectSettled(gateway: GatewayProcess, home: TempHome, round: number): Promise<void> {
    await expect.poll(this.telegram.unconfirmed, SETTLING).toBe(0);
    const isSettled = async (): Promise<boolean> =>
      (await gateway.call('sessions.list', {})).every(
        ({ busy, backlog }) => !busy && !backlog?.waiting && !backlog?.retrying,
      );
    await expect.poll(isSettled, SETTLING).toBe(true);
    for (const sender of SENDERS) {
      for (const { id, state, text } of (await gateway.call('chat.backlog', { key: `direct:${sender}` })).undelivered) {
        expect(state, `round ${round}`).toBe('unsure');
        this.marked.add(text);
        await gateway.call('chat.dismiss', { id });
      }
    }
    const replies = [...timesRecorded(home, home.sessionsDir(), 'assistant').keys()].filter((text) =>
      text.startsWith('Re: telegram'),
    );
    const lost = (): string[] => {
      const arrived = new Set(this.telegram.sent.map(({ text }) => text));
      expect(arrived.size, `replies that arrived twice, in round ${round}`).toBe(this.telegram.sent.length);
      return replies.filter((text) => !arrived.has(text) && !this.marked.has(text));
    };
    await expect.poll(lost, { ...SETTLING, message: `round ${round}` }).toEqual([]);
  }
}
