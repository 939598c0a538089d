import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { faultsOf } from '../../shared/alerts/trouble';
import { MINUTE_MS } from '../../shared/time/units';
import { navigate, say, t, useClock, useHome, useSessions } from '../app';
import { Button, StatusDot } from '../ui';

/** The top bar's word that the agent is down. It leads to the one fault, or to Health. */
export function Faults(): ReactNode {
  const home = useHome();
  const byHandle = useDeferredValue(useSessions());
  const nowMs = useClock((clock) => clock.nowMs - (clock.nowMs % MINUTE_MS));
  const faults = useMemo(() => faultsOf(byHandle?.values() ?? [], home, nowMs), [byHandle, home, nowMs]);
  const [first] = faults;
  if (!first) return null;
  const show = (): void => {
    if (faults.length > 1) navigate('health');
    else if (first.section) navigate('gateway', { section: first.section });
    else navigate('sessions', { handle: first.handle ?? '', tab: 'conversation' });
  };
  return (
    <Button variant="ghost" size="sm" title={faults.map(({ line }) => say(line)).join('\n')} onClick={show}>
      <StatusDot tone="danger" />
      <span className="text-danger">
        {faults.length > 1 ? t('trouble.andMore', { first: first.title, more: faults.length - 1 }) : say(first.title)}
      </span>
    </Button>
  );
}
