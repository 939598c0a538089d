import type { SessionRow } from '../../../../shared/sessions/row';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../shared/time/units';
import type { AgentDatabase } from './agent-database';
import { header, replied, reset, said, turn } from './events';

export const ILSE = 'agent:main:telegram:direct:31';
export const RAVI = 'agent:main:telegram:direct:32';
export const WEN = 'agent:main:telegram:direct:33';
export const SHELVED = 'agent:main:dashboard:shed';
export const DIGEST = 'agent:main:cron:digest';
export const ERASED = 'agent:main:dashboard:erased';

export const LIVED_IN_CONFIG = { session: { dmScope: 'per-channel-peer', reset: { mode: 'daily', atHour: 9 } } };

export function chatRow(
  id: string,
  name: string,
  sessionId: string,
  startedAt: number,
  lastAt = startedAt,
): SessionRow {
  const to = `telegram:${id}`;
  return {
    ...{ sessionId, sessionStartedAt: startedAt, lastInteractionAt: lastAt, updatedAt: lastAt + 1000 },
    ...{ chatType: 'direct', totalTokens: 5800, totalTokensFresh: true, contextTokens: 64_000, status: 'done' },
    origin: { label: `${name} id:${id}`, provider: 'telegram', chatType: 'direct', from: to, to },
    deliveryContext: { channel: 'telegram', to },
  };
}

/**
 * Ilse wrote before a daily reset and four seconds after it. Ravi typed /new and had his first conversation restored,
 * through a spare fork that was then deleted. Wen's chat was rewound, and one session was deleted.
 */
export async function liveIn(database: AgentDatabase, resetAt: number): Promise<void> {
  const ago = (hours: number): number => resetAt - hours * HOUR_MS;

  const tail = turn(ago(1), 'Which ferry leaves first?', 'Ilse');
  await database.session(ILSE, chatRow('31', 'Ilse', 'ilse', resetAt + 4000), [
    said(ago(2), 'My bicycle is green', 'Ilse'),
    replied(ago(2) + 1000, `${'A long answer. '.repeat(300)}It ends with a quince.`, 9000),
    ...tail,
    reset(resetAt + 4000, 'daily', tail[0]),
    ...turn(resetAt + 4000, 'What colour is my bicycle?', 'Ilse'),
  ]);

  const first = turn(ago(6), 'The safe word is pomegranate', 'Ravi');
  const second = [reset(ago(5), 'new'), ...turn(ago(5) + MINUTE_MS, 'The boiler is leaking', 'Ravi')];
  await database.session(RAVI, chatRow('32', 'Ravi', 'ravi-1', ago(5)), [...first, ...second]);
  await database.deleted('agent:main:dashboard:spare', [header('spare', ago(4)), ...first], ago(4) + MINUTE_MS);
  const restored = [...first, ...turn(ago(3), 'Thanks for remembering', 'Ravi')];
  await database.session(RAVI, chatRow('32', 'Ravi', 'ravi-2', ago(5), ago(3)), restored, ago(4) + 1000);

  const cat = [said(ago(8), '我的猫叫无花果', '温'), replied(ago(8) + 1000, '记住了：无花果。')];
  await database.session(WEN, chatRow('33', '温', 'wen-1', ago(8)), cat);
  await database.session(
    WEN,
    chatRow('33', '温', 'wen-2', ago(8), ago(7)),
    [...cat, ...turn(ago(7), '她三岁', '温')],
    ago(7.5),
  );

  const oldRow = (sessionId: string, atMs: number): SessionRow => ({
    sessionId,
    sessionStartedAt: atMs,
    updatedAt: atMs,
  });
  const shelved = { ...oldRow('shed', resetAt - 3 * DAY_MS), label: 'Garden shed', archivedAt: ago(20) };
  await database.session(SHELVED, shelved, turn(resetAt - 3 * DAY_MS, 'Plan the shed'));
  await database.session(DIGEST, oldRow('digest', ago(3)), turn(ago(3), '[cron:digest Digest] Sum up the news'));
  await database.deleted(ERASED, [header('erased', ago(30)), ...turn(ago(30), 'A note about marzipan')], ago(10));
}
