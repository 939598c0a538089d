import { agentConfig } from '../config/agents';
import { parseDurationMs } from '../config/quantities';
import type { Config, HeartbeatConfig } from '../config/schema';
import { DAY_MS, MINUTE_MS } from '../time/units';
import { type Moment, namedZone, type Zone } from '../time/zone';

const QUIET_ANSWER = 'HEARTBEAT_OK';
const DEFAULT_EVERY = '30m';

export const DEFAULT_HEARTBEAT_PROMPT = `This is a scheduled check, and nobody has written. Follow HEARTBEAT.md and any system notices. If nothing needs attention, answer ${QUIET_ANSWER}.`;

/** `everyMs` is 0 where it is off; `configured` is false where only the default applies. */
export type HeartbeatPlan = HeartbeatConfig & Readonly<{ everyMs: number; configured: boolean }>;

/** Once any agent has a `heartbeat` block of its own, only such agents have a heartbeat. */
export function heartbeatPlan(config: Config, agentId: string): HeartbeatPlan {
  const common = config.agents?.defaults?.heartbeat;
  const ownBlock = agentConfig(config, agentId)?.heartbeat;
  const settings = { ...common, ...ownBlock };
  const excluded = !ownBlock && config.agents?.list?.some((agent) => agent.heartbeat);
  const everyMs = excluded ? 0 : (parseDurationMs(settings.every ?? DEFAULT_EVERY, 'm') ?? 0);
  return { ...settings, everyMs, configured: Boolean(common ?? ownBlock) };
}

function timeOfDayMs(text: string | undefined): number | undefined {
  const [, hours, minutes] = /^(\d\d?):(\d\d)$/.exec(text?.trim() ?? '') ?? [];
  return hours === undefined ? undefined : (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}

/** The window may run past midnight. */
export function isWithinActiveHours({ activeHours = {} }: HeartbeatConfig, { nowMs, zone }: Moment): boolean {
  const [start, end] = [timeOfDayMs(activeHours.start), timeOfDayMs(activeHours.end)];
  if (start === undefined || end === undefined) return true;
  const { timezone = 'local' } = activeHours;
  const theirZone: Zone = ['local', 'user'].includes(timezone) ? zone : namedZone(timezone);
  const time = (nowMs + theirZone(nowMs)) % DAY_MS;
  return start <= end ? time >= start && time < end : time >= start || time < end;
}

const ACKNOWLEDGEMENT_MAX_CHARS = 300;

/** Models dress the quiet answer in emphasis, or add a few words to it. */
export function isQuietAnswer(text: string): boolean {
  const bare = text.replace(/[*`.!\s]+/g, ' ').trim();
  const marked = bare.startsWith(QUIET_ANSWER) || bare.endsWith(QUIET_ANSWER);
  return marked && bare.length - QUIET_ANSWER.length <= ACKNOWLEDGEMENT_MAX_CHARS;
}
