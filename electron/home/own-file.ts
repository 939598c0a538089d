import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ZodType } from 'zod';
import { Failure } from '../../shared/failure';
import { isRecord } from '../../shared/values';
import { reason } from '../../shared/words';
import { fileSignature, replaceFile } from '../store/files';
import { FORMAT_VERSION } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';

/** OpenClaw refuses a config with unknown keys, so what is ours alone lives here. */
export function ownPath(homeDir: string, ...names: string[]): string {
  return join(homeDir, 'tidewatch', ...names);
}

/** A JSON object in `<home>/tidewatch/`. Missing, it is what the schema makes of `{}`; damaged or too new, it fails. */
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
      this.cached = { signature, value: signature === 'missing' ? this.schema.parse({}) : this.parse() };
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

  private parse(): Value {
    const text = new TextDecoder().decode(readFileSync(this.path));
    let code: 'file.ownDamaged' | 'file.tooNew' = 'file.ownDamaged';
    try {
      const json: unknown = JSON.parse(text);
      if (isRecord(json) && Number(json.version) > FORMAT_VERSION) code = 'file.tooNew';
      else return this.schema.parse(json);
    } catch {
      // Reported below.
    }
    throw new Failure('file-unreadable', reason(code, { file: this.path }));
  }
}
