import { type ReactNode, useEffect } from 'react';
import { on, useApp, useNavigation } from '../app';
import { Badge } from '../ui';
import { checkHealth, useHealth } from './store';

/** The table comes first at launch, and a busy gateway must not keep the audit running. */
const WAIT_MS = { opening: 1500, watched: 2000, unwatched: 20_000 };

/** Always mounted, so it is also what keeps the audit current. Notes are not counted. */
export default function HealthBadge(): ReactNode {
  const findings = useHealth((state) => state.report?.findings);
  const epoch = useApp((state) => state.epoch);
  const screen = useNavigation((state) => state.screen);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new epoch is a reason to check again
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const checkIn = (waitMs: number): void => {
      timer ??= setTimeout(() => {
        timer = undefined;
        void checkHealth();
      }, waitMs);
    };
    const later = (): void => checkIn(screen === 'health' ? WAIT_MS.watched : WAIT_MS.unwatched);
    if (!useHealth.getState().report) checkIn(WAIT_MS.opening);
    else if (screen !== 'health') later();
    const stops = [on('home.changed', later), on('sessions.changed', later)];
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [epoch, screen]);

  const pressing = findings?.filter(({ severity }) => severity !== 'info') ?? [];
  if (pressing.length === 0) return null;
  return <Badge tone={pressing[0]?.severity === 'critical' ? 'danger' : 'warn'}>{pressing.length}</Badge>;
}
