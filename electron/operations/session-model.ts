import type { Input, Output } from '../../shared/api';
import type { ModelSetting } from '../../shared/api/sessions';
import { allowedModels, defaultModel, modelSettingOf, requireModel, sessionModel } from '../../shared/config/models';
import type { Config } from '../../shared/config/schema';
import { configuredLevels, requireLevel } from '../../shared/config/thinking';
import { modelWindow, type ToldWindows, windowFields } from '../../shared/context/window';
import { Failure } from '../../shared/failure';
import { modelFields } from '../../shared/lifecycle/rollover';
import type { Session } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import type { FoundSession } from '../records/records';
import { bookkeeping } from '../records/session-facts';
import type { Transaction } from '../store/write-queue';

export function modelOffers(config: Config, session: Session, told: ToldWindows): Output<'sessions.models'> {
  const offers = allowedModels(config, session.agentId).map((model) => {
    const heard = told(model);
    const contextWindow = (model.contextWindow ?? heard) ? modelWindow(config, model, heard).tokens : null;
    return { ...model, contextWindow, thinkingLevels: configuredLevels(config, model) };
  });
  return { ...modelSettingOf(config, session), offers };
}

export async function setSessionModel(
  tx: Transaction,
  home: Home,
  session: FoundSession,
  { model: name, thinkingLevel }: Input<'sessions.setModel'>,
): Promise<ModelSetting> {
  const { config } = home;
  const { agentId, key, row, store } = session;
  const model = name ? requireModel(config, agentId, name) : sessionModel(config, agentId, row);
  if (!model) throw new Failure('refused', reason('turn.noModel'));
  const changed = {
    ...row,
    ...bookkeeping(home, store, row),
    ...(name && { ...modelFields(model, defaultModel(config, agentId)), ...windowFields(modelWindow(config, model)) }),
    ...(thinkingLevel !== undefined && {
      thinkingLevel: thinkingLevel
        ? requireLevel(model.ref, configuredLevels(config, model), thinkingLevel)
        : undefined,
    }),
  };
  await store.commit(tx, [[key, changed]]);
  return modelSettingOf(config, { ...session, row: changed });
}
