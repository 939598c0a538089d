import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { ownChannelsSchema } from '../../../shared/access/own-settings';
import type { InboundMessage } from '../../../shared/api/chat';
import { parseConfig } from '../../../shared/config/schema';
import type { ReplyRoute } from '../../../shared/routing/reply-route';
import { reason } from '../../../shared/words';
import type { Insistence } from '../adapter';
import { Channels } from '../channels';

type Harness = {
  channels: Channels;
  received: (InboundMessage & { mayCommand: boolean })[];
  /** Runs before a message counts as on disk, to hold it or make it fail. */
  beforeRecording(message: InboundMessage, insistence: Insistence): unknown;
  deliver(route: ReplyRoute, text: string, partsSent?: number): Promise<void>;
  reconfigure(settings: object): Promise<void>;
};

export function eventually<Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read, { timeout: 30_000, interval: 20 });
}

/** Channels with these `channels` settings, in front of a gateway that only collects. */
export async function startChannels(settings: object, own: object = {}, env = {}): Promise<Harness> {
  let config = parseConfig({ channels: settings });
  const harness: Harness = {
    received: [],
    beforeRecording() {},
    deliver: (route, text, partsSent = 0) => harness.channels.deliver({ id: randomUUID(), route, text, partsSent }),
    reconfigure(next) {
      config = parseConfig({ channels: next });
      return harness.channels.sync();
    },
    channels: new Channels({
      config: () => config,
      ownSettings: () => ownChannelsSchema.parse(own),
      env: () => env,
      language: () => 'en',
      nowMs: Date.now,
      async receive({ message, mayCommand }, insistence) {
        await harness.beforeRecording(message, insistence);
        harness.received.push({ ...message, mayCommand });
      },
      synced() {},
      refused() {},
      groupMoved() {},
      statusChanged() {},
    }),
  };
  onTestFinished(() => harness.channels.stop());
  await harness.channels.sync();
  return harness;
}

/** What the inbox does with a message that the disk will not take: it says so, and gives up when the channel stops. */
export async function onFullDisk(_message: InboundMessage, { signal, onDelay }: Insistence): Promise<never> {
  onDelay(reason('file.diskFull', { detail: 'ENOSPC' }));
  await once(signal, 'abort');
  throw new Error('The disk is full.');
}
