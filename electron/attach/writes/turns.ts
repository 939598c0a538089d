import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { StopOutcome } from '../../../shared/api/chat';
import { Failure, type FailureData } from '../../../shared/failure';
import { errorDetail } from '../../../shared/redact';
import { isRunning, type Session, type SessionName } from '../../../shared/sessions/row';
import { MINUTE_MS, SECOND_MS } from '../../../shared/time/units';
import { messageText } from '../../../shared/transcript/content';
import { isRecord } from '../../../shared/values';
import { reason } from '../../../shared/words';
import { agentParam } from '../../sources/socket/rows';
import type { GatewayEvent } from '../socket';
import { activeRun } from '../stale-runs';
import { catchUp, type Writing } from './writing';

const WAIT_MS = MINUTE_MS;
/** The event with the reply may follow the answer that the turn has ended. */
const LAST_EVENT_MS = 2 * SECOND_MS;
const STOP_LOOKS = 50;
const STOP_LOOK_EVERY_MS = 200;

export type TurnEnd = Readonly<{ text?: string; stopped?: true; failure?: FailureData }>;

type Waited = Readonly<{ status: string; endedAt?: number; error?: string; stopReason?: string }>;

async function endOf(
  { connection }: Writing,
  runId: string,
  lastEvent: Promise<GatewayEvent['payload']>,
): Promise<TurnEnd> {
  let waited: Waited;
  do waited = await connection.request<Waited>('agent.wait', { runId, timeoutMs: WAIT_MS }, 2 * WAIT_MS);
  while (!waited.endedAt && ['timeout', 'pending'].includes(waited.status));
  const last = await Promise.race([lastEvent, delay(LAST_EVENT_MS, undefined, { ref: false })]);
  if (last?.state === 'aborted' || ['rpc', 'aborted'].includes(waited.stopReason ?? '')) return { stopped: true };
  if (waited.status === 'ok') return { text: isRecord(last?.message) ? messageText(last.message) : undefined };
  const detail = errorDetail(waited.error ?? waited.status, []);
  return { failure: new Failure('model-failed', reason('run.failed', { detail })).toJSON() };
}

/**
 * Resolves once the gateway has taken the message. Unlike `chat.send`, the `agent` call leaves the chat's name and route
 * as they are.
 */
export async function startTurn(
  writing: Writing,
  session: SessionName,
  message: string,
): Promise<Readonly<{ ended: Promise<TurnEnd> }>> {
  const { connection } = writing;
  const runId = randomUUID();
  let stopListening = (): void => {};
  const lastEvent = new Promise<GatewayEvent['payload']>((resolve) => {
    stopListening = connection.events.listen(({ event, payload }) => {
      if (event === 'chat' && payload.runId === runId && ['final', 'aborted', 'error'].includes(String(payload.state)))
        resolve(payload);
    });
  });
  try {
    await connection.request('agent', {
      sessionKey: session.key,
      ...agentParam(session),
      message,
      deliver: false,
      idempotencyKey: runId,
    });
  } catch (error) {
    stopListening();
    throw error;
  }
  return { ended: endOf(writing, runId, lastEvent).finally(stopListening) };
}

/** The gateway's word that it aborted is not taken for the turn's end, and nor is its word that nothing runs. */
export async function stopTurn(writing: Writing, session: Session): Promise<StopOutcome> {
  const { connection, source } = writing;
  const { key, row } = session;
  const { status } = await connection.request<{ status?: string }>('sessions.abort', { key, ...agentParam(session) });
  const aborted = status === 'aborted';
  // A message that waited may have begun its own turn at once.
  const goesOn = async (): Promise<boolean> => {
    const now = await activeRun(connection, source, session);
    return now !== undefined && !(aborted && isRunning(row) && now.startedAt !== row.startedAt);
  };
  let runs = await goesOn();
  for (let looks = 1; aborted && runs && looks < STOP_LOOKS; looks++) {
    await delay(STOP_LOOK_EVERY_MS);
    runs = await goesOn();
  }
  await catchUp(source, session);
  if (!runs) return { sessionKey: key, stopped: aborted };
  const isIgnored = !aborted && connection.dialect.generation === 'json';
  return { sessionKey: key, stopped: false, stillRunning: reason(isIgnored ? 'run.notStoppable' : 'run.notEnded') };
}
