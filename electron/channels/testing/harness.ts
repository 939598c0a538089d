import { expect, onTestFinished } from 'vitest';
import { ownChannelsSchema } from '../../../shared/access/own-settings';
import type { InboundMessage } from '../../../shared/api/chat';
import { parseConfig } from '../../../shared/config/schema';
import { Channels } from '../channels';

type Harness = {
  channels: Channels;
  received: (InboundMessage & { mayCommand: boolean })[];
  /** Runs before a message counts as recorded, to hold it or make it fail. */
  beforeRecording(message: InboundMessage): unknown;
  reconfigure(settings: object): Promise<void>;
};

export function eventually<Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read, { timeout: 30_000, interval: 20 });
}

/** Channels with these `channels` settings, in front of a gateway that only collects. */
export async function startChannels(settings: object, own: object = {}): Promise<Harness> {
  let config = parseConfig({ channels: settings });
  const harness: Harness = {
    received: [],
    beforeRecording() {},
    reconfigure(next) {
      config = parseConfig({ channels: next });
      return harness.channels.sync();
    },
    channels: new Channels({
      config: () => config,
      ownSettings: () => ownChannelsSchema.parse(own),
      env: () => ({}),
      async receive(message, sender) {
        await harness.beforeRecording(message);
        harness.received.push({ ...message, ...sender });
      },
      keep: () => Promise.reject(new Error('The disk is full.')),
      refused() {},
      statusChanged() {},
    }),
  };
  onTestFinished(() => harness.channels.stop());
  await harness.channels.sync();
  return harness;
}
