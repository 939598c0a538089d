import { randomUUID } from 'node:crypto';
import { rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY_MS, SECOND_MS } from '../../shared/time/units';
import type { SessionRecords } from '../records/records';
import { replaceFile } from '../store/files';
import { LOST_TRANSCRIPT_KEY } from './story';

const AGE_MS = 45 * DAY_MS;

/** As OpenClaw writes a turn that thinks and uses a tool, which Tidewatch's own gateway never does. */
const OLD_MESSAGES = [
  { role: 'user', content: 'When can we walk across the causeway on Saturday?' },
  {
    role: 'assistant',
    content: [
      { type: 'thinking', thinking: 'It is dry for about two hours either side of low water. I need the tide table.' },
      { type: 'toolCall', id: 'call-1', name: 'read', arguments: { path: 'tides.md' } },
    ],
  },
  {
    role: 'toolResult',
    toolCallId: 'call-1',
    toolName: 'read',
    content: [{ type: 'text', text: 'Saturday: high 05:10, low 11:25, high 17:40' }],
  },
  { role: 'assistant', content: [{ type: 'text', text: 'Between **09:30 and 13:30**. Low water is at 11:25.' }] },
];

function oldTranscript(sessionId: string, atMs: number): string {
  const stamp = (turn: number): string => new Date(atMs + turn * SECOND_MS).toISOString();
  const entries = OLD_MESSAGES.map((message, turn) => ({
    type: 'message',
    id: `old-${turn}`,
    parentId: turn === 0 ? null : `old-${turn - 1}`,
    timestamp: stamp(turn),
    message,
  }));
  const header = { type: 'session', version: 3, id: sessionId, timestamp: stamp(0) };
  return [header, ...entries].map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** What crashes and other programs leave in a home, for Cleanup, Health and the Archive to find. */
export async function addLeftovers(records: SessionRecords): Promise<void> {
  const { store, row } = await records.find({ key: LOST_TRANSCRIPT_KEY });
  const lost = store.transcriptPath(row);
  if (lost) await rm(lost);

  const at = new Date(records.home.clock.nowMs() - AGE_MS);
  const sessionId = randomUUID();
  const files = {
    [`${sessionId}.jsonl`]: oldTranscript(sessionId, at.getTime()),
    [`${sessionId}.jsonl.lock`]: '',
    [`sessions.json.${randomUUID()}.tmp`]: '{\n  "agent:main:main": {\n',
  };
  for (const [name, text] of Object.entries(files)) {
    await replaceFile(join(store.dir, name), text);
    await utimes(join(store.dir, name), at, at);
  }
}
