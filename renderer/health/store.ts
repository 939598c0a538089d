import type { AuditReport } from '../../shared/api/health';
import { type Failure, toFailure } from '../../shared/failure';
import { call, createHomeStore, useApp } from '../app';

type Health = Readonly<{ report?: AuditReport; error?: Failure; checking: boolean }>;

/** The latest audit, which the screen and the sidebar's badge share. */
export const useHealth = createHomeStore<Health>(() => ({ checking: false }));

let latest = 0;

export async function checkHealth(): Promise<void> {
  const turn = ++latest;
  const { epoch } = useApp.getState();
  useHealth.setState({ checking: true });
  const outcome = await call('health.audit', {}).then(
    (report) => ({ report }),
    (error) => ({ error: toFailure(error) }),
  );
  if (turn === latest && epoch === useApp.getState().epoch) useHealth.setState({ ...outcome, checking: false }, true);
}
