import * as z from 'zod';
import type { ChannelStatus } from '../access/status';
import type { Generation } from '../config/schema';
import type { Reason, Text } from '../words';
import { reads, writes } from './operation';

/** `served`: another Tidewatch serves the home, and every call goes through it. */
export type Mode = 'embedded' | 'served' | 'attached' | 'read-only';

export type StoreState = Readonly<{
  agentId: string;
  path: string;
  sessions: number;
  /** Why it cannot be read. Its sessions are then unknown, which is not the same as none. */
  problem: Reason | null;
  /** Its real path, if that is outside the home and the operator has not confirmed it. */
  unconfirmedPath: string | null;
  /** The path that `session.store` gives, where that is not on this machine and this store is read for it. */
  standsInFor?: string;
}>;

/** `gone`: it was moved, renamed or unmounted while open. `other`: a folder of something else, perhaps inside a home. */
export type Absence = Readonly<{
  kind: 'gone' | 'other';
  reason: Reason;
  above?: Readonly<{ dir: string; shortDir: string }>;
}>;

export type FailedChannel = Readonly<{ channel: string; accountId: string; reason: Reason }>;

/** A cron job whose latest run failed. `handle` is the session that it runs in. */
export type FailedJob = Readonly<{ id: string; name: string; handle: string; reason: Text }>;

export type OpenClawJob = Readonly<{
  id: string;
  name: string;
  handle: string;
  enabled: boolean;
  /** Why it can be neither paused nor resumed from here. */
  cannotPause?: Reason;
  /** A cron expression, or words. */
  schedule: Text;
  /** That of the expression, where the job names one. */
  timeZone?: string;
  nextRunAt: number | null;
  lastRun: Readonly<{ atMs: number; failure?: Text; failuresInRow: number }> | null;
}>;

/** What an attached OpenClaw runs. `problems` says why either list may be missing or out of date. */
export type OpenClawServices = Readonly<{
  channels: readonly (ChannelStatus & Readonly<{ lastInboundAt: number | null }>)[];
  jobs: readonly OpenClawJob[];
  problems: readonly Reason[];
}>;

export type HomeState = Readonly<{
  /** The folder, or the address of a remote gateway. */
  location: string;
  /** The same, with `~` for the user's folder. */
  shortLocation: string;
  mode: Mode;
  /** Why it is read-only, or who serves it. */
  modeReason: Reason | null;
  generation: Generation;
  /** Set while the connection to a gateway is down, and what is shown is only what was last seen. */
  stale?: Reason;
  /** Set where the home's database is on this machine and is not read, or not all of it: why, and what follows. */
  limitedBy?: Reason;
  /** Set while there is no home at `location`. */
  absence?: Absence;
  /** False where the sessions cannot be listed at all; show `modeReason`, never "no sessions". */
  sessionsKnown: boolean;
  serving: Readonly<{ port: number }> | null;
  /** Absent where there is none. */
  failedChannels?: readonly FailedChannel[];
  failedJobs?: readonly FailedJob[];
  /** The operator's own messages were left waiting in this very folder, and `chat.resume` takes them up. */
  ownMessagesWait?: true;
  configPath: string;
  configProblem: Reason | null;
  configWarnings: readonly Reason[];
  defaultAgentId: string;
  stores: readonly StoreState[];
  /** How far the clocks that decide daily resets are from UTC. */
  zoneOffsetMs: number;
  /** The table of capabilities: each operation that this connection cannot do, with the reason. */
  refusals: Readonly<Record<string, Reason>>;
}>;

export const homeOperations = {
  'home.state': reads<HomeState>()(z.object({})),
  /** Looks at the files, the owner and the time zone again, as after sleep. */
  'home.refresh': reads()(z.object({})),
  'home.services': reads<OpenClawServices>()(z.object({})),
  'home.confirmStore': writes()(z.object({ path: z.string().max(4096) })),
};

export type HomeEvents = {
  'home.changed': HomeState;
  /** Everything held from earlier events may be out of date: ask again. */
  'home.reloaded': null;
  'home.servicesChanged': null;
  /** Work that nobody was waiting for has failed. */
  'home.trouble': Reason;
};
