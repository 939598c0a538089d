import { randomUUID } from 'node:crypto';
import { availableCommands } from '../../shared/chat/commands';
import { defaultAgentId } from '../../shared/config/agents';
import { requireModel } from '../../shared/config/models';
import { Failure, unwrap } from '../../shared/failure';
import { reason } from '../../shared/words';
import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';
import { existing } from '../gateway/admit';
import { gatewayOf } from '../gateway/gateway';
import { compactOnRequest } from '../gateway/run-command';

export { chatOperations as operations } from '../../shared/api/chat';

const TEST_PROMPT = 'This is a connection test. Answer in one short sentence.';

export function createHandlers(runtime: Runtime): DomainHandlers<'chat'> {
  const { home } = runtime;
  const gateway = gatewayOf(runtime);
  return {
    'chat.send': ({ text, ...ref }) => gateway.chat(ref, text),
    'chat.commands': () => availableCommands(home.config),
    'chat.activity': () => gateway.activity.list(),

    'chat.compact': async (ref) => {
      const found = await home.write((tx) => home.findWritable(tx, ref));
      return gateway.lanes.run(found, (signal) => {
        const conversation = existing(found);
        if (!conversation) throw new Failure('refused', reason('say.nothingToCompact'));
        return compactOnRequest(gateway, conversation, '', signal);
      });
    },

    'chat.testModel': async ({ model: name, agentId: agent }) => {
      const agentId = agent ? home.stores.knownAgent(agent) : defaultAgentId(home.config);
      const model = requireModel(home.requireConfig(), agentId, name).ref;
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
