import type { SessionRow } from '../../../shared/sessions/row';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/time/units';

// One home, which every source must read alike. Its times are fixed, and so is the clock of whoever reads it.

export const NOW = Date.parse('2026-06-10T12:00:00Z');

export const MAIN = 'agent:main:main';
export const NOOR = 'agent:main:telegram:direct:11';
export const CLUB = 'agent:main:telegram:group:-500';
export const HOOK = 'agent:main:hook:deploys';
export const NOTES = 'agent:work:notes';

export const SAME_HOME_RULES = {
  dmScope: 'per-channel-peer',
  reset: { mode: 'daily', atHour: 4 },
  resetByType: { direct: { mode: 'idle', idleMinutes: 120 } },
  identityLinks: { noor: ['telegram:11', 'discord:21'] },
  maintenance: { mode: 'warn' },
};

const MODELS = [
  { id: 'small', contextWindow: 64_000 },
  { id: 'large', contextWindow: 200_000 },
];

export const SAME_HOME_CONFIG = {
  session: SAME_HOME_RULES,
  agents: { defaults: { model: 'mock/small' }, list: [{ id: 'main' }, { id: 'work' }] },
  models: { providers: { mock: { models: MODELS } } },
};

type Chat = Readonly<{ key: string; agoMs: number; fields?: SessionRow; said: readonly string[] }>;

function withHeader(id: string, name: string, text: string): string {
  const info = JSON.stringify({ message_id: '7', sender_id: id, sender: name }, null, 2);
  return `Conversation info (untrusted metadata):\n\`\`\`json\n${info}\n\`\`\`\n\n${text}`;
}

function telegram(id: string, label: string, chatType: string): SessionRow {
  const to = `telegram:${id}`;
  return {
    chatType,
    origin: { label, provider: 'telegram', chatType, from: to, to },
    deliveryContext: { channel: 'telegram', to },
    lastChannel: 'telegram',
    lastTo: to,
  };
}

/** Each began `agoMs` ago, and a minute passed between two things said. */
const CHATS: readonly Chat[] = [
  {
    key: NOOR,
    agoMs: HOUR_MS,
    fields: { ...telegram('11', 'Noor id:11', 'direct'), totalTokens: 60_000, totalTokensFresh: true },
    said: [withHeader('11', 'Noor', 'water the ferns'), 'and the fig', 'thank you'],
  },
  { key: NOTES, agoMs: 90 * MINUTE_MS, fields: { label: 'Notes' }, said: ['Order more rope'] },
  { key: MAIN, agoMs: 5 * HOUR_MS, said: ['Good morning'] },
  {
    key: CLUB,
    agoMs: DAY_MS,
    fields: { ...telegram('-500', 'Book club', 'group'), subject: 'Book club' },
    said: ['Chapter two is next'],
  },
  { key: HOOK, agoMs: 40 * DAY_MS, said: ['Build 41 is out'] },
];

function transcriptOf(sessionId: string, { agoMs, said }: Chat): string {
  const startedAt = NOW - agoMs;
  const messages = said.flatMap((text, turn) => {
    const timestamp = startedAt + turn * MINUTE_MS;
    const usage = { input: 1000 * (turn + 1), output: 5, cacheRead: 0, cacheWrite: 0 };
    const reply = { provider: 'mock', model: 'small', usage, stopReason: 'stop', timestamp };
    return [
      { role: 'user', content: [{ type: 'text', text }], timestamp },
      { role: 'assistant', content: [{ type: 'text', text: 'Noted.' }], ...reply },
    ];
  });
  const lines = [
    { type: 'session', version: 3, id: sessionId, timestamp: new Date(startedAt).toISOString(), cwd: '.' },
    ...messages.map((message, index) => ({
      ...{ type: 'message', id: `m${index}`, parentId: index === 0 ? null : `m${index - 1}` },
      timestamp: new Date(message.timestamp).toISOString(),
      message,
    })),
  ];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** By path within the home. */
export function sameHomeFiles(): Record<string, string> {
  const files: Record<string, string> = {};
  const stores: Record<string, Record<string, SessionRow>> = { main: {}, work: {} };
  for (const [index, chat] of CHATS.entries()) {
    const agentId = chat.key.split(':')[1] ?? '';
    const sessionId = `00000000-0000-4000-8000-00000000000${index}`;
    const sessionStartedAt = NOW - chat.agoMs;
    const updatedAt = sessionStartedAt + (chat.said.length - 1) * MINUTE_MS;
    const row = { sessionId, sessionStartedAt, updatedAt, lastInteractionAt: updatedAt, ...chat.fields };
    stores[agentId] = { ...stores[agentId], [chat.key]: row };
    files[`agents/${agentId}/sessions/${sessionId}.jsonl`] = transcriptOf(sessionId, chat);
  }
  for (const [agentId, rows] of Object.entries(stores))
    files[`agents/${agentId}/sessions/sessions.json`] = JSON.stringify(rows, null, 2);
  return files;
}
