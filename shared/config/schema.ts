import * as z from 'zod';
import { describeIssue, expecting } from '../expected';
import { Failure } from '../failure';
import { normaliseAgentId } from '../routing/ids';
import { reason, type Text } from '../words';
import { DM_SCOPES, duration, GROUP_SCOPES, type SessionConfig, sessionSchemaOf } from './session-schema';

// Outside `session`, only the keys that we read are checked. The rest is OpenClaw's, and passes through.
const section = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape).partial();
/** A Discord id written without quotes has already lost digits, and might name somebody else. */
export const configId = z.union([z.string(), z.int(expecting('expected.quotedId'))]).transform(String);
/** Text, or one of OpenClaw's references, of which we follow those to a variable. */
const secret = z.union([z.string(), z.looseObject({})]);

const modelChoice = z.union([z.string(), section({ primary: z.string(), fallbacks: z.array(z.string()) })]);
const heartbeat = section({
  every: duration,
  target: z.string(),
  to: z.string(),
  prompt: z.string(),
  model: z.string(),
  isolatedSession: z.boolean(),
  activeHours: section({ start: z.string(), end: z.string(), timezone: z.string() }),
});
const agent = { default: z.boolean(), name: z.string(), workspace: z.string(), model: modelChoice, heartbeat };

/** What a provider says for all its models, and each may say for itself. */
const modelDefaults = {
  baseUrl: z.string(),
  api: z.string(),
  headers: z.record(z.string(), secret),
  contextWindow: z.number().positive(),
  contextTokens: z.number().positive(),
  maxTokens: z.number().positive(),
  params: z.looseObject({}),
};
const model = section({
  ...modelDefaults,
  name: z.string(),
  reasoning: z.boolean().catch(false),
  cost: section({ input: z.number(), output: z.number(), cacheRead: z.number(), cacheWrite: z.number() }),
}).extend({ id: z.string().trim() });
const provider = section({
  ...modelDefaults,
  apiKey: secret,
  authHeader: z.boolean(),
  timeoutSeconds: z.number().positive(),
  models: z.array(model),
});

const binding = z.looseObject({
  agentId: z.string(),
  match: section({
    accountId: z.string(),
    peer: z.looseObject({ kind: z.string(), id: configId }),
    guildId: configId,
    teamId: configId,
    roles: z.array(configId),
  }).extend({ channel: z.string() }),
  session: section({ dmScope: z.enum(DM_SCOPES), groupScope: z.enum(GROUP_SCOPES) }).optional(),
});

const groupPolicy = z.enum(['allowlist', 'open', 'disabled']);

function channelWith(policy: z.ZodType<z.infer<typeof groupPolicy>>) {
  const account = {
    enabled: z.boolean(),
    dmPolicy: z.enum(['pairing', 'allowlist', 'open', 'disabled']),
    allowFrom: z.array(configId),
    groupPolicy: policy,
    groupAllowFrom: z.array(configId),
  };
  return section({ ...account, defaultAccount: z.string(), accounts: z.record(z.string(), section(account)) });
}
const channel = channelWith(groupPolicy);
/** Feishu alone still takes an older word for `open`. */
const feishu = z.lazy(() => channelWith(z.preprocess((value) => (value === 'allowall' ? 'open' : value), groupPolicy)));
const channels: z.ZodType<Record<string, z.infer<typeof channel>>> = z.object({ feishu }).partial().catchall(channel);

const configSchema = section({
  agents: section({
    defaults: section({
      model: modelChoice,
      models: z.record(z.string(), section({ alias: z.string() })),
      modelSelectionScope: z.string(),
      workspace: z.string(),
      contextTokens: z.number().positive(),
      timeoutSeconds: z.number().positive(),
      bootstrapMaxChars: z.number().positive(),
      bootstrapTotalMaxChars: z.number().positive(),
      compaction: section({ reserveTokens: z.number(), keepRecentTokens: z.number() }),
      heartbeat,
    }),
    list: z.array(section(agent).extend({ id: z.string() })),
    entries: z.record(z.string(), section(agent)),
  }),
  bindings: z.array(binding),
  models: section({ providers: z.record(z.string(), provider) }),
  channels,
  commands: section({ allowFrom: z.record(z.string(), z.array(configId)) }),
  cron: section({ enabled: z.boolean(), sessionRetention: z.union([z.literal(false), duration]) }),
  hooks: section({
    enabled: z.boolean(),
    token: secret,
    path: z.string(),
    defaultSessionKey: z.string(),
    allowRequestSessionKey: z.boolean(),
    allowedSessionKeyPrefixes: z.array(z.string()),
    allowedAgentIds: z.array(z.string()),
    maxBodyBytes: z.int().positive(),
  }),
  gateway: section({ port: z.int(), auth: section({ mode: z.string(), token: secret, password: secret }) }),
});

/** Where OpenClaw keeps sessions: `json` up to 2026.7, `sqlite` from 2026.8. Their defaults differ. */
export type Generation = 'json' | 'sqlite';

/** A checked config, with includes and variables resolved. It holds secrets, so it never leaves the main process. */
export type Config = z.infer<typeof configSchema> & { readonly generation: Generation; session?: SessionConfig };
export type Binding = z.infer<typeof binding>;
export type ProviderConfig = z.infer<typeof provider>;
export type ListedModel = z.infer<typeof model>;
export type HeartbeatConfig = z.infer<typeof heartbeat>;

export function parseConfig(value: unknown, generation: Generation = 'json', file = 'openclaw.json'): Config {
  const invalid = (key: string, detail: Text): Failure =>
    new Failure('config-invalid', reason('config.invalid', { file, key, detail }));

  function checked<Output>(schema: z.ZodType<Output>, input: unknown, at: readonly string[] = []): Output {
    const parsed = schema.safeParse(input, { jitless: true });
    if (parsed.success) return parsed.data;
    const [issue] = parsed.error.issues;
    const unknown = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    const key = z.core.toDotPath([...at, ...(issue?.path ?? []), ...unknown]) || 'the top level';
    throw invalid(key, describeIssue(issue));
  }

  const { session, ...rest } = checked(configSchema, value);
  const config: Config = { ...rest, generation };
  if (session !== undefined) config.session = checked(sessionSchemaOf(generation), session, ['session']);

  const { agents, bindings = [] } = config;
  const listed = new Set(agents?.list?.map((entry) => normaliseAgentId(entry.id)));
  const stray = bindings.findIndex((entry) => listed.size > 0 && !listed.has(normaliseAgentId(entry.agentId)));
  if (stray >= 0) throw invalid(`bindings[${stray}].agentId`, reason('expected.listedAgent'));
  return config;
}
