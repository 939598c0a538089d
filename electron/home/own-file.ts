import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ZodType } from 'zod';
import { Failure } from '../../shared/failure';
import { isRecord, jsonOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { fileSignature, replaceFile, unlessMissing } from '../store/files';
import { FORMAT_VERSION } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';

/** OpenClaw refuses a config with unknown keys, so what is ours alone lives here. */
export function ownPath(homeDir: string, ...names: string[]): string {
  return join(homeDir, 'tidewatch', ...names);
}

/** Missing, a file is what the schema makes of `{}`; damaged or too new, it fails. */
export function readOwnJson<Value>(file: string, schema: ZodType<Value>): Value {
  const json = unlessMissing(() => jsonOf(new TextDecoder().decode(readFileSync(file))), {});
  const isTooNew = isRecord(json) && Number(json.version) > FORMAT_VERSION;
  const parsed = schema.safeParse(json);
  if (parsed.success && !isTooNew) return parsed.data;
  throw new Failure('file-unreadable', reason(isTooNew ? 'file.tooNew' : 'file.ownDamaged', { file }));
}

/** A JSON object in `<home>/tidewatch/`. */
export class OwnFile<Value extends object> {
  readonly path: string;
  private cached?: { signature: string; value: Value };
  private reportedSignature?: string;

  constructor(
    homeDir: string,
    name: string,
    private readonly schema: ZodType<Value>,
  ) {
    this.path = ownPath(homeDir, name);
  }

  read(): Value {
    const signature = fileSignature(this.path);
    if (this.cached?.signature !== signature) {
      this.cached = { signature, value: readOwnJson(this.path, this.schema) };
    }
    return this.cached.value;
  }

  /** For a reader that can do without the file. `report` hears of each damaged state once. */
  readOrEmpty(report?: (error: unknown) => void): Value {
    try {
      return this.read();
    } catch (error) {
      const signature = fileSignature(this.path);
      if (report && signature !== this.reportedSignature) {
        this.reportedSignature = signature;
        report(error);
      }
      return this.schema.parse({});
    }
  }

  update(tx: Transaction, change: (value: Value) => Value): Promise<void> {
    tx.assertOpen();
    return replaceFile(this.path, `${JSON.stringify({ version: FORMAT_VERSION, ...change(this.read()) }, null, 2)}\n`);
  }
}
