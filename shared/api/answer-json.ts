import type { OperationName } from '../api';
import type { Steps } from '../time/pause';

/** These may answer with megabytes. Any other is written at once, so that no later event can overtake it. */
const SCANS: ReadonlySet<string> = new Set<OperationName>([
  'archive.list',
  'search.run',
  'health.audit',
  'cleanup.preview',
  'rules.preview',
]);
const ITEMS_A_PIECE = 100;
/** An answer's long lists lie no deeper than this. */
const DEPTH = 5;

function* write(value: unknown, depth: number, pieces: string[]): Steps {
  if (depth === 0 || typeof value !== 'object' || value === null || 'toJSON' in value) {
    pieces.push(JSON.stringify(value) ?? 'null');
  } else if (Array.isArray(value)) {
    const stride = value.length > ITEMS_A_PIECE ? ITEMS_A_PIECE : 1;
    pieces.push('[');
    for (let at = 0; at < value.length; at += stride) {
      if (at > 0) pieces.push(',');
      if (stride === 1) yield* write(value[at], depth - 1, pieces);
      else pieces.push(JSON.stringify(value.slice(at, at + stride)).slice(1, -1));
      yield;
    }
    pieces.push(']');
  } else {
    const fields = Object.entries(value).filter(([, each]) => each !== undefined);
    pieces.push('{');
    for (const [at, [name, each]] of fields.entries()) {
      pieces.push(`${at > 0 ? ',' : ''}${JSON.stringify(name)}:`);
      yield* write(each, depth - 1, pieces);
    }
    pieces.push('}');
  }
}

/** The text that `JSON.stringify` gives for an operation's answer, in pieces. */
export function* answerJson(operation: string, answer: unknown): Steps<string[]> {
  const pieces: string[] = [];
  yield* write(answer, SCANS.has(operation) ? DEPTH : 0, pieces);
  return pieces;
}
