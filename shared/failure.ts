import type { ZodType } from 'zod';
import { systemCause, WordedError } from './causes';
import { describeIssue } from './expected';
import { fieldLabel } from './field-labels';
import { type Reason, reason, say } from './words';

/** Every kind of expected failure, with its HTTP status. Programs match on these names, so they are only added to. */
export const failureStatus = {
  'invalid-input': 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  refused: 409,
  'read-only': 409,
  conflict: 409,
  'plan-stale': 409,
  'too-large': 413,
  'too-many': 429,
  internal: 500,
  'config-invalid': 500,
  'store-unreadable': 500,
  'file-unreadable': 500,
  'write-failed': 500,
  'model-failed': 502,
  'delivery-failed': 502,
  unreachable: 502,
  locked: 503,
  'home-gone': 503,
} as const;

export type FailureCode = keyof typeof failureStatus;
export type FailureData = Readonly<{ code: FailureCode; message: string; reason: Reason }>;
export type Result<Value> = { ok: true; value: Value } | { ok: false; error: FailureData };

/** An expected failure, meant for the operator. Thrown inside a process; a `Result` between processes. */
export class Failure extends WordedError {
  constructor(
    readonly code: FailureCode,
    why: Reason,
    message?: string,
  ) {
    super(why, message);
  }

  static fromJSON({ code, reason: why, message }: FailureData): Failure {
    return new Failure(code, why, message);
  }

  toJSON(): FailureData {
    return { code: this.code, message: this.message, reason: this.reason };
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const detail = error instanceof WordedError ? error.reason : systemCause(error);
  if (!detail)
    return new Failure(
      'internal',
      reason('call.failed', { detail: error instanceof Error ? error.message : String(error) }),
    );
  switch ((error as { code?: unknown }).code) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
      return new Failure('write-failed', reason('file.diskFull', { detail }));
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return new Failure('write-failed', reason('file.denied', { detail }));
    default:
      return new Failure('internal', reason('call.notDone', { cause: detail }));
  }
}

export async function attempt<Value>(work: () => Value | Promise<Value>): Promise<Result<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: toFailure(error).toJSON() };
  }
}

export function unwrap<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value;
  throw Failure.fromJSON(result.error);
}

export function parseInput<Value>(schema: ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input ?? {}, { jitless: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const path = issue?.path ?? [];
  const values = { field: path.join('.') || 'input', detail: describeIssue(issue) };
  // The window says the reason, with the field's label. A program reads the message, with the name that it sent.
  const why = reason('call.invalid', { ...values, label: fieldLabel(path) });
  throw new Failure('invalid-input', why, say(reason('call.invalid', values)));
}
