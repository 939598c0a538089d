import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { archiveName } from '../../../../shared/sessions/file-names';
import type { SessionRow } from '../../../../shared/sessions/row';
import { entryTimeMs, type TranscriptEntry } from '../../../../shared/transcript/entry';
import { header } from './events';
import { sqliteNode } from './sqlite-node';
import { tablesOf } from './tables';

/** OpenClaw compresses from about here. */
const COMPRESS_FROM_BYTES = 2048;
/** Its schema asks a compressed event for this, which nothing of ours reads. */
const NAVIGATION = JSON.stringify({
  ...{ version: 1, report: { kind: 'canonical' }, navigation: {}, reset: {}, model: {} },
  ...{ modelBytes: 0, modelWithoutCheckpointBytes: 0, withoutCustomDataBytes: 0 },
});

export type Sql = readonly [sql: string, ...values: (string | number | null)[]];
type Release = Parameters<typeof tablesOf>[0];

function insert(table: string, values: Record<string, string | number>, packed?: string): Sql {
  const columns = Object.keys(values);
  const places = columns.map((column) => (column === packed ? 'zstd(?)' : '?'));
  return [`INSERT OR REPLACE INTO ${table} (${columns.join()}) VALUES (${places.join()})`, ...Object.values(values)];
}

/** A real database of one agent's, held open by a writer until it is stopped or killed. */
export class AgentDatabase {
  private readonly answers: AsyncIterator<string>;
  private readonly lengths = new Map<string, number>();

  private constructor(
    readonly file: string,
    private readonly release: Release,
    private readonly writer: ChildProcessByStdio<Writable, Readable, null>,
  ) {
    this.answers = createInterface({ input: writer.stdout })[Symbol.asyncIterator]();
  }

  static async open(homeDir: string, agentId = 'main', release: Release = '2026.9'): Promise<AgentDatabase> {
    const file = join(homeDir, 'agents', agentId, 'agent', 'openclaw-agent.sqlite');
    const isNew = !existsSync(file);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const { executable, env } = await sqliteNode();
    const writer = spawn(executable, ['--no-warnings', join(import.meta.dirname, 'writer.cjs'), file], {
      env: { ...process.env, ...env },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const database = new AgentDatabase(file, release, writer);
    const tables = isNew ? tablesOf(release).map((sql): Sql => [sql]) : [];
    await database.run(['PRAGMA synchronous = OFF'], ['PRAGMA journal_mode = WAL'], ...tables, [
      'PRAGMA foreign_keys = OFF',
    ]);
    chmodSync(file, 0o600);
    return database;
  }

  /** Gives the rows of the last. */
  async run(...statements: Sql[]): Promise<Record<string, unknown>[]> {
    this.writer.stdin.write(`${JSON.stringify(statements)}\n`);
    const { rows, error } = JSON.parse((await this.answers.next()).value);
    if (error) throw new Error(error);
    return rows;
  }

  /** The session, with a new transcript. A transcript that it had stays, as after a fork. */
  async session(key: string, row: SessionRow, events: readonly TranscriptEntry[], createdAt?: number): Promise<void> {
    const { sessionId = '' } = row;
    const atMs = createdAt ?? (events[0] && entryTimeMs(events[0])) ?? row.updatedAt ?? 0;
    const window = insert('session_windows', {
      session_id: sessionId,
      session_key: key,
      created_at: atMs,
      updated_at: atMs,
    });
    await this.commit(this.rowSql(key, row), window, ...this.eventSql(sessionId, [header(sessionId, atMs), ...events]));
  }

  /** Adds to the row's transcript, and stores the row. */
  async write(key: string, row: SessionRow, events: readonly TranscriptEntry[] = []): Promise<void> {
    await this.commit(this.rowSql(key, row), ...this.eventSql(row.sessionId ?? '', events));
  }

  /** A deleted session's transcript. Gives the archive's name. */
  async deleted(key: string, events: readonly [TranscriptEntry, ...TranscriptEntry[]], atMs: number): Promise<string> {
    const sessionId = events[0].id ?? '';
    const generation = atMs.toString(16).padStart(32, '0');
    const name = `${archiveName(`${sessionId}.jsonl`, 'deleted', atMs)}.${generation}.zst`;
    const archive = {
      ...{ session_id: sessionId, generation, session_key: key, reason: 'deleted', encoding: 'zstd' },
      ...{ archive_sha256: '0'.repeat(64), archive_name: name, created_at: atMs },
      archive_blob: events.map((event) => `${JSON.stringify(event)}\n`).join(''),
    };
    await this.commit(insert('session_transcript_archives', archive, 'archive_blob'));
    return name;
  }

  /** A clean stop folds the log into the database. A kill leaves it, and its index. */
  async stop(how: 'cleanly' | 'killed' = 'cleanly'): Promise<void> {
    const { writer } = this;
    if (writer.exitCode !== null || writer.signalCode !== null) return;
    await Promise.all([once(writer, 'exit'), how === 'killed' ? writer.kill('SIGKILL') : writer.stdin.end()]);
  }

  private commit(...statements: Sql[]): Promise<unknown> {
    return this.run(['BEGIN'], ...statements, ['COMMIT']);
  }

  private rowSql(
    key: string,
    { origin, route, deliveryContext: context, lastChannel, lastTo, ...row }: SessionRow,
  ): Sql {
    const delivery = (origin ?? context) && { kind: 'external', route, context, origin };
    return insert('session_nodes', {
      ...{ session_key: key, current_session_id: row.sessionId ?? '', updated_at: row.updatedAt ?? 0 },
      entry_json: JSON.stringify({ ...row, delivery }),
    });
  }

  private eventSql(session_id: string, events: readonly TranscriptEntry[]): Sql[] {
    const first = this.lengths.get(session_id) ?? 0;
    this.lengths.set(session_id, first + events.length);
    const rows = events.flatMap((event, index): Sql[] => {
      const place = { session_id, seq: first + index, created_at: entryTimeMs(event) ?? 0 };
      const json = JSON.stringify(event);
      const bytes = Buffer.byteLength(json);
      const isPacked = this.release === '2026.9' && bytes >= COMPRESS_FROM_BYTES;
      const body = isPacked ? { event_zstd: json, event_utf8_bytes: bytes, navigation_json: NAVIGATION } : undefined;
      const active = { session_id, active_position: place.seq - 1, event_seq: place.seq };
      return [
        insert('transcript_events', { ...place, ...(body ?? { event_json: json }) }, 'event_zstd'),
        insert('transcript_event_identities', { ...place, event_id: event.id ?? '', event_type: event.type }),
        ...(place.seq > 0 ? [insert('session_transcript_active_events', active)] : []),
      ];
    });
    const state = { session_id, indexed_seq: first + events.length - 1, updated_at: 0 };
    return events.length > 0 ? [...rows, insert('session_transcript_index_state', state)] : [];
  }
}
