import { createHash } from 'node:crypto';
import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { routeFields } from '../../shared/routing/reply-route';
import type { SessionRow } from '../../shared/sessions/row';
import { DAY_MS, MINUTE_MS } from '../../shared/time/units';

const WORDS = `the a and to of in for with on that it is was we you please could tomorrow Friday morning train ticket
  garden tomatoes invoice dentist recipe flour weather rain meeting notes draft summary budget holiday ferry library
  parcel birthday present battery router backup photos café naïve 明天 会议 spare key blue under harbour remind
  check send move book cancel`.split(/\s+/);
const GIVEN = ['Ana', 'Bo', 'Chidi', 'Dörte', 'Emil', 'Farah', 'Gus', 'Hana', 'Iñigo', '小林', 'Kit'];
const FAMILY = ['Alder', 'Birch', 'Cedar', 'Elm', 'Hazel', 'Larch', 'Maple'];
const TOOLS = 'read write edit exec process fetch search message image schedule notes'.split(' ');
const FILES = ['AGENTS.md', 'SOUL.md', 'TOOLS.md', 'IDENTITY.md', 'USER.md', 'HEARTBEAT.md'];
const OLDEST_MS = 35 * DAY_MS;

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex');

/** The same words for the same seed. */
export function prose(seed: number, length: number): string {
  let state = seed + 1;
  return Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return WORDS[(state >>> 8) % WORDS.length];
  }).join(' ');
}

/** Of every twenty rows, fourteen are direct chats, three are groups and three are automated. */
export function isDirectChat(index: number): boolean {
  return index % 20 < 14;
}

export function peerOf(index: number): number {
  return 500_000_000 + index;
}

export function keyOf(index: number): string {
  if (isDirectChat(index)) return `agent:main:telegram:direct:${peerOf(index)}`;
  if (index % 20 < 17) return `agent:main:telegram:group:-${peerOf(index)}`;
  return `agent:main:${index % 2 ? 'cron' : 'hook'}:job-${index}`;
}

