import * as z from 'zod';
import { GROUP_POLICIES } from '../access/accounts';
import type { GroupMove } from '../access/own-settings';
import type { BotReach } from '../access/reach';
import { CHAT_SERVICES, type ChatService } from '../access/services';
import type { ChannelStatus, Stranger } from '../access/status';
import { hasVariable } from '../config/expand';
import { isWebAddress, MODEL_APIS } from '../config/providers';
import { proxyAddress } from '../config/proxy';
import { expecting } from '../expected';
import { channelName } from '../routing/address';
import { typedDuration } from '../time/typed-duration';
import type { Reason, Text } from '../words';
import { reads, writes } from './operation';

/** All that the window learns of a secret. */
export type SecretState = 'none' | 'set' | 'unusable';

const name = z
  .string()
  .trim()
  .regex(/^[a-z0-9][\w-]{0,63}$/i, expecting('expected.plainName'));
const existingName = z.string().max(256);
const address = z.string().trim().max(2048).refine(isWebAddress, expecting('expected.webAddress'));
/** Absent keeps the saved secret, and null removes it. */
const secret = z
  .string()
  .trim()
  .regex(/^[ -~]{1,4096}$/, expecting('expected.latin'))
  .nullish();
const people = z.array(z.string().trim().min(1).max(200)).max(5000);

const modelForm = z.object({
  id: z.string().trim().min(1).max(200),
  /** Its saved id, so that a corrected one keeps its place as the default and in the chats that use it. */
  was: z.string().max(200).optional(),
  alias: z
    .string()
    .trim()
    .regex(/^[^\s/]{0,64}$/, expecting('expected.oneWord')),
  contextWindow: z.int().positive().nullable(),
  /** The window that the server's list gave. It is noted, and not written to the config. */
  listedWindow: z.number().positive().optional(),
  /** USD per million tokens. */
  inputPrice: z.number().nonnegative().nullable(),
  outputPrice: z.number().nonnegative().nullable(),
});
const providerForm = z.object({
  id: existingName,
  isNew: z.boolean(),
  /** Absent keeps the saved one, here and for `baseUrl`. */
  api: z.enum(MODEL_APIS).optional(),
  baseUrl: address.optional(),
  apiKey: secret,
  models: z.array(modelForm).min(1).max(1000),
});

/** A provider as its form has it. What is absent is as saved. */
const providerDraft = providerForm.pick({ id: true, api: true, baseUrl: true, apiKey: true });

const botRef = z.object({ channel: z.enum(CHAT_SERVICES), accountId: name });
const botAccess = z.object({
  enabled: z.boolean(),
  direct: z.enum(['listed', 'anyone', 'nobody']),
  allowFrom: people,
  groupPolicy: z.enum(GROUP_POLICIES),
  groupAllowFrom: people,
  rooms: z.array(z.object({ id: z.string().trim().min(1).max(200), requireMention: z.boolean(), people })).max(1000),
});
const proxy = z
  .string()
  .trim()
  .max(2048)
  .refine((text) => hasVariable(text) || proxyAddress(text), expecting('expected.proxy'));
const botForm = botRef.extend({
  isNew: z.boolean(),
  access: botAccess,
  token: secret,
  apiRoot: address.nullish(),
  proxy: proxy.nullish(),
});

const heartbeatForm = z.object({
  every: z
    .string()
    .max(50)
    .refine(typedDuration, expecting('expected.duration'))
    .overwrite((typed) => typedDuration(typed) ?? typed),
  target: channelName,
  to: z.string().trim().max(512),
  prompt: z.string().trim().max(20_000),
});

export type ModelForm = z.infer<typeof modelForm>;
export type ProviderForm = z.infer<typeof providerForm>;
export type ProviderDraft = z.infer<typeof providerDraft>;
export type BotAccess = z.infer<typeof botAccess>;
export type BotForm = z.infer<typeof botForm>;
export type HeartbeatForm = z.infer<typeof heartbeatForm>;

/** A model that a provider's server offers, with as much as it says of it. */
export type ServerModel = Pick<ModelForm, 'id' | 'contextWindow' | 'inputPrice' | 'outputPrice'> &
  Readonly<{ name: string }>;

