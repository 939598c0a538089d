import { causeOf } from '../../../shared/causes';
import { Failure } from '../../../shared/failure';
import { reason } from '../../../shared/words';
import { errorCode } from '../../store/files';
import { type Handle, runtimeLack, type SqlValue, type Statement, sqliteModule } from './runtime';
import { checkLayout, type Layout } from './schema';

/** A writer shuts readers out only while it recovers or closes its log. */
const BUSY_MS = 50;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

/** `file` is the name that the operator knows, `uri` how it is opened just now, and `folder` holds its archives. */
export type Address = Readonly<{ file: string; uri: string; folder: string }>;

/** Each query is read to its end before it returns, so no read stays open to hold up OpenClaw's checkpoints. */
export class Connection {
  readonly layout: Layout;
  private readonly statements = new Map<string, Statement>();

  constructor(
    private readonly handle: Handle,
    readonly address: Address,
  ) {
    const columnsOf = (table: string): string[] =>
      this.all<[string]>('SELECT name FROM pragma_table_info(?)', table).flat();
    this.layout = checkLayout(address.file, columnsOf);
  }

  all<Row extends readonly unknown[]>(sql: string, ...values: SqlValue[]): Row[] {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.handle.prepare(sql);
      statement.setReturnArrays(true);
      this.statements.set(sql, statement);
    }
    return statement.all(...values) as Row[];
  }
}

function inOurWords(file: string, error: unknown): unknown {
  if (errorCode(error) !== 'ERR_SQLITE_ERROR') return error;
  const { errcode } = error as Error & { errcode: number };
  const isDamage = [SQLITE_CORRUPT, SQLITE_NOTADB].includes(errcode & 0xff);
  return new Failure(
    'store-unreadable',
    reason(isDamage ? 'database.damaged' : 'database.unreadable', { file, detail: causeOf(error) }),
  );
}

/** Opens the database, checks its layout, reads, and closes it. */
export async function connected<Value>(
  address: Address,
  read: (connection: Connection) => Value | Promise<Value>,
): Promise<Value> {
  const sqlite = sqliteModule();
  if (!sqlite) throw new Failure('store-unreadable', runtimeLack() ?? reason('ui.unknown'));
  let handle: Handle | undefined;
  try {
    handle = new sqlite.DatabaseSync(address.uri, { readOnly: true, timeout: BUSY_MS });
    return await read(new Connection(handle, address));
  } catch (error) {
    throw inOurWords(address.file, error);
  } finally {
    handle?.close();
  }
}
