import { errorDetail } from '../redact';
import { amountOf, textOf } from '../values';
import type { SessionRow } from './row';

/** How a session's latest turn ended. `error` is the provider's or the gateway's own text, where any was kept. */
export type LastRun = Readonly<{ outcome: 'done' | 'failed' | 'stopped'; atMs: number | null; error?: string }>;

/** OpenClaw marks a stopped turn `killed`, and may then start a main session anew. Ours is `done` and aborted, or `failed` and aborted if we quit. */
export function lastRunOf(row: SessionRow, inTranscript?: () => string | undefined): LastRun | undefined {
  const { status, abortedLastRun } = row;
  const atMs = amountOf(row.endedAt) ?? amountOf(row.updatedAt) ?? null;
  const wasAborted = abortedLastRun === true && !row.lastRunError && (status === 'done' || status === 'failed');
  if (status === 'killed' || wasAborted) return { outcome: 'stopped', atMs };
  if (status === 'done') return { outcome: 'done', atMs };
  if (status !== 'failed' && status !== 'timeout') return undefined;
  const error = textOf(row.lastRunError) ?? inTranscript?.();
  return { outcome: 'failed', atMs, ...(error && { error: errorDetail(error, []).replace(/^\u26a0\ufe0f? /, '') }) };
}
