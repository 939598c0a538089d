import * as z from 'zod';
import { channelName } from '../routing/address';
import type { Account } from './accounts';
import { SERVICES } from './services';

const httpChannelSchema = z.object({
  name: channelName,
  url: z.string(),
  token: z.string().optional(),
  enabled: z.boolean().default(true),
});

/** Telegram gives a group a new id when it becomes a supergroup, and says so once. */
const groupMoveSchema = z.object({
  channel: z.string(),
  from: z.string(),
  to: z.string(),
  name: z.string().optional(),
});
export type GroupMove = z.infer<typeof groupMoveSchema>;

/** The channel settings that OpenClaw's config has no key for. */
export const ownChannelsSchema = z.object({
  http: z.array(httpChannelSchema).default([]),
  discordApiRoot: z.string().optional(),
  movedGroups: z.array(groupMoveSchema).optional(),
});
export type OwnChannels = z.infer<typeof ownChannelsSchema>;

/** The service's API, where it is not the usual one. */
export function apiRootOf({ channel, settings }: Account, own: OwnChannels): string | undefined {
  const { ownApiRoot } = SERVICES[channel];
  return ownApiRoot ? own[ownApiRoot] : settings.apiRoot;
}
