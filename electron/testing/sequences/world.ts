import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from '../../../shared/api';
import type { ReplyRoute } from '../../../shared/routing/reply-route';
import { recipientId } from '../../../shared/routing/reply-route';
import { openBackend } from '../../backend/open';
import { type BridgeServer, startBridgeServer } from '../bridge-server';
import { type ModelServer, startModelServer } from '../model-server';
import { TestClock } from '../open-home';
import { startTelegramServer, type TelegramServer } from '../telegram-server';
import { TempHome } from '../temp-home';

const TOKEN = 'test-token';
const PATIENCE_MS = 10_000;

export const CHANNELS = ['telegram', 'sms'] as const;
export type Channel = (typeof CHANNELS)[number];

/** Everyone's id on each channel. Noor's two are never linked. */
export const PEOPLE = {
  tom: { telegram: '111', sms: '+111' },
  maya: { telegram: '222', sms: '+222' },
  noor: { telegram: '333', sms: '+333' },
} as const;
export type Person = keyof typeof PEOPLE;

export type Rules = Readonly<{ dmScope: string; reset: object; tomLinked: boolean }>;

export const chatOf = (route: ReplyRoute): string => `${route.channel} ${recipientId(route)}`;

/** Each message is `note-<n>;`, and the model answers it with `ack-<n>;`. */
export const notesIn = (text: string): number[] => [...text.matchAll(/note-(\d+);/g)].map((match) => Number(match[1]));

export async function until(what: string, isSo: () => unknown): Promise<void> {
  for (const deadline = performance.now() + PATIENCE_MS; !(await isSo()); await sleep(2)) {
    if (performance.now() > deadline) throw new Error(`It never came to this: ${what}.`);
  }
}

/** A real home and backend, between a model and two channels on loopback. */
export class World {
  readonly files = new TempHome();
  readonly clock = new TestClock();
  backend!: Backend;
  private port = 0;

  private constructor(
    readonly model: ModelServer,
    readonly telegram: TelegramServer,
    readonly bridge: BridgeServer,
  ) {}

  static async create(rules: Rules): Promise<World> {
    const world = new World(await startModelServer(), await startTelegramServer(), await startBridgeServer());
    world.model.always(({ messages }) => ({ reply: `ack-${notesIn(messages.at(-1)?.text ?? '').at(-1)};` }));
    world.files.write('tidewatch/channels.json', world.bridge.channelsFile('sms'));
    world.writeRules(rules);
    await world.start();
    return world;
  }

  writeRules({ dmScope, reset, tomLinked }: Rules): void {
    const linked = (['maya', ...(tomLinked ? ['tom'] : [])] as Person[]).map((person) => [
      person,
      CHANNELS.map((channel) => `${channel}:${PEOPLE[person][channel]}`),
    ]);
    // Cleanups are steps of their own, so that nothing changes behind a prediction's back.
    const maintenance = { mode: 'warn', resetArchiveRetention: false };
    this.files.writeConfig({
      ...this.model.config,
      session: { dmScope, reset, identityLinks: Object.fromEntries(linked), maintenance },
      hooks: { enabled: true, token: TOKEN },
      channels: { telegram: { ...this.telegram.config, allowFrom: ['*'], dmPolicy: 'open' } },
    });
  }

  async start(): Promise<void> {
    this.backend = await openBackend({ stateDir: this.files.dir, clock: this.clock, env: { TIDEWATCH_TOKEN: TOKEN } });
    this.port = (await this.backend.call('serve.set', { on: true, port: 0 }))?.port ?? 0;
  }

  async post(path: string, body: object): Promise<number> {
    const request = { method: 'POST', headers: { authorization: `Bearer ${TOKEN}` }, body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${this.port}${path}`, request);
    await response.text();
    return response.status;
  }

  setDown(channel: Channel, down: boolean): void {
    if (channel === 'sms') this.bridge.answerWith(down ? 503 : 200);
    else this.telegram.refuseAll(down ? { status: 500 } : undefined);
  }

  /** Every answer that a channel has taken, in the order that each took them. */
  delivered(): { note: number; chat: string }[] {
    return [
      ...this.telegram.sent.map(({ chatId, text }) => ({ chat: `telegram ${chatId}`, text })),
      ...this.bridge.posts.map(({ to, text }) => ({ chat: `sms ${to}`, text })),
    ].map(({ chat, text }) => ({ chat, note: Number(/^ack-(\d+);$/.exec(text)?.[1]) }));
  }

  /** The notes that the model was given with this one, once its turn has ended. */
  async seenWith(note: number): Promise<number[]> {
    const request = (): ModelServer['requests'][number] | undefined =>
      this.model.requests.find(({ messages }) => notesIn(messages.at(-1)?.text ?? '').includes(note));
    await until(`the model is asked about note ${note}`, request);
    await until('no turn runs', async () => !(await this.backend.call('sessions.list', {})).some(({ busy }) => busy));
    return request()?.messages.flatMap(({ text }) => notesIn(text)) ?? [];
  }

  async close(): Promise<void> {
    await this.backend.close();
    await Promise.all([this.model.close(), this.telegram.close(), this.bridge.close()]);
    this.files.remove();
  }
}
