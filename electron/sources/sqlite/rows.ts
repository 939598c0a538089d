import type { LastUsage } from '../../../shared/context/usage';
import type { SessionRow } from '../../../shared/sessions/row';
import { isRecord, jsonOf } from '../../../shared/values';
import { breather } from '../../store/breathe';
import type { Connection } from './connection';

/** About a millisecond's worth of rows. */
const ROWS_AT_ONCE = 100;

/** What a row lacks and its transcript tells. */
export type FromTranscript = Readonly<{ startedAt?: number; lastUsage?: LastUsage }>;

/** A key whose session is gone may keep an empty row, for the sake of its transcripts. */
const sessionsWith = (entry: string): string =>
  `SELECT session_key, ${entry} FROM session_nodes WHERE entry_json <> '{}'`;
/** These are most of a row, and only a session that is opened needs them. */
const WITHOUT_BULK = `iif(json_valid(entry_json), json_remove(entry_json, '$.systemPromptReport', '$.skillsSnapshot'), entry_json)`;

/** 2026.8 keeps a row for each run of a cron job as well, which it does not list. */
const NO_CRON_RUN = `session_key NOT GLOB 'agent:*:cron:*:run:*'`;

export type StoredRow = [key: string, text: string];

/** Every row of a table, by its first column, with pauses between short queries. `sql` ends in a condition. */
export async function eachRow<Row extends readonly [string, ...unknown[]]>(
  connection: Connection,
  sql: string,
  column: string,
  take: (row: Row) => void,
): Promise<void> {
  const breathe = breather();
  const next = `${sql} AND ${column} > ? ORDER BY ${column} LIMIT ${ROWS_AT_ONCE}`;
  for (let after: string | undefined = ''; after !== undefined; await breathe()) {
    const rows: Row[] = connection.all<Row>(next, after);
    for (const row of rows) take(row);
    after = rows[ROWS_AT_ONCE - 1]?.[0];
  }
}

export function eachStoredRow(connection: Connection, take: (row: StoredRow) => void): Promise<void> {
  return eachRow(connection, `${sessionsWith(WITHOUT_BULK)} AND ${NO_CRON_RUN}`, 'session_key', take);
}

/** One or none, whole. */
export function storedRows(connection: Connection, key: string): StoredRow[] {
  return connection.all<StoredRow>(`${sessionsWith('entry_json')} AND session_key = ?`, key);
}

/** With its route and origin also under the names that 2026.7 gives them, which is where the rules look. */
export function parseRow(text: string): SessionRow | undefined {
  const row = jsonOf(text);
  if (!isRecord(row)) return undefined;
  const { route, context, origin } = isRecord(row.delivery) ? row.delivery : ({} as SessionRow);
  return Object.assign(row, route && { route }, context && { deliveryContext: context }, origin && { origin });
}
