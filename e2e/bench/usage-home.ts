import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { archiveName } from '../../shared/sessions/file-names';
import type { SessionRow } from '../../shared/sessions/row';
import { DAY_MS, SECOND_MS } from '../../shared/time/units';
import { keyOf, prose, rowOf, sessionIdOf } from './content';

const CALLS_A_TRANSCRIPT = 100;
const TRANSCRIPTS_A_CHAT = 10;
const SPAN_MS = 25 * DAY_MS;

export type UsageHome = Readonly<{ calls: number; totalTokens: number; bytes: number }>;

const texts = (words: (index: number) => number): string[] =>
  Array.from({ length: 500 }, (_, index) => prose(index, words(index)));
const [ASKED, ANSWERED, FOUND] = [texts(() => 25), texts((index) => 40 + (index % 200)), texts((index) => 362 + index)];

/** Every turn is a question, a tool call, its result and a reply: two model calls. */
function transcriptOf(index: number, startedAtMs: number): Readonly<{ text: string; totalTokens: number }> {
  const stamp = (line: number): string => new Date(startedAtMs + line * SECOND_MS).toISOString();
  const idOf = (line: number): string =>
    (Math.imul(index * 1000 + line, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0');
  const lines = [
    JSON.stringify({ type: 'session', version: 3, id: sessionIdOf(index), timestamp: stamp(0), cwd: '.' }),
  ];
  const add = (message: object): void => {
    const line = lines.length;
    const place = { id: idOf(line), parentId: line > 1 ? idOf(line - 1) : null, timestamp: stamp(line) };
    lines.push(
      JSON.stringify({ type: 'message', ...place, message: { ...message, timestamp: Date.parse(stamp(line)) } }),
    );
  };
  let totalTokens = 0;
  const answer = (block: object, stopReason: string): void => {
    const [input, output, cacheRead] = [900 + ((index + lines.length) % 700), 40 + (index % 300), 60 * lines.length];
    const cost = { input: input * 3e-6, output: output * 15e-6, cacheRead: cacheRead * 3e-7, cacheWrite: 0 };
    const usage = {
      ...{ input, output, cacheRead, cacheWrite: 0, totalTokens: input + output + cacheRead },
      cost: { ...cost, total: cost.input + cost.output + cost.cacheRead },
    };
    totalTokens += usage.totalTokens;
    const origin = { api: 'openai-completions', provider: 'mock', model: index % 4 ? 'small' : 'large' };
    add({ role: 'assistant', content: [block], ...origin, usage, stopReason });
  };
  for (let turn = 0; turn < CALLS_A_TRANSCRIPT / 2; turn++) {
    const pick = (all: readonly string[]): string | undefined => all[(index * 53 + turn) % all.length];
    add({ role: 'user', content: pick(ASKED) });
    answer({ type: 'toolCall', id: `call_${turn}`, name: 'read', arguments: { path: 'notes.md' } }, 'toolUse');
    add({
      role: 'toolResult',
      toolCallId: `call_${turn}`,
      toolName: 'read',
      content: [{ type: 'text', text: pick(FOUND) }],
    });
    answer({ type: 'text', text: pick(ANSWERED) }, 'stop');
  }
  return { text: `${lines.join('\n')}\n`, totalTokens };
}

/** A home of files with no copies, which ccusage too counts exactly. Nine in ten transcripts are archives. */
export function writeUsageHome(dir: string, calls: number): UsageHome {
  const sessionsDir = join(dir, 'agents/main/sessions');
  mkdirSync(sessionsDir, { recursive: true });
  const count = calls / CALLS_A_TRANSCRIPT;
  const chats = count / TRANSCRIPTS_A_CHAT;
  const nowMs = Date.now();
  const store: Record<string, SessionRow> = {};
  let [totalTokens, bytes] = [0, 0];
  for (let index = 0; index < count; index++) {
    const startedAtMs = nowMs - DAY_MS - Math.round((SPAN_MS * index) / count);
    const transcript = transcriptOf(index, startedAtMs);
    const name = `${sessionIdOf(index)}.jsonl`;
    writeFileSync(join(sessionsDir, index < chats ? name : archiveName(name, 'reset', startedAtMs)), transcript.text);
    totalTokens += transcript.totalTokens;
    bytes += Buffer.byteLength(transcript.text);
    if (index >= chats) continue;
    const family = Array.from({ length: TRANSCRIPTS_A_CHAT }, (_, nth) => sessionIdOf(index + nth * chats));
    store[keyOf(index)] = { ...rowOf(index, chats, sessionsDir, nowMs), usageFamilySessionIds: family };
  }
  writeFileSync(join(sessionsDir, 'sessions.json'), JSON.stringify(store, null, 2));
  writeFileSync(join(dir, 'openclaw.json'), '{}');
  // Or the kernel would write all this out during a measurement.
  execFileSync('sync');
  return { calls, totalTokens, bytes };
}
