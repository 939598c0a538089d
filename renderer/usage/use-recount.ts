import { useEffect, useEffectEvent, useRef } from 'react';
import type { UsageReport } from '../../shared/api/usage';
import { restAfterCounting } from '../../shared/usage/pace';
import { type Loaded, useEvent } from '../app';

type Counting = Pick<Loaded<Pick<UsageReport, 'countedBy'>>, 'data' | 'loading'>;

/** Counts again once sessions have changed, and rests between counts. */
export function useRecount({ data, loading }: Counting, recount: () => void): void {
  const pace = useRef({ startedAt: 0, notBefore: 0, isDue: false, timer: 0 });
  const recountNow = useEffectEvent(recount);
  const countedBy = data?.countedBy;
  const plan = (): void => {
    const now = pace.current;
    if (!now.isDue || loading || now.timer) return;
    now.timer = window.setTimeout(() => {
      Object.assign(now, { isDue: false, timer: 0 });
      recountNow();
    }, now.notBefore - performance.now());
  };
  const onLoading = useEffectEvent((isLoading: boolean) => {
    const now = pace.current;
    if (isLoading) now.startedAt = performance.now();
    else now.notBefore = performance.now() + restAfterCounting(performance.now() - now.startedAt, countedBy);
    plan();
  });
  useEffect(() => onLoading(loading), [loading]);
  useEffect(() => () => clearTimeout(pace.current.timer), []);

  const onChange = (): void => {
    pace.current.isDue = true;
    plan();
  };
  useEvent('sessions.changed', onChange);
  // Prices are the config's.
  useEvent('home.changed', onChange);
}
