import { Failure } from '../failure';
import { normaliseAgentId } from '../routing/ids';
import { reason } from '../words';

/** The id of the agent that a caller has named. */
export function requireAgent(name: string, known: readonly string[]): string {
  const agentId = normaliseAgentId(name);
  if (known.includes(agentId)) return agentId;
  throw new Failure('not-found', reason('home.unknownAgent', { agentId: name, known: known.join(', ') }));
}
