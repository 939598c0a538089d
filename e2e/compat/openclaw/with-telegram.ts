import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chatRow } from '../../../electron/sources/sqlite/testing/lived-in';
import type { ModelServer } from '../../../electron/testing/model-server';
import type { TelegramSent, TelegramServer } from '../../../electron/testing/telegram-server';
import { transcriptText } from '../../../electron/testing/temp-home';
import type { Generation } from '../../../shared/config/schema';
import { archiveName } from '../../../shared/sessions/file-names';
import { DAY_MS, HOUR_MS } from '../../../shared/time/units';
import { ScratchOpenClaw } from './scratch';

export const ILSE = 'agent:main:telegram:direct:31';
export const RAVI = 'agent:main:telegram:direct:32';
export const SAID_YESTERDAY = ['My bicycle is green', 'Two', 'Three', 'Four', 'Five', 'Which ferry leaves first?'];

const [TODAY, BEFORE] = ['00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000002'];

type Setting = Readonly<{ model: ModelServer; telegram: TelegramServer; version?: string; resetAt: number }>;

/** Not yet started. 31 and 32 may write to its bot, and their chats reset daily at `resetAt`. */
export function openClawWithTelegram(
  generation: Generation,
  { model, telegram, version, resetAt }: Setting,
): Promise<ScratchOpenClaw> {
  const channel = { ...telegram.config, dmPolicy: 'allowlist', allowFrom: ['31', '32'], streaming: { mode: 'off' } };
  return ScratchOpenClaw.create(generation, {
    ...{ version, modelUrl: model.url, env: { OPENCLAW_SKIP_CHANNELS: '0' } },
    largeModel: { reasoning: true, compat: { supportsUsageInStreaming: true, supportsReasoningEffort: true } },
    config: {
      session: { dmScope: 'per-channel-peer', reset: { mode: 'daily', atHour: new Date(resetAt).getUTCHours() } },
      channels: { telegram: { enabled: true, ...channel } },
      bindings: [{ agentId: 'main', match: { channel: 'telegram', accountId: '*' } }],
      cron: { enabled: true },
    },
  });
}

export function writeTo(telegram: TelegramServer, from: 31 | 32, text: string): Promise<TelegramSent> {
  const reply = telegram.nextSent();
  telegram.post({ from, name: from === 31 ? 'Ilse' : 'Ravi', text });
  return reply;
}

/** As 2026.7 left it: a chat of yesterday's, and a conversation that a reset archived before that. */
export function writeOldHome(stateDir: string, daysAgo = 1): void {
  const dir = join(stateDir, 'agents/main/sessions');
  const startedAt = Date.now() - daysAgo * DAY_MS - HOUR_MS;
  const files = {
    'sessions.json': JSON.stringify({ [ILSE]: chatRow('31', 'Ilse', TODAY, startedAt) }),
    [`${TODAY}.jsonl`]: transcriptText(
      TODAY,
      startedAt,
      SAID_YESTERDAY.flatMap((text) => [text, 'Noted.']),
    ),
    [archiveName(`${BEFORE}.jsonl`, 'reset', startedAt)]: transcriptText(BEFORE, startedAt - DAY_MS, [
      'Buy marzipan',
      'Noted.',
    ]),
    [`${BEFORE}.trajectory.jsonl`]: `${JSON.stringify({ traceSchema: 'openclaw-trajectory', sessionId: BEFORE, sessionKey: ILSE })}\n`,
  };
  mkdirSync(dir, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
}
