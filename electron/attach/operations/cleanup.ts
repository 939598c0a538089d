import { randomUUID } from 'node:crypto';
import type { CleanupPreview, CleanupRun, StorePlan } from '../../../shared/api/cleanup';
import { Failure, toFailure } from '../../../shared/failure';
import { type RowItem, selectItems, tally } from '../../../shared/maintenance/items';
import { planCleanup } from '../../../shared/maintenance/plan';
import { maintenancePolicy } from '../../../shared/maintenance/policy';
import { canonicalKey } from '../../../shared/routing/keys';
import type { SessionRow } from '../../../shared/sessions/row';
import { type Reason, reason } from '../../../shared/words';
import type { PreviewRequest } from '../../maintenance/previews';
import type { Attachment } from '../attachment';
import { isRunning } from '../rows';
import type { SocketHandlers } from '.';
import { deleteSession, patchSession } from './actions';

const PLANS_HELD = 8;

type Plans = Omit<CleanupPreview, 'planId'>;
type Rows = Readonly<{ agentId: string; path: string; rows: [string, SessionRow][]; problem?: Reason | null }>;

async function chosenRows(attachment: Attachment, request: PreviewRequest): Promise<Rows[]> {
  const { files, mirror, connection } = attachment;
  if (files) {
    const stores = await files.stores.chosen(request);
    return stores.map(({ agentId, path, rows, problem }) => ({ agentId, path, rows: [...rows], problem }));
  }
  return attachment.agentIds(request).map((agentId) => ({
    agentId,
    path: connection.target.url,
    rows: mirror
      .all()
      .filter((session) => session.agentId === agentId)
      .map(({ key, row }) => [key, row]),
  }));
}

async function plan(attachment: Attachment, request: PreviewRequest): Promise<Plans> {
  const config = attachment.requireConfig();
  if (request.fixMissing) throw new Failure('read-only', reason('attach.rowsOnly'));
  const { fixDmScope, detailed, enforce, activeKey } = request;
  const scope = enforce || maintenancePolicy(config).mode === 'enforce' ? 'full' : 'repairs';
  const stores = await chosenRows(attachment, request);
  const plans = stores
    .filter(({ problem }) => !problem)
    .map(({ agentId, path, rows }): StorePlan => {
      const activeKeys = new Set(rows.filter(([, row]) => isRunning(row)).map(([key]) => key));
      if (activeKey) activeKeys.add(canonicalKey(config, activeKey, agentId));
      const nowMs = attachment.clock.nowMs();
      const planned = planCleanup({ config, agentId, rows, nowMs, scope, fixDmScope, detailed, activeKeys });
      const warnings = [reason('attach.rowsOnly'), ...planned.warnings];
      return { ...planned, warnings, storePath: path };
    });
  const problems = stores.flatMap(({ agentId, problem }) =>
    problem ? [{ agentId, error: new Failure('store-unreadable', problem).toJSON() }] : [],
  );
  return { plans, problems };
}

/** OpenClaw's own `sessions.cleanup` has no dry run and may take the main session, so it is never called. */
export function cleanupHandlers(attachment: Attachment): SocketHandlers {
  const { connection, mirror } = attachment;
  const held = new Map<string, Plans & Readonly<{ request: PreviewRequest }>>();
  const runs: CleanupRun[] = [];

  async function planAfresh(request: PreviewRequest): Promise<Plans> {
    if (!attachment.files) await mirror.reload();
    return plan(attachment, request);
  }

  async function take(agentId: string, { key, action, sessionId, updatedAt }: RowItem): Promise<void> {
    const row = { sessionId: sessionId ?? undefined, updatedAt: updatedAt ?? undefined };
    if (action !== 'shelve') return deleteSession(connection, { agentId, key, row });
    // A patch has no guard on the time of the last update, so that is looked at just before.
    const session = await attachment.find({ agentId, key, expectedSessionId: row.sessionId });
    if (session.row.updatedAt !== row.updatedAt) throw new Failure('conflict', reason('home.sessionChanged'));
    return patchSession(connection, session, { archived: true });
  }

  return {
    'cleanup.preview': async (request) => {
      const plans = await planAfresh(request);
      const planId = randomUUID();
      held.set(planId, { ...plans, request });
      for (const oldId of [...held.keys()].slice(0, -PLANS_HELD)) held.delete(oldId);
      return { planId, ...plans };
    },

    'cleanup.due': async () => {
      const request = { allAgents: true, enforce: true, fixMissing: false, fixDmScope: false, detailed: false };
      const { plans } = await plan(attachment, request);
      return { items: plans.flatMap(({ items }) => items).length, unfinished: false };
    },

    'cleanup.apply': async ({ planId, unticked, only }) => {
      const shown = held.get(planId);
      if (!shown) throw new Failure('plan-stale', reason('cleanup.planLapsed'));
      held.delete(planId);
      const others =
        only && shown.plans.flatMap(({ items }) => items.flatMap(({ id }) => (only.includes(id) ? [] : id)));
      const spared = new Set(others ?? unticked);
      const steps = shown.plans.flatMap(({ agentId, items }) =>
        selectItems(items, spared).rows.map((item) => ({ agentId, item })),
      );

      const basisOf = ({ id, action, sessionId, updatedAt }: RowItem): string =>
        [id, action, sessionId, updatedAt].join();
      const { plans } = await planAfresh(shown.request);
      const stillDue = new Set(plans.flatMap(({ items }) => selectItems(items).rows.map(basisOf)));
      const moved = steps.find(({ item }) => !stillDue.has(basisOf(item)));
      if (moved) throw new Failure('plan-stale', reason('cleanup.itemChanged', { name: moved.item.name }));

      const done: RowItem[] = [];
      const failures: Reason[] = [];
      for (const { agentId, item } of steps) {
        await take(agentId, item).then(
          () => done.push(item),
          (error) => failures.push(reason('attach.rowFailed', { key: item.key, problem: toFailure(error).reason })),
        );
        attachment.emit('cleanup.progress', { done: done.length + failures.length, total: steps.length });
      }
      const run: CleanupRun = {
        ...{ id: planId, atMs: attachment.clock.nowMs(), by: 'operator', state: 'done', failures },
        agentIds: shown.plans.map(({ agentId }) => agentId),
        tally: tally({ rows: done, files: [] }),
      };
      runs.unshift(run);
      await attachment.catchUp();
      attachment.emit('cleanup.changed', null);
      return run;
    },

    'cleanup.history': () => {
      const onlyWarns = maintenancePolicy(attachment.config).mode === 'warn' ? reason('cleanup.warnMode') : null;
      return { runs, undoable: null, trash: null, onlyWarns };
    },
  };
}
