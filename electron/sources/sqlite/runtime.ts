import { type Reason, reason } from '../../../shared/words';

/** The first with all that is used here: file URIs, rows as arrays, and zstd. */
const FIRST_NODE = '22.16';

export type SqlValue = string | number | Uint8Array | null;

export type Statement = Readonly<{
  all(...values: SqlValue[]): unknown[];
  setReturnArrays(enabled: boolean): void;
}>;

export type Handle = Readonly<{ prepare(sql: string): Statement; close(): void }>;

/** The project's Node types are those of Node 20, which has neither module's part. */
type SqliteModule = Readonly<{
  DatabaseSync: new (location: string, options: { readOnly: true; timeout: number }) => Handle;
  StatementSync: { prototype: Partial<Statement> };
}>;
type ZstdModule = Readonly<{
  zstdDecompressSync(packed: Uint8Array, options: { maxOutputLength: number }): Buffer;
}>;

let loaded: SqliteModule | undefined;

/** Loading it prints a warning that it is experimental, which is no news for whoever runs a command. */
export function sqliteModule(): SqliteModule | undefined {
  if (loaded) return loaded;
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    loaded = process.getBuiltinModule('node:sqlite') as SqliteModule | undefined;
    return loaded;
  } finally {
    process.emitWarning = emitWarning;
  }
}

export function unpackZstd(packed: Uint8Array, maxBytes: number): Buffer {
  const zlib = process.getBuiltinModule('node:zlib') as unknown as ZstdModule;
  return zlib.zstdDecompressSync(packed, { maxOutputLength: maxBytes });
}

/** Why this process cannot read OpenClaw's databases, if so. */
export function runtimeLack(): Reason | null {
  return sqliteModule()?.StatementSync.prototype.setReturnArrays
    ? null
    : reason('database.needsNode', { needed: FIRST_NODE, running: process.versions.node });
}
