import { createHmac, randomBytes } from 'node:crypto';
import PQueue from 'p-queue';
import { apiRootOf, type OwnChannels } from '../../shared/access/own-settings';
import { reachOf } from '../../shared/access/reach';
import { CHAT_SERVICES, SERVICES } from '../../shared/access/services';
import type { SetupState } from '../../shared/api/setup';
import { hookSettings } from '../../shared/chat/hooks';
import { configuredAgentIds } from '../../shared/config/agents';
import type { ConfigEdit } from '../../shared/config/edit/edits';
import { usableSecret } from '../../shared/config/expand';
import { describeModel } from '../../shared/config/models';
import { proxyAddress } from '../../shared/config/proxy';
import type { Config } from '../../shared/config/schema';
import { Failure } from '../../shared/failure';
import { WINDOW_CHANNEL } from '../../shared/routing/reply-route';
import { botAccess, botEdits, botRemoval } from '../../shared/setup/bots';
import {
  changedKeys,
  hidesPath,
  invalidForm,
  requireExpected,
  secretState,
  shownAddress,
} from '../../shared/setup/forms';
import { heartbeatEdits, heartbeatForm } from '../../shared/setup/heartbeat';
import {
  defaultModelChoice,
  fallbackChoice,
  type ModelName,
  modelMoves,
  providerEdits,
  providerRemoval,
  sharedDefaultModel,
  sharedFallbacks,
} from '../../shared/setup/models';
import { moveEdits, movesToFollow } from '../../shared/setup/moved-groups';
import { draftEndpoint, providerViews } from '../../shared/setup/providers';
import { textOf } from '../../shared/values';
import { reason } from '../../shared/words';
import type { Channels } from '../channels/channels';
import { ownChannelsFile } from '../channels/own-settings';
import { offStatus, planChannels } from '../channels/plan';
import { tokenFile } from '../gateway/serving';
import { saveConfigEdit } from '../home/config-edit';
import { listModels } from '../models/discover';
import type { OwnHandlers } from './handlers';
import { moveModelUsers, previewModelChange } from './model-users';
import type { OwnHome } from './own-home';

export { setupOperations as operations } from '../../shared/api/setup';

const CONNECTION_SALT = randomBytes(32);

/** Salted, so that a key cannot be guessed from it. */
function connectionId(connection: object): string {
  return createHmac('sha256', CONNECTION_SALT).update(JSON.stringify(connection)).digest('hex');
}

async function setupState({ home, records, serving }: OwnHome, saved: OwnChannels): Promise<SetupState> {
  const config = home.requireConfig();
  const plans = await planChannels(config, saved, home.loaded.env);
  const { hooks = {} } = config;
  return {
    createdByUs: home.createdByUs,
    tokenFile: textOf(home.loaded.env.TIDEWATCH_TOKEN) ? null : tokenFile(home).path,
    agentIds: configuredAgentIds(config),
    providers: providerViews(config, home.loaded.env, records.windows.of, connectionId),
    defaultModel: sharedDefaultModel(config),
    fallbackModels: sharedFallbacks(config),
    bots: plans.flatMap(({ account, off }) => {
      if (!account) return [];
      const { channel, accountId, settings } = account;
      const token = off?.code === 'channel.noToken' || off?.code === 'channel.tokenFile' ? 'unusable' : 'set';
      return {
        ...{ channel, accountId, token, access: botAccess(account), reach: reachOf(account) },
        apiRoot: shownAddress(apiRootOf(account, saved)),
        proxy: shownAddress(proxyAddress(settings.proxy ?? '')?.href),
        movedGroups: movesToFollow(config, account, saved.movedGroups ?? []),
      };
    }),
    bridges: saved.http.map(({ name, url, token, enabled }) => ({
      name,
      enabled,
      url: shownAddress(url, true),
      token: secretState(token),
    })),
    channels: serving?.channels.statuses() ?? plans.map(offStatus),
    strangers: serving?.channels.strangers() ?? [],
    hooks: { enabled: hooks.enabled === true, token: secretState(hooks.token), path: hookSettings(config).path },
    heartbeat: heartbeatForm(config),
    heartbeatConfigured: config.agents?.defaults?.heartbeat !== undefined,
    heartbeatAgentIds: config.agents?.list?.filter((agent) => agent.heartbeat).map(({ id }) => id) ?? [],
  };
}

