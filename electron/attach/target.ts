import type { Environment } from '../../shared/config/expand';
import type { Config } from '../../shared/config/schema';
import { isRecord, own, textOf } from '../../shared/values';
import { userDataDir } from '../home/location';

/** A gateway and the secret for it. `dataDir` is where this device's key is kept. */
export type GatewayTarget = Readonly<{ url: string; token?: string; password?: string; dataDir: string }>;

/** Of OpenClaw's references to a secret, only the one that names a variable can be followed from here. */
function secretOf(setting: unknown, env: Environment): string | undefined {
  return isRecord(setting) && setting.source === 'env' ? textOf(own(env, String(setting.id))) : textOf(setting);
}

/** The gateway on a port of this machine, with the secret that its home's config or `.env` holds. */
export function localTarget(port: number, { config, env }: { config: Config; env: Environment }): GatewayTarget {
  const auth = config.gateway?.auth;
  return {
    url: `ws://127.0.0.1:${port}`,
    token: secretOf(auth?.token, env) ?? textOf(env.OPENCLAW_GATEWAY_TOKEN),
    password: secretOf(auth?.password, env) ?? textOf(env.OPENCLAW_GATEWAY_PASSWORD),
    dataDir: userDataDir(env),
  };
}