/** `serverWindow` is what its server has said, in its list, at a turn or at a test. */
export type ModelView = ModelForm & Readonly<{ serverWindow: number | null }>;

/** Addresses are shown without the parts that may hold a secret, so a form sends one back only if it was changed. */
export type ProviderView = Readonly<{
  id: string;
  api: string;
  baseUrl: string;
  key: SecretState;
  /** The variable that the key is being taken from. */
  keyVariable: string | null;
  problem: Reason | null;
  /** Another whenever the address, protocol or key is, so that a test of the old ones is not shown. It tells nothing of them. */
  connectionId: string;
  models: readonly ModelView[];
}>;
export type BotView = Readonly<{
  channel: ChatService;
  accountId: string;
  token: SecretState;
  apiRoot: string;
  proxy: string;
  access: BotAccess;
  reach: BotReach;
  /** Listed groups that have a new id, which is not listed. */
  movedGroups: readonly GroupMove[];
}>;
export type BridgeView = Readonly<{ name: string; url: string; token: SecretState; enabled: boolean }>;

export type SetupState = Readonly<{
  /** Serving a home that we did not create is previewed first. */
  createdByUs: boolean;
  /** Null where the API's token is `TIDEWATCH_TOKEN`. */
  tokenFile: string | null;
  agentIds: readonly string[];
  providers: readonly ProviderView[];
  /** `provider/id` */
  defaultModel: string | null;
  /** Asked in this order when the default does not answer. */
  fallbackModels: readonly string[];
  bots: readonly BotView[];
  bridges: readonly BridgeView[];
  /** While not serving, one that is `off` with no reason would connect. */
  channels: readonly ChannelStatus[];
  strangers: readonly Stranger[];
  hooks: Readonly<{ enabled: boolean; token: SecretState; path: string }>;
  heartbeat: HeartbeatForm;
  /** The default heartbeat is skipped when there is nothing to check. */
  heartbeatConfigured: boolean;
  /** Agents with a `heartbeat` block of their own. If there are any, the others have no heartbeat. */
  heartbeatAgentIds: readonly string[];
}>;

/** What taking models away from a provider does to those who use them. */
export type ModelChange = Readonly<{
  /** Set where the default is among them: what takes its place, if anything can. */
  newDefault?: Readonly<{ ref: string | null }>;
  /** How many chats have chosen one of them, and the first of those, each with the model that will answer it. */
  chats: number;
  named: readonly Readonly<{ handle: string; name: Text; model: string | null }>[];
}>;

const strangerRef = z.object({ id: z.string().max(2048) });

export const setupOperations = {
  'setup.state': reads<SetupState>()(z.object({})),
  /** For `setup.saveProvider` with these models, or with none for `setup.removeProvider`. */
  'setup.previewModels': reads<ModelChange>()(
    z.object({
      id: existingName,
      models: z.array(z.object({ id: z.string().trim().max(200), was: modelForm.shape.was })).max(1000),
    }),
  ),
  /** It changes nothing, but sends the key, and so is only for those who may save a provider. */
  'setup.listModels': writes<ServerModel[]>()(providerDraft),
  'setup.saveProvider': writes()(providerForm),
  'setup.removeProvider': writes()(z.object({ id: existingName })),
  'setup.setDefaultModel': writes()(z.object({ model: existingName })),
  'setup.setFallback': writes()(z.object({ model: existingName, on: z.boolean() })),
  'setup.saveBot': writes()(botForm),
  'setup.removeBot': writes()(botRef),
  'setup.removeWebhook': writes()(botRef),
  'setup.followGroup': writes()(z.object({ channel: botRef.shape.channel, from: existingName })),
  'setup.saveBridge': writes()(
    z.object({ name: channelName, isNew: z.boolean(), enabled: z.boolean(), url: address.optional(), token: secret }),
  ),
  'setup.removeBridge': writes()(z.object({ name: channelName })),
  'setup.reconnect': writes()(z.object({})),
  'setup.allow': writes()(strangerRef),
  'setup.dismiss': writes()(strangerRef),
  'setup.saveHooks': writes()(z.object({ enabled: z.boolean(), token: secret })),
  'setup.saveHeartbeat': writes()(heartbeatForm),
};

export type SetupEvents = { 'setup.changed': null };
