import * as z from 'zod';
import { channelName } from '../routing/address';

export const httpChannelSchema = z.object({
  name: channelName,
  url: z.string(),
  token: z.string().optional(),
  enabled: z.boolean().default(true),
});

/** The channel settings that OpenClaw's config has no key for. */
export const ownChannelsSchema = z.object({
  http: z.array(httpChannelSchema).default([]),
  discordApiRoot: z.string().optional(),
});
export type OwnChannels = z.infer<typeof ownChannelsSchema>;
