import type { StorePlan } from '../../shared/api/cleanup';
import { classifyFile } from '../../shared/maintenance/files';
import { isStrayChat, type PlanItem } from '../../shared/maintenance/items';
import { parseArchiveName } from '../../shared/sessions/file-names';

/** In the order shown: what a person would miss comes first. */
const GROUPS = ['people', 'strayChats', 'archives', 'automated', 'strayRuns', 'leftovers'] as const;
export type GroupName = (typeof GROUPS)[number];

export type Listed = Readonly<{ agentId: string; item: PlanItem }>;
export type Group = Readonly<{ name: GroupName; members: readonly Listed[] }>;

function groupOf(item: PlanItem): GroupName {
  if (item.type === 'row') return item.automated ? 'automated' : 'people';
  if (item.files[0].kind === 'archives') return 'archives';
  if (isStrayChat(item)) return 'strayChats';
  return classifyFile(item.name).kind === 'transcript' ? 'strayRuns' : 'leftovers';
}

export function lastUsedMs(item: PlanItem): number | null {
  if (item.type === 'row') return item.updatedAt;
  return parseArchiveName(item.name)?.atMs ?? item.files[0].modifiedAtMs ?? null;
}

/** Within a group, the most recently used come first. */
export function groupItems(plans: readonly StorePlan[]): Group[] {
  const listed = plans
    .flatMap(({ agentId, items }) =>
      items.map((item) => ({ agentId, item, group: groupOf(item), atMs: lastUsedMs(item) ?? 0 })),
    )
    .sort((a, b) => b.atMs - a.atMs);
  return GROUPS.map((name) => ({ name, members: listed.filter(({ group }) => group === name) })).filter(
    ({ members }) => members.length > 0,
  );
}
