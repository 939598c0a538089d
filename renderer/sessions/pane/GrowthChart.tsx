import { type ReactNode, useState } from 'react';
import type { ContextPoint } from '../../../shared/api/sessions';
import { type ContextUsage, nearlyFullFrom } from '../../../shared/context/usage';
import { MINUTE_MS } from '../../../shared/time/units';
import { formatMoment, formatTokens, t, useNow } from '../../app';

type Props = Readonly<{ points: readonly ContextPoint[]; context: ContextUsage }>;

function roundedUp(tokens: number): number {
  const step = 10 ** Math.floor(Math.log10(tokens)) / 2;
  return (Math.floor(tokens / step) + 1) * step;
}

/** One bar for each model call. The scale is the window's once the context is a fair part of it. */
export function GrowthChart({ points, context }: Props): ReactNode {
  const { window: windowTokens, compactsAt, windowGuessed } = context;
  const nowMs = useNow(MINUTE_MS);
  const [hovered, setHovered] = useState<ContextPoint>();
  const largest = Math.max(...points.map((point) => point.promptTokens));
  const top = !windowGuessed && largest > windowTokens / 4 ? Math.max(largest, windowTokens) : roundedUp(largest);
  const nearLimit = nearlyFullFrom(context);
  const [first, last] = [points[0], points.at(-1)] as [ContextPoint, ContextPoint];
  const read = hovered ?? last;
  const summary = { turns: points.length, from: formatTokens(first.promptTokens), to: formatTokens(last.promptTokens) };
  return (
    <div className="text-muted text-xs">
      <div className="border-edge border-b border-dashed">{formatTokens(top)}</div>
      <div
        role="img"
        aria-label={t('context.growthSummary', summary)}
        onPointerLeave={() => setHovered(undefined)}
        className="relative flex h-24 border-edge border-b"
      >
        {compactsAt < top && (
          <div
            className="pointer-events-none absolute inset-x-0 border-warn-fill border-t border-dashed"
            style={{ top: `${(1 - compactsAt / top) * 100}%` }}
          >
            {t('context.compactionMark')}
          </div>
        )}
        {points.map((point, turn) => (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a turn is its place in the series
            key={turn}
            onPointerEnter={() => setHovered(point)}
            className="flex max-w-7 flex-1 items-end justify-center hover:bg-hover"
          >
            <div
              className={`min-h-px w-4/5 rounded-t-xs ${point.promptTokens >= nearLimit ? 'bg-warn-fill' : 'bg-chart-1'}`}
              style={{ height: `${(point.promptTokens / top) * 100}%`, opacity: point.estimated ? 0.55 : 1 }}
            />
          </div>
        ))}
      </div>
      <div className="mt-1 flex justify-between">
        <span>{t('context.turns', { amount: points.length })}</span>
        <span>
          {formatMoment(read.atMs, nowMs)} ·{' '}
          <span className="text-ink">
            {read.estimated && '~'}
            {formatTokens(read.promptTokens)}
          </span>
        </span>
      </div>
    </div>
  );
}
