import { create } from 'zustand';
import { applyEdits, type ConfigEdit, editsBetween, valueAt } from '../../shared/config/edit/edits';
import type { SessionConfig } from '../../shared/config/session-schema';
import { isRecord } from '../../shared/values';
import { onStartOver } from '../app';

type RulesStore = Readonly<{
  /** The draft, as changes: it outlives a visit to another screen, and an outside edit of other keys. */
  edits: readonly ConfigEdit[];
  /** After a save that went back to `dmScope: "main"`: how many sessions can be retired. */
  retirable: number;
}>;

export const useRules = create<RulesStore>(() => ({ edits: [], retirable: 0 }));

onStartOver((cause) => {
  if (cause === 'opened') useRules.setState(useRules.getInitialState());
});

/** While the operator types, a value may be one that the config would refuse. */
export function draftOf(saved: SessionConfig, edits: readonly ConfigEdit[]): SessionConfig {
  return valueAt(applyEdits({ session: saved }, edits), ['session']) as SessionConfig;
}

/** A block that was added and then emptied again is no change. */
function withoutNewEmptyBlocks(value: unknown, saved: unknown): unknown {
  if (!isRecord(value)) return value;
  const kept = Object.entries(value)
    .map(([key, item]) => [key, withoutNewEmptyBlocks(item, valueAt(saved, [key]))])
    .filter(([, item]) => item !== undefined);
  return kept.length === 0 && saved === undefined ? undefined : Object.fromEntries(kept);
}

export function changeDraft(saved: SessionConfig, changes: readonly ConfigEdit[]): void {
  const draft = withoutNewEmptyBlocks(draftOf(saved, [...useRules.getState().edits, ...changes]), saved);
  useRules.setState({ edits: editsBetween(saved, draft, ['session']) });
}

export function discardDraft(): void {
  useRules.setState({ edits: [] });
}
