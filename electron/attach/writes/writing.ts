import type { Emit, Operations } from '../../../shared/api';
import type { Handlers } from '../../../shared/api/operation';
import type { SessionRef } from '../../../shared/api/sessions';
import type { GatewayCall } from '../../../shared/attach/capabilities';
import { requireSession, type Session, type SessionName } from '../../../shared/sessions/row';
import type { HeldPlans } from '../../maintenance/held-plans';
import type { Connection } from '../../sources/socket/connection';
import { describeSession, nameOf } from '../../sources/socket/rows';
import type { SessionSource } from '../../sources/source';

/** What a write through the socket works with. `source` may be the home's files. */
export type Writing = Readonly<{ connection: Connection; source: SessionSource; plans: HeldPlans; emit: Emit }>;

export type WritesOf<Prefix extends string> = Handlers<Pick<Operations, Extract<GatewayCall, `${Prefix}.${string}`>>>;

export type ShownSession = SessionRef & Readonly<{ expectedSessionId?: string }>;

/** As the gateway has it now. Ask before every action: a patch or a reset of an unknown key would create it. */
export async function findOnGateway({ connection, source }: Writing, ref: ShownSession): Promise<Session> {
  const { config } = source.rules;
  const name = nameOf(config, ref);
  const session = await describeSession(connection, config, name);
  return requireSession(session ?? name, session?.row, ref.expectedSessionId);
}

/** Brings clients up to date. If the socket has just closed, the next one lists everything anyway. */
export function catchUp(source: SessionSource, only?: SessionName): Promise<void> {
  return source.refresh(only).catch(() => {});
}