export function ownHandlers(own: OwnHome): OwnHandlers<'setup'> {
  const { home, records } = own;
  const ownFile = ownChannelsFile(home.dir);
  const saves = new PQueue({ concurrency: 1 });
  own.onClose(home.configChanged.listen(() => home.emit('setup.changed', null)));

  function liveChannels(): Channels {
    if (!own.serving) throw new Failure('refused', reason('setup.notServing'));
    return own.serving.channels;
  }

  /** One at a time, each from the config as it then is, so that two quick presses of Allow both count. */
  async function editConfig(editsFor: (config: Config) => ConfigEdit[]): Promise<null> {
    await saves.add(async () => {
      await home.refresh();
      await saveConfigEdit(home, editsFor(home.requireConfig()));
      await own.serving?.channels.sync();
    });
    return null;
  }

  async function editProvider(
    id: string,
    models: readonly ModelName[],
    editsFor: (config: Config) => ConfigEdit[],
  ): Promise<null> {
    const moves = modelMoves(home.requireConfig(), id, models);
    await editConfig(editsFor);
    if (moves.size > 0) await home.write((tx) => moveModelUsers(tx, records, id, moves));
    return null;
  }

  async function editOwn(change: (saved: OwnChannels) => Partial<OwnChannels>): Promise<null> {
    await home.write((tx) => ownFile.update(tx, (saved) => ({ ...saved, ...change(saved) })));
    await own.serving?.channels.sync();
    home.emit('setup.changed', null);
    return null;
  }

  return {
    'setup.state': () => setupState(own, ownFile.read()),

    'setup.previewModels': ({ id, models }) => previewModelChange(records, id, models),
    'setup.listModels': (draft) => listModels(draftEndpoint(home.requireConfig(), home.loaded.env, draft)),
    'setup.saveProvider': async (form) => {
      await editProvider(form.id, form.models, (config) => providerEdits(config, form));
      for (const { id, listedWindow } of form.models)
        await records.windows.listed(describeModel(home.config, form.id, id), listedWindow);
      home.emit('setup.changed', null);
      return null;
    },
    'setup.removeProvider': ({ id }) => editProvider(id, [], (config) => providerRemoval(config, id)),
    'setup.setDefaultModel': ({ model }) => editConfig((config) => defaultModelChoice(config, model)),
    'setup.setFallback': ({ model, on }) => editConfig((config) => fallbackChoice(config, model, on)),

    'setup.saveBot': async (form) => {
      const { ownApiRoot } = SERVICES[form.channel];
      if (ownApiRoot && form.apiRoot !== undefined) {
        // The address goes first, or a new token would be sent to the old one. A form that is refused changes neither.
        botEdits(home.requireConfig(), form);
        await editOwn(() => ({ [ownApiRoot]: form.apiRoot ?? undefined }));
      }
      return editConfig((config) => botEdits(config, form));
    },
    'setup.removeBot': (ref) => editConfig((config) => botRemoval(config, ref)),
    'setup.removeWebhook': async (ref) => {
      await liveChannels().removeWebhook(ref);
      return null;
    },
    'setup.followGroup': ({ channel, from }) =>
      editConfig((config) => {
        const move = ownFile.read().movedGroups?.find((each) => each.channel === channel && each.from === from);
        if (!move) throw new Failure('not-found', reason('setup.gone', { name: from }));
        return moveEdits(config, move);
      }),

    'setup.saveBridge': ({ name, isNew, enabled, url, token }) =>
      editOwn(({ http }) => {
        const saved = http.find((bridge) => bridge.name === name);
        const reserved = [...CHAT_SERVICES, WINDOW_CHANNEL, 'none', 'last'].includes(name);
        requireExpected(name, isNew, saved !== undefined || reserved);
        const address = url ?? saved?.url;
        if (!address) throw invalidForm(reason('setup.addressNeeded'));
        if (url && hidesPath(url)) throw invalidForm(reason('setup.pathHidden'));
        const bridge = { name, enabled, url: address, token: token === null ? undefined : (token ?? saved?.token) };
        return { http: saved ? http.with(http.indexOf(saved), bridge) : [...http, bridge] };
      }),
    'setup.removeBridge': ({ name }) =>
      editOwn(({ http }) => ({ http: http.filter((bridge) => bridge.name !== name) })),

    'setup.reconnect': async () => {
      await liveChannels().reconnect();
      return null;
    },
    'setup.allow': ({ id }) => editConfig(() => liveChannels().changesToAdmit(id)),
    'setup.dismiss': ({ id }) => {
      liveChannels().dismiss(id);
      return null;
    },

    'setup.saveHooks': ({ enabled, token }) =>
      editConfig(({ hooks }) => {
        if (enabled && !token && !usableSecret(token === null ? '' : hooks?.token))
          throw invalidForm(reason('setup.tokenNeeded'));
        return changedKeys(['hooks'], { enabled, token }, hooks);
      }),
    'setup.saveHeartbeat': (form) => editConfig((config) => heartbeatEdits(config, form)),
  };
}
