import * as z from 'zod';
import { messageText } from '../api/chat';
import { configuredAgentIds, defaultAgentId } from '../config/agents';
import { usableSecret } from '../config/expand';
import type { Config } from '../config/schema';
import { Failure } from '../failure';
import { chatId } from '../routing/address';
import { normaliseAgentId } from '../routing/ids';
import { sessionNamed } from '../routing/keys';
import { folded, textOf } from '../values';
import { type Reason, reason } from '../words';

const DEFAULT_BODY_BYTES = 262_144;

export const agentHookSchema = z.object({
  message: messageText,
  name: z.string().max(200).optional(),
  agentId: z.string().max(256).optional(),
  sessionKey: z.string().max(2048).optional(),
  deliver: z.boolean().optional(),
  channel: z.string().max(64).optional(),
  to: chatId.optional(),
  model: z.string().max(256).optional(),
  idempotencyKey: z.string().max(512).optional(),
});
export type AgentHook = z.infer<typeof agentHookSchema>;

export const wakeHookSchema = z.object({ text: messageText, mode: z.enum(['now', 'next-heartbeat']).default('now') });

export type HookSettings = Readonly<{ path: string; maxBodyBytes: number }> &
  (Readonly<{ token: string; off?: never }> | Readonly<{ off: Reason }>);

export function hookSettings({ hooks = {} }: Config): HookSettings {
  const segments = (hooks.path ?? '').trim().split('/').filter(Boolean);
  const common = { path: `/${segments.join('/') || 'hooks'}`, maxBodyBytes: hooks.maxBodyBytes ?? DEFAULT_BODY_BYTES };
  const token = usableSecret(hooks.token);
  if (!hooks.enabled) return { ...common, off: reason('hook.disabled') };
  return token ? { ...common, token } : { ...common, off: reason('hook.noToken') };
}

function refuse(why: Reason): never {
  throw new Failure('invalid-input', why);
}

/** One session per hook name, unless the caller may name a key and does. `pathName` is from `/hooks/<name>`. */
export function routeHook(
  config: Config,
  hook: Omit<AgentHook, 'message'>,
  pathName?: string,
): { agentId: string; key: string } {
  const {
    allowRequestSessionKey,
    allowedSessionKeyPrefixes: prefixes,
    allowedAgentIds,
    defaultSessionKey,
  } = config.hooks ?? {};
  const asked = textOf(hook.sessionKey);
  if (asked && !allowRequestSessionKey) refuse(reason('hook.keyNotAllowed'));
  if (asked && prefixes?.length && !prefixes.some((prefix) => folded(asked).startsWith(folded(prefix)))) {
    refuse(reason('hook.keyPrefix', { prefixes: prefixes.join(', ') }));
  }

  const name = folded(pathName ?? textOf(hook.name) ?? 'agent').replace(/[\s:\p{Cc}]+/gu, '-');
  const typed = asked ?? (pathName === undefined ? textOf(defaultSessionKey) : undefined) ?? `hook:${name}`;
  const named = textOf(hook.agentId) ? normaliseAgentId(hook.agentId) : defaultAgentId(config);
  const { agentId, key } = sessionNamed(config, typed, named);
  const allowed = allowedAgentIds?.some((id) => id.trim() === '*' || normaliseAgentId(id) === agentId) ?? true;
  if (!allowed || !configuredAgentIds(config).includes(agentId)) refuse(reason('hook.agentNotAllowed', { agentId }));
  return { agentId, key };
}
