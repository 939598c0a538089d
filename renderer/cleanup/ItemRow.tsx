import clsx from 'clsx';
import { BookOpen, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { type FileStep, type PlanItem, type RowItem, totalBytes } from '../../shared/maintenance/items';
import { formatBytes, navigate, say, t } from '../app';
import { Badge, Button, Checkbox } from '../ui';
import { type Listed, lastUsedMs } from './groups';
import { LastUsed } from './LastUsed';
import { tick } from './store';

function outcomeOf(item: PlanItem): string | undefined {
  if (item.type === 'file' || item.action === 'repair') return undefined;
  if (item.action === 'shelve') return t('cleanupScreen.outcome.shelved');
  const transcript = item.files.find(({ kind, action }) => kind === 'transcripts' && action !== 'leave');
  return (
    transcript && t(transcript.action === 'archive' ? 'cleanupScreen.outcome.archived' : 'cleanupScreen.outcome.erased')
  );
}

type StepProps = Readonly<{ action: FileStep['action'] | RowItem['action']; name: string; bytes?: number }>;

function Step({ action, name, bytes }: StepProps): ReactNode {
  return (
    <li className="flex items-baseline gap-2">
      <span className="w-14 shrink-0 text-ink">{t(`cleanupScreen.action.${action}`)}</span>
      <span className="min-w-0 flex-1 font-mono text-xs wrap-anywhere">{name}</span>
      {bytes !== undefined && <span className="shrink-0">{formatBytes(bytes)}</span>}
    </li>
  );
}

type Props = Listed &
  Readonly<{ ticked: boolean; isNew: boolean; showsAgent: boolean; open: boolean; onToggle: () => void }>;

export function ItemRow({ agentId, item, ticked, isNew, showsAgent, open, onToggle }: Props): ReactNode {
  const opening = item.type === 'file' ? item.opening : undefined;
  const title = opening?.text || say(item.name);
  const why = [say(item.reason), outcomeOf(item)].filter(Boolean).join(' · ');
  const bytes = totalBytes(item.files) + (item.type === 'row' ? (item.size?.bytes ?? 0) : 0);
  return (
    <div className="border-b px-4 py-1.5 hover:bg-sunken">
      <div className="flex items-start gap-2.5">
        <Checkbox checked={ticked} onChange={(next) => tick([item], next)} label={title} hideLabel />
        <button type="button" aria-expanded={open} onClick={onToggle} className="min-w-0 flex-1 rounded-sm text-left">
          <span className="flex h-5 items-center gap-2">
            <span className={clsx('excerpt', !ticked && 'text-muted', item.type === 'row' && 'font-medium')}>
              {title}
            </span>
            {showsAgent && <Badge>{agentId}</Badge>}
            {isNew && <Badge tone="warn">{t('cleanupScreen.new')}</Badge>}
            <LastUsed atMs={lastUsedMs(item)} />
            <span className="w-15 shrink-0 text-right text-muted text-sm">{bytes > 0 && formatBytes(bytes)}</span>
            <ChevronRight className={clsx('size-3.5 text-faint', open && 'rotate-90')} />
          </span>
          <span className={clsx('block text-muted text-sm', !open && 'excerpt')}>{why}</span>
        </button>
      </div>
      {open && (
        <div className="mt-1.5 mb-1 ml-6 flex flex-col items-start gap-1.5 text-muted text-sm">
          <ul className="flex w-full select-text flex-col gap-0.5 pr-5.5">
            {item.type === 'row' && <Step action={item.action} name={item.key} bytes={item.size?.bytes} />}
            {item.files.map(({ action, name, bytes }) => (
              <Step key={name} action={action} name={name} bytes={bytes} />
            ))}
          </ul>
          {opening && item.type === 'file' && (
            <Button size="sm" icon={BookOpen} onClick={() => navigate('archive', { agentId, file: item.name })}>
              {t('cleanupScreen.read')}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
