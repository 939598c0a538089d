import type { ReactNode } from 'react';
import { MINUTE_MS } from '../../shared/time/units';
import { formatDateTime, formatRelative, useNow } from '../app';

export function LastUsed({ atMs }: Readonly<{ atMs: number | null }>): ReactNode {
  const nowMs = useNow(MINUTE_MS);
  return (
    <span
      className="ml-auto min-w-18 shrink-0 whitespace-nowrap text-right text-muted text-sm"
      title={atMs ? formatDateTime(atMs) : undefined}
    >
      {atMs ? formatRelative(atMs, nowMs) : ''}
    </span>
  );
}
