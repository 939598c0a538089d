import * as z from 'zod';
import type { FileDiff } from '../config/edit/diff';
import { type ConfigEdit, configEditsSchema } from '../config/edit/edits';
import type { Generation } from '../config/schema';
import type { SessionConfig } from '../config/session-schema';
import type { DraftPreview } from '../draft/preview';
import { expecting } from '../expected';
import type { Peer } from '../routing/peers';
import type { Reason } from '../words';
import { reads, writes } from './operation';

export type RulesState = Readonly<{
  /** The config's `session` block, which holds no secret. */
  session: SessionConfig;
  generation: Generation;
  /** Those who have written directly, for linking. */
  peers: readonly Peer[];
  /** The channels that the config or a session names. */
  channels: readonly string[];
}>;

/** What a save would write. It is refused unless the files still give this `fingerprint`. */
export type ConfigDiff = Readonly<{
  files: readonly FileDiff[];
  fingerprint: string;
  /** What else the save does, where another program writes the file. */
  note?: Reason;
}>;

/** `backups` are the copies of the files as they were. */
export type ConfigSaved = Readonly<{ backups: readonly string[] }>;

const HEARTBEAT_KEYS = ['every', 'isolatedSession'].map((key) =>
  JSON.stringify(['agents', 'defaults', 'heartbeat', key]),
);

function mayEdit({ path }: ConfigEdit): boolean {
  const [top, key] = path;
  return top === 'session' ? key !== undefined && key !== 'store' : HEARTBEAT_KEYS.includes(JSON.stringify(path));
}

/** Paths start at the top of the config. They lie inside `session`, bar its store, or name what a wasteful heartbeat needs changed. */
const draft = z.object({
  edits: configEditsSchema.refine((edits) => edits.every(mayEdit), expecting('expected.sessionPath')),
});

export const rulesOperations = {
  'rules.read': reads<RulesState>()(z.object({})),
  'rules.preview': reads<DraftPreview>()(draft),
  'rules.diff': reads<ConfigDiff>()(draft),
  'rules.save': writes<ConfigSaved>()(draft.extend({ fingerprint: z.string().max(256) })),
};
