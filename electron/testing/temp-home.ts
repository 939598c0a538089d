import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import type { SessionRow } from '../../shared/sessions/row';
import type { TranscriptEntry } from '../../shared/transcript/entry';
import { unlessMissing } from '../store/files';

export type HomeLayout = Readonly<{
  /** An object, or the file's very text. */
  config?: object | string;
  /** Each goes to the store of the agent in its key. */
  rows?: Readonly<Record<string, SessionRow>>;
  /** By path within the home. */
  files?: Readonly<Record<string, string | Uint8Array>>;
}>;

/** A transcript in which a person and the agent take turns, one second apart. */
export function transcriptText(sessionId: string, startedAtMs: number, turns: readonly string[]): string {
  const idOf = (index: number): string => String(index + 1).padStart(8, '0');
  const header = {
    type: 'session',
    version: 3,
    id: sessionId,
    timestamp: new Date(startedAtMs).toISOString(),
    cwd: '.',
  };
  const entries = turns.map((text, index) => ({
    type: 'message',
    id: idOf(index),
    parentId: index === 0 ? null : idOf(index - 1),
    timestamp: new Date(startedAtMs + index * 1000).toISOString(),
    message:
      index % 2 === 0 ? { role: 'user', content: text } : { role: 'assistant', content: [{ type: 'text', text }] },
  }));
  return [header, ...entries].map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** A real home in a temp folder, and ways to read what is in it without the product's code. */
export class TempHome {
  readonly dir = realpathSync.native(mkdtempSync(join(tmpdir(), 'tidewatch-test-')));

  constructor({ config, rows = {}, files = {} }: HomeLayout = {}) {
    if (config !== undefined) this.writeConfig(config);
    const agentOf = (key: string): string => /^agent:([^:]+):/.exec(key)?.[1] ?? 'main';
    for (const agentId of new Set(Object.keys(rows).map(agentOf))) {
      this.writeRows(Object.fromEntries(Object.entries(rows).filter(([key]) => agentOf(key) === agentId)), agentId);
    }
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  sessionsDir(agentId = 'main'): string {
    return join(this.dir, 'agents', agentId, 'sessions');
  }

  storePath(agentId = 'main'): string {
    return join(this.sessionsDir(agentId), 'sessions.json');
  }

  write(name: string, content: string | Uint8Array): string {
    const path = join(this.dir, name);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, content, { mode: 0o600 });
    return path;
  }

  writeConfig(config: object | string): void {
    this.write('openclaw.json', typeof config === 'string' ? config : JSON.stringify(config, null, 2));
  }

  writeRows(rows: Readonly<Record<string, unknown>>, agentId = 'main'): void {
    this.write(relative(this.dir, this.storePath(agentId)), JSON.stringify(rows, null, 2));
  }

  writeTranscript(name: string, text: string | Uint8Array, agentId = 'main'): string {
    return this.write(`agents/${agentId}/sessions/${name}`, text);
  }

  rows(agentId = 'main'): Record<string, SessionRow> {
    return JSON.parse(readFileSync(this.storePath(agentId), 'utf8'));
  }

  fileNames(agentId = 'main'): string[] {
    return readdirSync(this.sessionsDir(agentId)).sort();
  }

  entries(name: string, agentId = 'main'): TranscriptEntry[] {
    const lines = readFileSync(join(this.sessionsDir(agentId), name), 'utf8')
      .trimEnd()
      .split('\n');
    return lines.map((line) => JSON.parse(line));
  }

  /** Every file's bytes and every folder, to show that nothing changed. Paths have `/` on every system. */
  snapshot(): Record<string, string> {
    const contentOf = (path: string): string => (statSync(path).isFile() ? readFileSync(path, 'latin1') : 'folder');
    const names = readdirSync(this.dir, { recursive: true, encoding: 'utf8' })
      .map((name) => name.replaceAll(sep, '/'))
      .sort();
    // A home that is being served has files that come and go.
    return Object.fromEntries(
      names.flatMap((name) => unlessMissing(() => [[name, contentOf(join(this.dir, name))]], [])),
    );
  }

  remove(): void {
    // Windows holds a file for a moment after the process that had it open has ended.
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}
