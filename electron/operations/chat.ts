import { randomUUID } from 'node:crypto';
import type { TurnOutcome } from '../../shared/api/chat';
import { availableCommands } from '../../shared/chat/commands';
import { defaultAgentId } from '../../shared/config/agents';
import { requireModel } from '../../shared/config/models';
import { Failure, unwrap } from '../../shared/failure';
import { reason } from '../../shared/words';
import { existing } from '../gateway/admit';
import { compactOnRequest } from '../gateway/run-command';
import { StopRequest } from '../gateway/stop';
import type { OwnHandlers, ReadHandlers } from './handlers';
import type { OwnHome } from './own-home';
import type { Reading } from './reading';

export { chatOperations as operations } from '../../shared/api/chat';

const TEST_PROMPT = 'This is a connection test. Answer in one short sentence.';

export function readHandlers({ source, own }: Reading): ReadHandlers<'chat'> {
  return {
    'chat.commands': () => availableCommands(source.rules.config, own !== undefined),
    'chat.backlog': async (ref) => {
      const backlog = source.records?.backlog;
      backlog?.refresh();
      return backlog?.of(await source.locate(ref)) ?? { waiting: [], undelivered: [] };
    },
  };
}

export async function ownHandlers(own: OwnHome): Promise<OwnHandlers<'chat'>> {
  const { home, records } = own;
  const gateway = await own.gateway();
  return {
    'chat.send': async (message) => {
      const outcome = await (await gateway.post(message, 'once')).turn;
      // Another Tidewatch has begun to serve, and has taken the message up.
      if (!outcome) throw new Failure('read-only', home.writeRefusal ?? reason('inbox.keptForLater'));
      return outcome as TurnOutcome;
    },
    'chat.post': async (message) => {
      const { id, handle } = await gateway.post(message);
      return { id, handle };
    },
    'chat.stop': async (ref) => {
      // A stop needs no write, and must work while the store cannot be written.
      if (home.owner.kind !== 'none' && home.writeRefusal) throw new Failure('read-only', home.writeRefusal);
      const name = await records.locate(ref);
      const session = gateway.lanes.isBusy(name) ? name : await records.find(ref);
      return { sessionKey: session.key, stopped: await gateway.lanes.stop(session, new StopRequest()) };
    },
    'chat.running': () => gateway.turns.list(),
    'chat.resume': () => {
      const ids = records.backlog.ownWaiting();
      gateway.inbox.resume((id) => ids.includes(id));
      return null;
    },
    'chat.resend': ({ id }) => gateway.outbox.resend(id).then(() => null),
    'chat.dismiss': ({ id }) => gateway.outbox.dismiss(id).then(() => null),
    'chat.language': () => ({ language: gateway.language.current }),
    'chat.setLanguage': ({ language }) => gateway.language.set(language).then(() => null),
    'chat.activity': () => gateway.activity.list(),

    'chat.compact': async (ref) => {
      const found = await home.write((tx) => records.findWritable(tx, ref));
      return gateway.lanes.run(found, (signal) => {
        const conversation = existing(found);
        if (!conversation) throw new Failure('refused', reason('say.nothingToCompact'));
        return compactOnRequest(gateway, conversation, '', signal);
      });
    },

    'chat.testModel': async ({ model: name, agentId: agent }) => {
      const agentId = agent ? records.stores.knownAgent(agent) : defaultAgentId(home.config);
      const choice = requireModel(home.requireConfig(), agentId, name);
      const model = choice.ref;
      // Its server may have been given another window since.
      gateway.servers.doubt(choice);
      await records.windows.forget(choice);
      const session = { agentId, key: `agent:${agentId}:explicit:model-run-${randomUUID()}` };
      const started = performance.now();
      const { result } = await gateway.runSystemTurn({ session, source: 'probe', text: TEST_PROMPT, model });
      return {
        model,
        reply: unwrap(result).text,
        elapsedMs: Math.round(performance.now() - started),
        sessionKey: session.key,
      };
    },
  };
}
