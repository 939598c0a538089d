import { remembered } from '../config/remembered';
import type { Config } from '../config/schema';
import type { ResetBlock } from '../config/session-schema';
import { own } from '../values';

export type SessionType = 'direct' | 'group' | 'thread';

export type ResetPolicy = Readonly<{
  mode: 'daily' | 'idle' | 'none';
  atHour: number;
  /** Null with no idle window; 0 in idle mode without minutes. */
  idleMinutes: number | null;
  /** The config path that each part comes from, or `default`. */
  rules: Readonly<{ mode: string; daily: string; idle: string }>;
  /** Some block applies to this session, even an empty one. */
  configured: boolean;
}>;

const DEFAULT_RESET_HOUR = 4;

type Layer = Readonly<{ path: string; block: ResetBlock }>;

/** The blocks that apply, most specific first. A channel's block stands alone. */
function layersFor({ session = {} }: Config, type: SessionType, channel: string | undefined): Layer[] {
  const forChannel = channel === undefined ? undefined : own(session.resetByChannel, channel);
  if (forChannel) return [{ path: `session.resetByChannel.${channel}`, block: forChannel }];

  const typeName = type === 'direct' && !session.resetByType?.direct ? 'dm' : type;
  const legacyMode = session.reset || session.resetByType ? undefined : 'idle';
  const legacy: ResetBlock | undefined = session.idleMinutes
    ? { idleMinutes: session.idleMinutes, mode: legacyMode }
    : undefined;
  return [
    { path: `session.resetByType.${typeName}`, block: session.resetByType?.[typeName] },
    { path: 'session.reset', block: session.reset },
    { path: 'session.idleMinutes', block: legacy },
  ].filter((layer): layer is Layer => layer.block !== undefined);
}

function findResetPolicy(config: Config, type: SessionType, channel: string | undefined): ResetPolicy {
  const layers = layersFor(config, type, channel);
  const [modeFrom, hourFrom, idleFrom] = (['mode', 'atHour', 'idleMinutes'] as const).map((field) =>
    layers.find(({ block }) => block[field] !== undefined),
  );
  const configured = layers.length > 0;
  const mode = modeFrom?.block.mode ?? (config.generation === 'sqlite' && !configured ? 'none' : 'daily');
  const blockPath = layers.find(({ path }) => path !== 'session.idleMinutes')?.path;
  const modeRule = modeFrom?.path ?? blockPath ?? 'default';
  return {
    mode,
    atHour: hourFrom?.block.atHour ?? DEFAULT_RESET_HOUR,
    idleMinutes: idleFrom?.block.idleMinutes ?? (mode === 'idle' ? 0 : null),
    rules: { mode: modeRule, daily: hourFrom?.path ?? modeRule, idle: idleFrom?.path ?? modeRule },
    configured,
  };
}

export const resetPolicy = remembered(findResetPolicy);