export function sessionIdOf(index: number): string {
  return hashOf(`session ${index}`).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

function chatFields(index: number): SessionRow {
  if (!keyOf(index).includes(':telegram:')) return { label: `Job ${index}` };
  const direct = isDirectChat(index);
  const chatType = direct ? 'direct' : 'group';
  const to = `telegram:${direct ? '' : '-'}${peerOf(index)}`;
  const name = direct ? `${GIVEN[index % GIVEN.length]} ${FAMILY[index % FAMILY.length]} ${index}` : prose(index, 3);
  const origin = { label: `${name} id:${peerOf(index)}`, provider: 'telegram', surface: 'telegram', chatType };
  return {
    chatType,
    ...routeFields({ channel: 'telegram', to, accountId: 'default' }),
    origin: { ...origin, from: to, to, accountId: 'default' },
    ...(!direct && { subject: name }),
  };
}

/** Most of a real row's 8 KB is this report. Its lists of files and tools come in 3 and 5 forms, as in a recorded home. */
function promptReport(index: number, generatedAt: number, workspaceDir: string): object {
  return {
    ...{ source: 'run', generatedAt, sessionId: sessionIdOf(index), sessionKey: keyOf(index), workspaceDir },
    ...{ provider: 'mock', model: 'small', bootstrapMaxChars: 20_000, bootstrapTotalMaxChars: 60_000 },
    bootstrapTruncation: { warningMode: 'always', warningShown: false, truncatedFiles: 0, nearLimitFiles: 0 },
    sandbox: { mode: 'off', sandboxed: false },
    systemPrompt: { chars: 9000, hash: hashOf(`${index}`), projectContextChars: 900, nonProjectContextChars: 8100 },
    injectedWorkspaceFiles: FILES.map((name) => ({
      ...{ name, path: join(workspaceDir, name), missing: false },
      ...{ rawChars: 150, injectedChars: 150 - (index % 3), truncated: false },
    })),
    skills: { promptChars: 700, hash: hashOf('skills'), entries: [{ name: 'notes', blockChars: 700 }] },
    tools: {
      ...{ listChars: 0, schemaChars: 5000 },
      entries: TOOLS.map((name) => ({
        ...{ name, summaryChars: 200, summaryHash: hashOf(name) },
        ...{ schemaChars: 500, schemaHash: hashOf(`${name} schema ${index % 5}`), propertiesCount: 4 },
      })),
    },
  };
}

/** Row 0 is the latest, and the last few of `count` are past the 30 days that cleanup allows. */
export function rowOf(index: number, count: number, sessionsDir: string, nowMs: number): SessionRow {
  const updatedAt = nowMs - 10 * MINUTE_MS - Math.round(OLDEST_MS * (index / count) ** 2);
  const sessionId = sessionIdOf(index);
  const totalTokens = 4000 + ((index * 7919) % 30_000);
  return {
    ...{ sessionId, updatedAt, sessionStartedAt: updatedAt - MINUTE_MS, lastInteractionAt: updatedAt },
    ...{ systemSent: true, abortedLastRun: false, usageFamilyKey: keyOf(index), usageFamilySessionIds: [sessionId] },
    ...chatFields(index),
    ...{ sessionFile: join(sessionsDir, `${sessionId}.jsonl`), status: 'done', compactionCount: 0 },
    ...{ modelProvider: 'mock', model: 'small', contextTokens: 64_000, totalTokens, totalTokensFresh: true },
    ...{ inputTokens: totalTokens, outputTokens: 60, cacheRead: 0, cacheWrite: 0, estimatedCostUsd: 0.01 },
    ...{ startedAt: updatedAt - 900, endedAt: updatedAt, runtimeMs: 900 },
    systemPromptReport: promptReport(index, updatedAt, join(sessionsDir, '../../../workspace')),
  } as SessionRow;
}

function messageOf(role: 'user' | 'assistant', text: string): string {
  if (role === 'user') return JSON.stringify({ role, content: text });
  const usage = { input: 4000, output: 60, cacheRead: 0, cacheWrite: 0, totalTokens: 4060 };
  const origin = { api: 'openai-completions', provider: 'mock', model: 'small' };
  return JSON.stringify({ role, content: [{ type: 'text', text }], ...origin, usage, stopReason: 'stop' });
}

/** Making new prose for a gigabyte would take longer than all the measuring. */
const MESSAGES = Array.from({ length: 2000 }, (_, index) =>
  index % 2 ? messageOf('assistant', prose(index, 20 + (index % 200))) : messageOf('user', prose(index, 12)),
);

export type TranscriptPlan = Readonly<{ sessionId: string; startedAtMs: number; bytes: number; lastReply: string }>;

export function writeTranscript(path: string, { sessionId, startedAtMs, bytes, lastReply }: TranscriptPlan): void {
  const timestamp = new Date(startedAtMs).toISOString();
  const idOf = (index: number): string => `"${index.toString(16).padStart(8, '0')}"`;
  const lineOf = (index: number, message: string | undefined): string =>
    `{"type":"message","id":${idOf(index + 1)},"parentId":${index ? idOf(index) : null},"timestamp":"${timestamp}","message":${message}}\n`;
  const firstMessage = 2 * Number.parseInt(sessionId.slice(0, 3), 16);

  const file = openSync(path, 'w', 0o600);
  let text = `${JSON.stringify({ type: 'session', version: 3, id: sessionId, timestamp, cwd: '.' })}\n`;
  let index = 0;
  for (let written = 0; written + text.length < bytes || index % 2 === 0; index++) {
    text += lineOf(index, MESSAGES[(firstMessage + index) % MESSAGES.length]);
    if (text.length < 2 ** 20) continue;
    written += writeSync(file, text);
    text = '';
  }
  writeSync(file, text + lineOf(index, messageOf('assistant', lastReply)));
  closeSync(file);
}
