import type { ModelChange } from '../../shared/api/setup';
import { defaultModel, describeModel, sessionModel } from '../../shared/config/models';
import { modelFields } from '../../shared/lifecycle/rollover';
import { sessionName } from '../../shared/sessions/name';
import { sessionHandle } from '../../shared/sessions/row';
import {
  defaultAfter,
  type ModelMoves,
  type ModelName,
  modelMoves,
  sharedDefaultModel,
} from '../../shared/setup/models';
import { groupBy } from '../../shared/values';
import type { FoundSession, SessionRecords } from '../records/records';
import type { Transaction } from '../store/write-queue';

const NAMES_SHOWN = 8;

type User = FoundSession & Readonly<{ to: string | null }>;

/** The sessions that have chosen one of the models that go. */
async function usersOf(records: SessionRecords, moves: ModelMoves): Promise<User[]> {
  const stores = moves.size > 0 ? await records.stores.refreshed() : [];
  return stores.flatMap((store) =>
    store.sessions().flatMap((session) => {
      const chosen = session.row.modelOverride && sessionModel(records.home.config, session.agentId, session.row)?.ref;
      const to = chosen ? moves.get(chosen) : undefined;
      return to === undefined ? [] : [{ ...session, store, to }];
    }),
  );
}

export async function previewModelChange(
  records: SessionRecords,
  provider: string,
  models: readonly ModelName[],
): Promise<ModelChange> {
  const config = records.home.requireConfig();
  const moves = modelMoves(config, provider, models);
  const users = await usersOf(records, moves);
  const shared = defaultAfter(config, provider, models);
  const defaultOf = (agentId: string): string | null => {
    const ref = defaultModel(config, agentId)?.ref ?? '';
    return moves.has(ref) ? (moves.get(ref) ?? shared) : ref || shared;
  };
  return {
    ...(moves.has(sharedDefaultModel(config) ?? '') && { newDefault: { ref: shared } }),
    chats: users.length,
    named: users.slice(0, NAMES_SHOWN).map(({ agentId, key, row, to }) => ({
      handle: sessionHandle({ agentId, key }),
      name: sessionName(key, row),
      model: to ?? defaultOf(agentId),
    })),
  };
}

/** Follows the edit of the config, so that no chat is left with a model that is gone. Their conversations go on. */
export async function moveModelUsers(
  tx: Transaction,
  records: SessionRecords,
  provider: string,
  moves: ModelMoves,
): Promise<void> {
  const { config } = records.home;
  for (const [store, users] of groupBy(await usersOf(records, moves), (user) => user.store)) {
    const rows = users.map(({ agentId, key, row, to }) => {
      const model = to ? describeModel(config, provider, to.slice(provider.length + 1)) : null;
      return [key, { ...row, ...modelFields(model, defaultModel(config, agentId)) }] as const;
    });
    await (await records.stores.writable(tx, store)).commit(tx, rows);
  }
}
