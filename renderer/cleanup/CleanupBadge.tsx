import { type ReactNode, useEffect, useState } from 'react';
import { MINUTE_MS, SECOND_MS } from '../../shared/time/units';
import { reread, t, useNavigation, useRead } from '../app';
import { Badge } from '../ui';

/** Planning walks every store and folder, so the table of sessions gets to fill first. */
const FIRST_AFTER_MS = SECOND_MS;
const AGAIN_EVERY_MS = 5 * MINUTE_MS;
const MOST_SHOWN = 99;

export default function CleanupBadge(): ReactNode {
  const [started, setStarted] = useState(false);
  const { data } = useRead('cleanup.due', started ? {} : null, { everyMs: AGAIN_EVERY_MS });
  useEffect(() => {
    const first = setTimeout(() => setStarted(true), FIRST_AFTER_MS);
    // The limits may have been edited, and the badge must agree with the screen.
    const stopFollowing = useNavigation.subscribe(
      ({ screen }, before) =>
        screen !== before.screen && (screen === 'cleanup' || before.screen === 'rules') && reread('cleanup.due'),
    );
    return () => {
      clearTimeout(first);
      stopFollowing();
    };
  }, []);

  if (data?.unfinished)
    return (
      <Badge tone="warn" title={t('cleanup.unfinished.run')}>
        !
      </Badge>
    );
  return data?.items ? <Badge>{data.items > MOST_SHOWN ? `${MOST_SHOWN}+` : data.items}</Badge> : null;
}
