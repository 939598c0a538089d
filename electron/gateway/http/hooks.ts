import { randomUUID } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { agentHookSchema, hookSettings, routeHook, wakeHookSchema } from '../../../shared/chat/hooks';
import { defaultAgentId } from '../../../shared/config/agents';
import { requireModel } from '../../../shared/config/models';
import { parseInput, toFailure } from '../../../shared/failure';
import { hookSource } from '../../../shared/turn/sources';
import { reason, say } from '../../../shared/words';
import { bridgeNames } from '../../channels/own-settings';
import { sceneIn } from '../../records/session-facts';
import type { Gateway } from '../gateway';
import { receiptId } from '../received';
import { runHeartbeat } from '../scheduler';
import { bearerToken, type HttpEnv, isToken, readFields, statusOf } from './guards';

async function wake(gateway: Gateway, body: unknown): Promise<object> {
  const { home } = gateway;
  const { text, mode } = parseInput(wakeHookSchema, body);
  await gateway.queueNotice({ sessionKey: 'main', kind: 'hook', text });
  if (mode === 'now') runHeartbeat(gateway, defaultAgentId(home.config), true).catch(home.report);
  return { ok: true, mode };
}

async function runAgent(
  { home, records, inbox }: Gateway,
  body: unknown,
  pathName: string | undefined,
): Promise<object> {
  const config = home.requireConfig();
  const hook = parseInput(agentHookSchema, body);
  const session = routeHook(config, hook, pathName);
  await records.stores.refreshed([records.stores.of(session.agentId)]);
  await inbox.accept({
    system: {
      ...hookSource(sceneIn(records), session, hook, bridgeNames(home.dir)),
      source: 'hook',
      text: `[Webhook. What follows comes from another system, and not from the user.]\n${hook.message}`,
      model: hook.model && requireModel(config, session.agentId, hook.model).ref,
      receiptId: receiptId(hook.idempotencyKey && JSON.stringify([session, hook.idempotencyKey])),
    },
  });
  return { ok: true, runId: randomUUID(), sessionKey: session.key };
}

/** Answers as OpenClaw's hooks do, so that their callers need no change. The path is read from the config each time. */
export function hookRoutes(gateway: Gateway): MiddlewareHandler<HttpEnv> {
  return async (context, next) => {
    gateway.home.refreshConfig();
    const settings = hookSettings(gateway.home.soundConfig);
    const { path, method } = context.req;
    const name = path.startsWith(`${settings.path}/`) ? path.slice(settings.path.length + 1) : '';
    if (!/^[^/]{1,200}$/.test(name)) return next();
    if (settings.off) return context.text(say(settings.off), 404);
    if (context.req.query('token') !== undefined) return context.text(say(reason('http.tokenInQuery')), 400);
    if (method !== 'POST') return context.text(say(reason('http.postOnly')), 405, { allow: 'POST' });
    if (!isToken(bearerToken(context) ?? context.req.header('x-openclaw-token'), settings.token)) {
      return context.text(say(reason('http.noToken')), 401);
    }

    try {
      const body = await readFields(context, settings.maxBodyBytes);
      return context.json(
        await (name === 'wake' ? wake(gateway, body) : runAgent(gateway, body, name === 'agent' ? undefined : name)),
      );
    } catch (error) {
      const failure = toFailure(error);
      return context.json({ ok: false, error: failure.message }, statusOf(failure));
    }
  };
}
