import type { ReactNode } from 'react';
import type { NamedSource } from '../../shared/api/sessions';
import { isOutside, type ReplyRoute, recipientId, sameRoute } from '../../shared/routing/reply-route';
import type { SessionView } from '../../shared/sessions/view';
import type { Destination } from '../../shared/turn/destination';
import { formatChannel, liveSessions, say, t, useEvent, useRead } from '../app';
import { Select } from '../ui';

const CHATS_OFFERED = 100;

export type Chat = SessionView & Readonly<{ route: ReplyRoute }>;

/** People's own chats, the latest first. A main session's route is only whoever wrote last. */
function chats(): Chat[] {
  return [...(liveSessions.now().data?.values() ?? [])]
    .filter(
      (view): view is Chat =>
        !view.automated && !view.docked && !['main', 'global'].includes(view.kind) && isOutside(view.route),
    )
    .sort((a, b) => b.times.lastInteractionAt - a.times.lastInteractionAt);
}

/** Where the source's next answer goes, by the rule that the gateway acts on. */
export function useDestination(source: NamedSource | null): Destination | undefined {
  const next = useRead('sessions.next', source, { keepPrevious: true });
  useEvent(
    'sessions.changed',
    ({ changed }) => changed.some(({ kind }) => kind === 'main' || kind === 'global') && next.reload(),
  );
  return source ? next.data?.reply : undefined;
}

export function describeDestination(destination: Destination): string {
  const { route } = destination;
  if (!route) return say(destination.why);
  const name = chats().find((chat) => sameRoute(chat.route, route))?.name;
  const chat = `${formatChannel(route.channel)} ${recipientId(route)}`;
  return t('next.goesTo', { chat: name ? `${say(name)} (${chat})` : chat });
}

export function goesNowhere(destination: Destination | undefined): boolean {
  return destination?.route === null && destination.cause !== 'unasked';
}

type PickerProps = Readonly<{ chosen?: Chat; onChoose: (chat: Chat) => void }>;

export function ChatPicker({ chosen, onChoose }: PickerProps): ReactNode {
  const offered = chats().slice(0, CHATS_OFFERED);
  if (offered.length === 0) return <p className="text-muted text-sm">{t('gateway.noChats')}</p>;
  return (
    <Select
      label={t('gateway.chooseChat')}
      placeholder={t('gateway.chooseChat')}
      value={chosen?.handle}
      options={offered.map(({ handle, name, route }) => ({
        value: handle,
        label: say(name),
        hint: `${formatChannel(route.channel)} ${recipientId(route)}`,
      }))}
      onChange={(handle) => onChoose(offered.find((chat) => chat.handle === handle) as Chat)}
    />
  );
}
