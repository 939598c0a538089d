import clsx from 'clsx';
import { ChevronRight, Sparkles } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { StorePlan } from '../../shared/api/cleanup';
import { formatNumber, t } from '../app';
import { Checkbox, EmptyState, VirtualList } from '../ui';
import { type Group, groupItems, type Listed } from './groups';
import { ItemRow } from './ItemRow';
import { tick, useCleanup } from './store';

function useToggles(): readonly [ReadonlySet<string>, (id: string) => void] {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const toggle = (id: string): void =>
    setIds(new Set(ids.has(id) ? [...ids].filter((each) => each !== id) : [...ids, id]));
  return [ids, toggle];
}

type HeadingProps = Readonly<{ group: Group; unticked: ReadonlySet<string>; open: boolean; onToggle: () => void }>;

function GroupHeading({ group: { name, members }, unticked, open, onToggle }: HeadingProps): ReactNode {
  const title = t(`cleanupScreen.group.${name}`);
  const ticked = members.filter(({ item }) => !unticked.has(item.id)).length;
  const all = ticked === members.length;
  return (
    <div className="flex items-start gap-2.5 border-b bg-sunken px-4 py-1.5">
      <Checkbox
        checked={all || (ticked > 0 && 'indeterminate')}
        onChange={(next) =>
          tick(
            members.map(({ item }) => item),
            next,
          )
        }
        label={title}
        hideLabel
      />
      <button
        type="button"
        aria-expanded={open}
        onClick={onToggle}
        className="flex min-w-0 flex-1 items-center gap-2 rounded-sm text-left"
      >
        <span className="min-w-0 flex-1">
          <span className="block font-semibold text-sm leading-5">{title}</span>
          {name === 'strayChats' && (
            <span className="block text-muted text-sm">{t('cleanupScreen.strayChatsHint')}</span>
          )}
        </span>
        <span className="shrink-0 text-muted text-sm">
          {all
            ? formatNumber(ticked)
            : t('cleanupScreen.someOf', { some: formatNumber(ticked), all: formatNumber(members.length) })}
        </span>
        <ChevronRight className={clsx('size-3.5 text-faint', open && 'rotate-90')} />
      </button>
    </div>
  );
}

type Props = Readonly<{ plans: readonly StorePlan[]; unticked: ReadonlySet<string> }>;

export function PlanList({ plans, unticked }: Props): ReactNode {
  const shownBefore = useCleanup((state) => state.stale?.shown);
  const [folded, toggleGroup] = useToggles();
  const [opened, toggleItem] = useToggles();
  const groups = useMemo(() => groupItems(plans), [plans]);
  const lines = useMemo(
    () => groups.flatMap((group): (Group | Listed)[] => (folded.has(group.name) ? [group] : [group, ...group.members])),
    [groups, folded],
  );

  if (groups.length === 0) {
    return (
      <EmptyState icon={Sparkles} tone="accent" title={t('cleanupScreen.nothing')}>
        {t('cleanupScreen.nothingHint')}
      </EmptyState>
    );
  }
  return (
    <VirtualList
      label={t('cleanupScreen.tab.plan')}
      items={lines}
      keyOf={(line) => ('item' in line ? line.item.id : line.name)}
      rowHeight={49}
    >
      {(line) =>
        'item' in line ? (
          <ItemRow
            agentId={line.agentId}
            item={line.item}
            ticked={!unticked.has(line.item.id)}
            isNew={shownBefore !== undefined && !shownBefore.has(line.item.id)}
            showsAgent={line.agentId !== plans[0]?.agentId}
            open={opened.has(line.item.id)}
            onToggle={() => toggleItem(line.item.id)}
          />
        ) : (
          <GroupHeading
            group={line}
            unticked={unticked}
            open={!folded.has(line.name)}
            onToggle={() => toggleGroup(line.name)}
          />
        )
      }
    </VirtualList>
  );
}
