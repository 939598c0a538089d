import { type ReactNode, useEffect, useRef, useState } from 'react';
import { on, reread, useNavigation, useRead } from '../app';
import { Badge } from '../ui';

/** The table comes first at launch, and a busy gateway must not keep the audit running. */
const WAIT_MS = { opening: 1500, watched: 2000, unwatched: 20_000 };

/** Always mounted, so it is also what keeps the audit current. Notes are not counted. */
export default function HealthBadge(): ReactNode {
  const screen = useNavigation((state) => state.screen);
  const [started, setStarted] = useState(false);
  if (screen === 'health' && !started) setStarted(true);
  const findings = useRead('health.audit', started ? {} : null).data?.findings;
  useEffect(() => {
    const timer = setTimeout(() => setStarted(true), WAIT_MS.opening);
    return () => clearTimeout(timer);
  }, []);

  const lastScreen = useRef(screen);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const later = (): void => {
      timer ??= setTimeout(
        () => {
          timer = undefined;
          void reread('health.audit');
        },
        screen === 'health' ? WAIT_MS.watched : WAIT_MS.unwatched,
      );
    };
    // What was done on the last screen may have mended a finding, or made one.
    if (lastScreen.current !== screen && screen !== 'health') later();
    lastScreen.current = screen;
    const stops = [on('home.changed', later), on('sessions.changed', later)];
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [screen]);

  const pressing = findings?.filter(({ severity }) => severity !== 'info') ?? [];
  if (pressing.length === 0) return null;
  return <Badge tone={pressing[0]?.severity === 'critical' ? 'danger' : 'warn'}>{pressing.length}</Badge>;
}
