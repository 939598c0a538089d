import clsx from 'clsx';
import type { ReactNode } from 'react';
import { DISK_KINDS, type DiskKind, type DiskUse, totalBytes } from '../../shared/maintenance/items';
import { formatBytes, t } from '../app';
import { Section, type Segment, StackedBar } from '../ui';

const COLORS = { transcripts: 1, archives: 2, trajectories: 3, strays: 4, store: 5, other: 6 } as const;

function segmentsOf({ kinds }: DiskUse): Segment[] {
  return DISK_KINDS.map((kind) => ({
    label: t(`cleanupScreen.kind.${kind}`),
    value: kinds[kind].bytes,
    color: COLORS[kind],
  }));
}

type LineProps = Readonly<{ before: number; after: number; className?: string; children: ReactNode }>;

function Line({ before, after, className, children }: LineProps): ReactNode {
  return (
    <tr className={clsx('h-5', className)}>
      <th scope="row" className="truncate text-left font-normal">
        {children}
      </th>
      <td className="text-right text-muted">{formatBytes(before)}</td>
      <td className={clsx('text-right', after === before && 'text-muted')}>{formatBytes(after)}</td>
    </tr>
  );
}

export function DiskPanel({ before, after }: Readonly<{ before: DiskUse; after: DiskUse }>): ReactNode {
  const [totalBefore = 0, totalAfter = 0] = [before, after].map(({ kinds }) => totalBytes(Object.values(kinds)));
  const fieldLines = before.fields.map(({ name, bytes }) => (
    <Line
      key={name}
      before={bytes}
      after={after.fields.find((field) => field.name === name)?.bytes ?? 0}
      className="text-xs"
    >
      <span className="pl-3.5 text-muted" title={name}>
        {name}
      </span>
    </Line>
  ));
  const kindLine = (kind: DiskKind): ReactNode => (
    <Line key={kind} before={before.kinds[kind].bytes} after={after.kinds[kind].bytes}>
      <span
        className="mr-1.5 inline-block size-2 rounded-xs"
        style={{ background: `var(--color-chart-${COLORS[kind]})` }}
      />
      <span title={t('cleanupScreen.files', { amount: before.kinds[kind].files })}>
        {t(`cleanupScreen.kind.${kind}`)}
      </span>
    </Line>
  );

  return (
    <Section title={t('cleanupScreen.disk')}>
      <div className="grid grid-cols-[auto_1fr] items-center gap-x-2 gap-y-0.5 text-muted text-xs">
        {t('cleanupScreen.now')}
        <StackedBar label={t('cleanupScreen.now')} segments={segmentsOf(before)} format={formatBytes} legend={false} />
        {t('cleanupScreen.after')}
        <StackedBar
          label={t('cleanupScreen.after')}
          segments={segmentsOf(after)}
          total={totalBefore}
          format={formatBytes}
          legend={false}
        />
      </div>
      <table className="w-full table-fixed whitespace-nowrap text-sm">
        <thead className="text-muted text-xs">
          <tr>
            <th scope="col">
              <span className="sr-only">{t('cleanupScreen.disk')}</span>
            </th>
            <th scope="col" className="w-16 text-right font-normal">
              {t('cleanupScreen.now')}
            </th>
            <th scope="col" className="w-16 text-right font-normal">
              {t('cleanupScreen.after')}
            </th>
          </tr>
        </thead>
        <tbody>
          {DISK_KINDS.flatMap((kind) => [kindLine(kind), ...(kind === 'store' ? fieldLines : [])])}
          <Line before={totalBefore} after={totalAfter} className="h-7 border-t *:font-medium">
            {t('cleanupScreen.total')}
          </Line>
        </tbody>
      </table>
    </Section>
  );
}
