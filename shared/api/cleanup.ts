import * as z from 'zod';
import type { FailureData } from '../failure';
import type { CleanupPlan, Tally } from '../maintenance/items';
import type { Reason } from '../words';
import { reads, writes } from './operation';
import { storeChoice } from './sessions';

export type StorePlan = CleanupPlan & Readonly<{ storePath: string }>;

export type CleanupPreview = Readonly<{
  /** What `cleanup.apply` takes. The backend holds the plan, so that no caller can add to it. */
  planId: string;
  plans: readonly StorePlan[];
  /** Stores that get no plan, such as an unreadable one. */
  problems: readonly Readonly<{ agentId: string; error: FailureData }>[];
  /** The items that the operator has unticked. Only a detailed plan lists them; any other leaves them out. */
  unticked?: readonly string[];
}>;

export type CleanupRun = Readonly<{
  id: string;
  atMs: number;
  by: 'operator' | 'automatic' | 'cron';
  /** `warned`: nothing was changed, and `tally` is what would have been. `undoing`: an undo was cut short. */
  state: 'done' | 'warned' | 'interrupted' | 'undoing' | 'undone';
  agentIds: readonly string[];
  tally: Tally;
  /** Each item that could not be done. */
  failures: readonly Reason[];
  /** It let automatic maintenance enforce by default, which undoing it takes back. */
  startsEnforcing?: true;
}>;

export type UndoOutcome = Readonly<{
  runId: string;
  restoredRows: number;
  restoredFiles: number;
  /** Keys that are in use again. Their earlier conversations are in the Archive. */
  archivedKeys: readonly string[];
  /** How many sessions OpenClaw removed, and cannot put back. */
  stillRemoved?: number;
  failures: readonly Reason[];
}>;

export type CleanupHistory = Readonly<{
  /** Newest first. */
  runs: readonly CleanupRun[];
  /** The run that `cleanup.undo` would take back. */
  undoable: CleanupRun | null;
  /** Every run that it would take back if named: that one, and the automatic ones that the trash still holds. */
  undoableIds?: readonly string[];
  /** What is held for undoing, and when the last of it lapses. */
  trash: Readonly<{ bytes: number; untilMs: number }> | null;
  /** Why automatic maintenance only warns; null where it enforces. */
  onlyWarns: Reason | null;
}>;

const itemIds = z.array(z.string().max(4096)).max(1_000_000);

export const cleanupOperations = {
  'cleanup.preview': reads<CleanupPreview>()(
    storeChoice.extend({
      fixMissing: z.boolean().default(false),
      fixDmScope: z.boolean().default(false),
      activeKey: z.string().trim().min(1).max(2048).optional(),
      /** When false and the config's mode is `warn`, only the repairs are planned. */
      enforce: z.boolean().default(true),
      /** Adds the rows that stay, disk use, and the first lines of conversations. */
      detailed: z.boolean().default(false),
      /** For a dry run: the files of the rows that go are named but not measured, and the plan cannot be applied. */
      namesOnly: z.boolean().optional(),
    }),
  ),
  /** How many items a plain cleanup of all agents would have, and whether a run waits to be finished. */
  'cleanup.due': reads<{ items: number; unfinished: boolean }>()(z.object({})),
  /** Does exactly the plan, less the unticked items, or fails with `plan-stale` and does nothing. */
  'cleanup.apply': writes<CleanupRun>()(
    z.object({
      planId: z.string().max(64),
      unticked: itemIds.default([]),
      /** These items and no others, as one repair: it does not let automatic maintenance enforce. */
      only: itemIds.optional(),
    }),
  ),
  /** No cleanup takes an unticked item, for a further `pruneAfter` or until it is ticked again. */
  'cleanup.tick': writes()(z.object({ ids: itemIds, ticked: z.boolean() })),
  /** Takes back the last cleanup that an operator applied, or the automatic one that is named. */
  'cleanup.undo': writes<UndoOutcome>()(z.object({ runId: z.string().max(64).optional() })),
  /** Completes an interrupted cleanup. */
  'cleanup.finish': writes<CleanupRun>()(z.object({})),
  /** Stops an apply, finish or undo that is reporting progress. That call fails, and leaves its run interrupted. */
  'cleanup.stop': writes()(z.object({})),
  'cleanup.emptyTrash': writes<{ freedBytes: number }>()(z.object({})),
  'cleanup.history': reads<CleanupHistory>()(z.object({})),
};

export type CleanupEvents = {
  /** A cleanup ran or was undone, or the trash was emptied. */
  'cleanup.changed': null;
  'cleanup.progress': { done: number; total: number };
};
