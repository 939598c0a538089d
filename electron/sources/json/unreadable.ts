import { bareCause } from '../../../shared/causes';
import { type Reason, reason } from '../../../shared/words';

export function unreadable(file: string, error: unknown): Reason {
  return reason('transcript.unreadable', { file, detail: bareCause(error) });
}
