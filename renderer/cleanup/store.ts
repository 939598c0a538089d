import type { CleanupPreview, CleanupRun } from '../../shared/api/cleanup';
import { toFailure } from '../../shared/failure';
import { isStrayChat, type PlanItem } from '../../shared/maintenance/items';
import { tallyText } from '../../shared/maintenance/reasons';
import { type Reason, reason } from '../../shared/words';
import { call, createHomeStore, isRefused, reread, t } from '../app';
import { notify, orNotify } from '../ui';

type CleanupState = Readonly<{
  fixMissing: boolean;
  fixDmScope: boolean;
  /** What the operator ticked or unticked, by item. It outlasts a new preview. */
  choices: ReadonlyMap<string, boolean>;
  /** Set while the screen is about a few items alone, as from a finding. Ticks then hold for this cleanup only. */
  only: ReadonlySet<string> | null;
  /** Why the last Apply was refused, and the items that had been shown. */
  stale: Readonly<{ why: Reason; shown: ReadonlySet<string> }> | null;
  working: 'apply' | 'undo' | 'finish' | null;
}>;

export const useCleanup = createHomeStore<CleanupState>(() => ({
  fixMissing: false,
  fixDmScope: false,
  choices: new Map(),
  only: null,
  stale: null,
  working: null,
}));

/** `saved` are the items that the home knows to be unticked. */
export function untickedIds(
  items: readonly PlanItem[],
  saved: readonly string[] = [],
  { choices, only }: Pick<CleanupState, 'choices' | 'only'>,
): Set<string> {
  const known = new Set(saved);
  const isTicked = (item: PlanItem): boolean =>
    only ? only.has(item.id) : (choices.get(item.id) ?? !(known.has(item.id) || isStrayChat(item)));
  return new Set(items.filter((item) => !isTicked(item)).map(({ id }) => id));
}

/** It is kept in the home at once, since automatic maintenance does not wait for Apply. */
export function tick(items: readonly PlanItem[], ticked: boolean): void {
  const ids = items.map(({ id }) => id);
  const { choices, only } = useCleanup.getState();
  if (only) {
    const changed = new Set(ids);
    useCleanup.setState({ only: new Set(ticked ? [...only, ...ids] : [...only].filter((id) => !changed.has(id))) });
    return;
  }
  useCleanup.setState({ choices: new Map([...choices, ...ids.map((id) => [id, ticked] as const)]) });
  if (!isRefused('cleanup.tick')) void orNotify(() => call('cleanup.tick', { ids, ticked }));
}

/** No event makes the plan again but a reload of the whole home, so it does not change under the operator's hands. */
function planAgain(): void {
  for (const name of ['cleanup.preview', 'cleanup.history', 'cleanup.due'] as const) void reread(name);
}

export function previewAgain(): void {
  useCleanup.setState({ stale: null });
  planAgain();
}

async function work(working: CleanupState['working'], task: () => Promise<void>): Promise<void> {
  useCleanup.setState({ working, stale: null });
  try {
    await task();
  } catch (error) {
    const why = toFailure(error).reason;
    notify(why, { tone: why.code === 'cleanup.stopped' ? 'warning' : 'error' });
  }
  useCleanup.setState({ working: null });
  planAgain();
}

function announce(run: CleanupRun, keepsTrash: boolean): void {
  const amount = run.failures.length;
  notify(amount > 0 ? reason('cleanupScreen.partlyDone', { amount }) : reason('cleanupScreen.done'), {
    tone: amount > 0 ? 'warning' : 'success',
    topic: `cleanup ${run.id}`,
    detail: run.failures[0] ?? tallyText(run.tally),
    action: keepsTrash || run.tally.shelved ? { label: t('ui.undo'), run: () => undoCleanup(run.id) } : undefined,
  });
}

export function applyCleanup(
  { planId, plans }: CleanupPreview,
  unticked: ReadonlySet<string>,
  keepsTrash: boolean,
): Promise<void> {
  return work('apply', async () => {
    try {
      const { only } = useCleanup.getState();
      announce(
        await call('cleanup.apply', { planId, unticked: [...unticked], only: only ? [...only] : undefined }),
        keepsTrash,
      );
      useCleanup.setState({ only: null });
    } catch (error) {
      const { code, reason: why } = toFailure(error);
      if (code !== 'plan-stale') throw error;
      useCleanup.setState({ stale: { why, shown: new Set(plans.flatMap(({ items }) => items.map(({ id }) => id))) } });
    }
  });
}

export function stopCleanup(): void {
  call('cleanup.stop', {}).catch((error) => notify(toFailure(error).reason, { tone: 'error' }));
}

export function finishCleanup(): Promise<void> {
  return work('finish', async () => announce(await call('cleanup.finish', {}), true));
}

export function undoCleanup(runId: string): Promise<void> {
  return work('undo', async () => {
    const { restoredRows, restoredFiles, archivedKeys, failures, stillRemoved } = await call('cleanup.undo', { runId });
    const archived =
      archivedKeys.length > 0 ? reason('cleanupScreen.keysTaken', { amount: archivedKeys.length }) : undefined;
    notify(reason('cleanupScreen.undone', { rows: restoredRows, files: restoredFiles }), {
      tone: failures.length > 0 ? 'warning' : 'success',
      topic: `cleanup ${runId}`,
      detail: failures[0] ?? (stillRemoved ? reason('cleanupScreen.stillRemoved', { amount: stillRemoved }) : archived),
    });
  });
}
