import { Archive, Bot } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { ArchivedConversation } from '../../shared/api/archive';
import { parseKey } from '../../shared/routing/keys';
import { HOUR_MS } from '../../shared/time/units';
import type { Text } from '../../shared/words';
import {
  formatBytes,
  formatChannel,
  formatDay,
  formatMoment,
  formatNumber,
  formatTime,
  localDay,
  say,
  t,
  useHome,
  useNow,
} from '../app';
import { EmptyState, Segmented } from '../ui';
import { ChoiceList, type Row } from './ChoiceList';
import { type Grouping, listedAs, open, useArchiveView } from './state';

export function ownerName(name: Text | null | undefined): string {
  return name ? say(name) : t('archive.ownerUnknown');
}

/** Leads what a person said, unless the chat is named after them. */
export function SaidBy({ sender, chat }: Readonly<{ sender?: string; chat?: Text | null }>): ReactNode {
  if (!sender || sender === chat) return null;
  return (
    <span className="text-muted">
      <bdi className="inline-block max-w-32 excerpt align-bottom">{sender}</bdi>:{' '}
    </span>
  );
}

/** The groups keep the order of their latest conversations. */
function grouped(
  conversations: readonly ArchivedConversation[],
  grouping: Grouping,
): [string, ArchivedConversation[]][] {
  const groups = new Map<string, ArchivedConversation[]>();
  for (const each of conversations) {
    const id = grouping === 'day' ? String(localDay(each.activeAt)) : `${each.agentId}:${each.owner?.key ?? ''}`;
    if (!groups.has(id)) groups.set(id, []);
    groups.get(id)?.push(each);
  }
  return [...groups];
}

function GroupHeading({ group, grouping }: Readonly<{ group: ArchivedConversation[]; grouping: Grouping }>): ReactNode {
  const { defaultAgentId } = useHome();
  const nowMs = useNow(HOUR_MS);
  const [first] = group;
  if (!first) return null;
  const channel = first.owner && parseKey(first.owner.key).channel;
  const where = [channel && formatChannel(channel), first.agentId !== defaultAgentId && first.agentId];
  return (
    <>
      <bdi className="excerpt">
        {grouping === 'day' ? formatDay(first.activeAt, nowMs) : ownerName(first.owner?.name)}
      </bdi>
      {grouping === 'chat' && (
        <span className="shrink-0 font-normal text-muted">{where.filter(Boolean).join(' · ')}</span>
      )}
      <span className="ml-auto font-normal text-muted">{formatNumber(group.length)}</span>
    </>
  );
}

function Summary({
  conversation,
  grouping,
}: Readonly<{ conversation: ArchivedConversation; grouping: Grouping }>): ReactNode {
  const { opening, openedBy, owner, activeAt, ended, bytes } = conversation;
  const nowMs = useNow(HOUR_MS);
  const lead =
    grouping === 'day' ? `${formatTime(activeAt)} · ${ownerName(owner?.name)}` : formatMoment(activeAt, nowMs);
  return (
    <>
      <span className="excerpt normal-nums">
        <SaidBy sender={openedBy} chat={owner?.name} />
        {opening || <span className="text-muted">{t('archive.noWords')}</span>}
      </span>
      <span className="flex gap-2 text-muted text-sm">
        <span className="excerpt">
          {lead} · {say(ended.summary)}
        </span>
        <span className="ml-auto shrink-0">{formatBytes(bytes)}</span>
      </span>
    </>
  );
}

/** People's chats or automated runs, by chat or by day. */
export function Conversations({
  conversations,
}: Readonly<{ conversations: readonly ArchivedConversation[] }>): ReactNode {
  const { showing, grouping, opened } = useArchiveView();
  const automated = useMemo(() => conversations.filter((each) => each.automated).length, [conversations]);
  const rows = useMemo(() => {
    const shown = conversations.filter((each) => each.automated === (showing === 'automated'));
    shown.sort((a, b) => b.activeAt - a.activeAt);
    return grouped(shown, grouping).flatMap(([id, group]): Row<ArchivedConversation>[] => [
      { id, heading: <GroupHeading group={group} grouping={grouping} /> },
      ...group.map((value) => ({ id: value.conversationId, value })),
    ]);
  }, [conversations, showing, grouping]);

  const empty =
    showing === 'people' ? (
      <EmptyState icon={Archive} title={t('archive.empty')}>
        {t('archive.emptyHint')}
      </EmptyState>
    ) : (
      <EmptyState icon={Bot} title={t('archive.noAutomated')}>
        {t('archive.noAutomatedHint')}
      </EmptyState>
    );
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2 border-b px-3 pb-2">
        <Segmented
          label={t('archive.show')}
          value={showing}
          options={[
            { value: 'people', label: t('archive.people', { n: formatNumber(conversations.length - automated) }) },
            { value: 'automated', label: t('archive.automated', { n: formatNumber(automated) }) },
          ]}
          onChange={(next) => useArchiveView.setState({ showing: next })}
        />
        <Segmented
          label={t('archive.group')}
          value={grouping}
          options={[
            { value: 'chat', label: t('archive.byChat') },
            { value: 'day', label: t('archive.byDay') },
          ]}
          onChange={(next) => useArchiveView.setState({ grouping: next })}
        />
      </div>
      {rows.length === 0 ? (
        empty
      ) : (
        <ChoiceList
          key={showing + grouping}
          label={t('archive.list')}
          rows={rows}
          chosenId={opened ? listedAs(opened.conversation, conversations)?.conversationId : undefined}
          onChoose={({ conversationId }) => open({ conversation: { conversationId } })}
        >
          {(conversation) => <Summary conversation={conversation} grouping={grouping} />}
        </ChoiceList>
      )}
    </>
  );
}
