import type { ModelOffer } from '../../../shared/api/sessions';
import { describeModel, modelSettingOf, requireAmong } from '../../../shared/config/models';
import { requireLevel, thinkingLevels } from '../../../shared/config/thinking';
import type { Session } from '../../../shared/sessions/row';
import { amountOf } from '../../../shared/values';
import { catchUp, findOnGateway, patchModel, type WritesOf, type Writing } from './writing';

type ListedModel = Readonly<{
  provider: string;
  id: string;
  name?: string;
  contextWindow?: number;
  reasoning?: boolean;
  thinkingLevels?: readonly Readonly<{ id: string }>[];
}>;

/** The gateway's own list, which has the built-in models that the config need not name. */
async function offersFor({ connection, source }: Writing, { agentId }: Session): Promise<ModelOffer[]> {
  const params = connection.dialect.generation === 'sqlite' ? { agentId } : {};
  const { models } = await connection.request<{ models: readonly ListedModel[] }>('models.list', params);
  return models.map((model) => ({
    ...describeModel(source.rules.config, model.provider, model.id),
    name: model.name ?? model.id,
    contextWindow: amountOf(model.contextWindow) ?? null,
    thinkingLevels: model.thinkingLevels?.map(({ id }) => id) ?? thinkingLevels(model.reasoning),
  }));
}

export function modelWrites(writing: Writing): WritesOf<'sessions.models' | 'sessions.setModel'> {
  const { source } = writing;
  return {
    'sessions.models': async (ref) => {
      const session = await findOnGateway(writing, ref);
      return { ...modelSettingOf(source.rules.config, session), offers: await offersFor(writing, session) };
    },

    'sessions.setModel': async ({ model: name, thinkingLevel, ...ref }) => {
      const { config } = source.rules;
      const session = await findOnGateway(writing, ref);
      const offers = await offersFor(writing, session);
      // 2026.7 would take a model that does not exist.
      const chosen = name ? requireAmong(offers, name) : undefined;
      const offer = chosen ?? offers.find((each) => each.ref === modelSettingOf(config, session).model);
      if (offer && thinkingLevel) requireLevel(offer.ref, offer.thinkingLevels, thinkingLevel);
      const changed = await patchModel(writing, session, { model: chosen?.ref, thinkingLevel });
      await catchUp(source, session);
      return modelSettingOf(config, changed);
    },
  };
}
